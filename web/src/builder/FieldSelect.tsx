import { Select, type SelectProps } from "antd";
import type { FormItem } from "../api/types";
import { fieldOptions } from "../form/values";
import { t } from "../i18n";
import { byLabel, tellApart } from "../ui/options";
import { isRemoved, namingFields } from "./fieldName";

type Props<Value> = Omit<SelectProps<Value>, "options"> & {
  offered: FormItem[];
  /** All that a chosen key may stand for. */
  known: FormItem[];
};

/** Picks one of a form's fields, or several, and marks a removed one. */
export function FieldSelect<Value extends string | string[]>({ offered, known, value, ...props }: Props<Value>) {
  const isBroken = [value ?? []].flat().some((key) => isRemoved(String(key)));
  return (
    <Select<Value>
      {...props}
      {...namingFields(known)}
      status={isBroken ? "error" : undefined}
      showSearch={byLabel}
      popupMatchSelectWidth={false}
      options={tellApart(fieldOptions(offered))}
      notFoundContent={t("computing.noFieldFits")}
      value={value || undefined}
    />
  );
}
