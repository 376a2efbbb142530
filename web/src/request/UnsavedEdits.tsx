import { Alert, Button } from "antd";
import { textOf } from "../api/json";
import type { Detail, FormValues } from "../api/types";
import { Value } from "../form/FormView";
import { KnownRequests } from "../form/Requests";
import { labelOf, valueIn } from "../form/values";
import { t } from "../i18n";
import { Change } from "./Change";
import { Reapproval } from "./Reapproval";
import type { Edits } from "./useEdits";

const itemsIn = ({ formItems }: Detail, values: FormValues) =>
  formItems.filter((item) => Object.hasOwn(values, item.field));

/** Says in an action's dialog which edits go with it, or that it leaves them unsaved. */
export function EditsNote({ request, edits, saved }: { request: Detail; edits: FormValues; saved: boolean }) {
  const changes = itemsIn(request, edits)
    .map((item) => ({ item, from: valueIn(request.formContent, item.field), to: edits[item.field] }))
    .filter(({ from, to }) => textOf(from) !== textOf(to));
  if (changes.length === 0) return null;
  return (
    <>
      <Alert
        className="spaced"
        showIcon
        type={saved ? "info" : "warning"}
        title={t(saved ? "edits.saved" : "edits.notSaved")}
        description={
          <KnownRequests value={request.related}>
            {changes.map((change) => (
              <Change key={change.item.field} label={labelOf(change.item)} {...change} />
            ))}
          </KnownRequests>
        }
      />
      {saved && <Reapproval request={request} changed={changes.map(({ item }) => item.field)} />}
    </>
  );
}

/** The edits that the request has moved away from. */
export function SetAside({ request, edits }: { request: Detail; edits: Edits }) {
  const items = itemsIn(request, edits.aside);
  if (items.length === 0) return null;
  const usable = items.filter((item) => edits.writable.includes(item.field));
  function putBack() {
    for (const { field } of usable) edits.set(field, edits.aside[field]);
  }
  return (
    <Alert
      type="warning"
      showIcon
      title={t(usable.length > 0 ? "edits.setAside" : "edits.leftUnsaved")}
      description={
        <div className="stack tight">
          {items.map((item) => (
            <div key={item.field} className="text">
              {labelOf(item)}: <Value item={item} value={edits.aside[item.field]} />
            </div>
          ))}
          <div className="row">
            {usable.length > 0 && (
              <Button size="small" onClick={putBack}>
                {t("edits.putBack")}
              </Button>
            )}
            <Button size="small" onClick={() => edits.drop(Object.keys(edits.aside))}>
              {t("edits.discard")}
            </Button>
          </div>
        </div>
      }
    />
  );
}
