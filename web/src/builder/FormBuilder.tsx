import type { ReactNode } from "react";
import { FormPreview } from "../form/FormPreview";
import { t } from "../i18n";
import { Blank } from "../ui/Loaded";
import { Card } from "../ui/Page";
import { ItemList, type ItemListProps } from "./ItemList";
import { editedForm } from "./references";
import "./builder.css";

/** A form's fields beside a working preview of them. Its sums and conditions follow their fields. */
export function FormBuilder({ tools, ...list }: ItemListProps & { tools?: ReactNode }) {
  return (
    <div className="builder">
      <Card title={t("builder.fields")}>
        {tools}
        <ItemList {...list} onChange={(items) => list.onChange(editedForm(list.items, items))} />
      </Card>
      <Card title={t("builder.preview")}>
        {list.items.length === 0 && <Blank>{t("builder.empty")}</Blank>}
        <FormPreview items={list.items} />
      </Card>
    </div>
  );
}
