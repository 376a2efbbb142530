import { Alert, Button } from "antd";
import { useState } from "react";
import { useParams } from "react-router";
import { api, download } from "../api/client";
import { useGet } from "../api/hooks";
import { Permission, useSession } from "../app/session";
import { t } from "../i18n";
import { ownZone, today } from "../i18n/format";
import { DateFilter, usePeriod } from "../inbox/RequestFilters";
import { ActionButton } from "../ui/ActionButton";
import { DownloadButton } from "../ui/DownloadButton";
import { Loaded } from "../ui/Loaded";
import { Card, Page } from "../ui/Page";
import { EnabledPill } from "../ui/Pill";
import { ControlEditor } from "./ControlEditor";
import { StoredReport } from "./Report";
import { Sentence } from "./Sentence";
import type { Control } from "./words";

/** The revision makes sure that what is switched is what the page showed. */
function Switch({ control: { controlId, name, enabled, revision } }: { control: Control }) {
  const body = { controlId, enabled: !enabled, baseRevision: revision };
  return (
    <ActionButton
      type={enabled ? "default" : "primary"}
      size="middle"
      confirm={t(enabled ? "controls.confirmOff" : "controls.confirmOn", { name })}
      act={() => api.put("/workflow/control", { body })}
    >
      {t(enabled ? "controls.switchOff" : "controls.switchOn")}
    </ActionButton>
  );
}

function Export({ control: { controlId, name } }: { control: Control }) {
  const input = { path: { id: controlId }, query: { ...usePeriod(), timezone: ownZone } };
  return (
    <Card title={t("controls.export")}>
      <p className="muted">{t("controls.exportHint")}</p>
      <div className="row filters">
        <DateFilter name="from" label={t("inbox.from")} />
        <DateFilter name="to" label={t("inbox.to")} />
        <DownloadButton get={() => download("/workflow/control/export/{id}", `${name} ${today()}.xlsx`, input)}>
          {t("inbox.export")}
        </DownloadButton>
      </div>
    </Card>
  );
}

function Opened({ control }: { control: Control }) {
  const [editing, setEditing] = useState(false);
  const tools = useSession().can(Permission.editControls) && (
    <>
      <Button onClick={() => setEditing(true)}>{t("common.edit")}</Button>
      <Switch control={control} />
    </>
  );
  return (
    <Page
      title={control.name}
      back="/admin/controls"
      note={<EnabledPill on={Boolean(control.enabled)} />}
      tools={tools}
    >
      {!control.enabled && <Alert type="info" role="status" showIcon title={t("controls.isOff")} />}
      <Card title={t("controls.rule")}>
        <Sentence control={control} />
      </Card>
      <StoredReport control={control} />
      <Export control={control} />
      {editing && <ControlEditor row={control} onClose={() => setEditing(false)} />}
    </Page>
  );
}

export function ControlPage() {
  const id = Number(useParams().id);
  const query = useGet("/workflow/control/{id}", { path: { id } }, { gcTime: 0 });
  return <Loaded query={query}>{(control) => <Opened key={id} control={control} />}</Loaded>;
}
