import { use } from "react";
import { idsOf } from "../../api/json";
import { Offered } from "../Offered";
import { Operator } from "../operators";
import { KnownRequests, nameOfRequest, RequestLine } from "../Requests";
import { countOf, type FieldType, type InputProps, type ViewProps } from "./fieldType";

function useKnown() {
  const known = use(KnownRequests);
  return (id: number) => known.find((request) => request.instanceId === id);
}

function RequestPicker(props: InputProps) {
  const find = useKnown();
  function nameOf(id: string) {
    const request = find(Number(id));
    return request ? nameOfRequest(request) : `#${id}`;
  }
  const chosen = idsOf(props.value).map(String);
  return (
    <Offered field={props} multiple chosen={chosen} nameOf={nameOf} onChange={(ids) => props.onChange(idsOf(ids))} />
  );
}

function RequestList({ value }: ViewProps) {
  const find = useKnown();
  return (
    <ul className="plain stack tight">
      {idsOf(value).map((id) => {
        const request = find(id);
        return <li key={id}>{request ? <RequestLine request={request} /> : `#${id}`}</li>;
      })}
    </ul>
  );
}

export const request: FieldType = {
  Input: RequestPicker,
  View: RequestList,
  hint: countOf,
  settings: { flowCodes: undefined, approvedOnly: undefined },
  operators: [Operator.empty],
};
