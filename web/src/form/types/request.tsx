import { Select } from "antd";
import { useState } from "react";
import { useGet } from "../../api/hooks";
import { idsOf } from "../../api/json";
import { formatList } from "../../i18n/format";
import { Operator } from "../operators";
import { type FieldType, type InputProps, lookOf } from "./fieldType";

function Requests(props: InputProps) {
  const [title, setTitle] = useState("");
  const found = useGet("/workflow/instance/list", { query: { title } }).data?.result ?? [];
  return (
    <Select
      {...lookOf(props)}
      mode="multiple"
      showSearch={{ filterOption: false, onSearch: setTitle }}
      options={found.map((request) => ({ value: request.instanceId, label: request.title }))}
      value={idsOf(props.value)}
      onChange={(ids) => props.onChange(ids)}
    />
  );
}

export const request: FieldType = {
  Input: Requests,
  View: ({ value }) => formatList(idsOf(value).map((id) => `#${id}`)),
  settings: { flowCodes: undefined, approvedOnly: undefined },
  operators: [Operator.empty],
};
