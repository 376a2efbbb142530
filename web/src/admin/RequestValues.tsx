import { Form } from "antd";
import { useState } from "react";
import { isObject } from "../api/json";
import type { FormItem, FormValues, StoredFile } from "../api/types";
import { type Errors, formPath } from "../form/check";
import { KnownFiles } from "../form/Files";
import { FilledForm } from "../form/FilledForm";
import { useFilling } from "../form/useFilling";

export const formValuesOf = (formData: unknown): FormValues => (isObject(formData) ? formData : {});

type Props = {
  flowId: number;
  items: FormItem[];
  errors: Errors;
  value?: unknown;
  onChange?: (values: FormValues) => void;
};

/** The form of the request that a schedule starts, as the control of its formData. */
export function RequestValues({ value, onChange, flowId, items, errors }: Props) {
  const form = Form.useFormInstance();
  const [files, setFiles] = useState<StoredFile[]>([]);
  // An upload ends long after the rendering that began it.
  const latest = () => formValuesOf(form.getFieldValue("formData"));
  const filling = useFilling({ source: { flowId }, items, values: formValuesOf(value) });
  const placed = Object.entries(errors).map(([path, message]) => [path.replace(/^formData/, formPath), message]);
  if (items.length === 0) return null;
  return (
    <div className="box stack spaced">
      <KnownFiles value={{ files, add: (added) => setFiles((known) => [...known, ...added]) }}>
        <FilledForm
          form={filling}
          errors={Object.fromEntries(placed)}
          onChange={(field, changed) => onChange?.({ ...latest(), [field]: changed })}
        />
      </KnownFiles>
    </div>
  );
}
