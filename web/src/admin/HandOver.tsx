import { Alert, Button } from "antd";
import { useState } from "react";
import { Link } from "react-router";
import { api } from "../api/client";
import { useGet } from "../api/hooks";
import type { Schemas } from "../api/types";
import { t, word } from "../i18n";
import { joinFacts } from "../i18n/format";
import { Opinion, TargetUser } from "../request/fields";
import { FormDialog } from "../ui/FormDialog";
import { Loaded } from "../ui/Loaded";
import { Card, Page } from "../ui/Page";
import { Picker } from "../ui/Picker";
import { useSearch } from "../ui/useSearch";
import { DataTable, RequestLink, timeColumn } from "./DataTable";

function Legacy({ fromUserId, legacy: { tasks, definitions } }: { fromUserId: number; legacy: Schemas["Legacy"] }) {
  const [asking, setAsking] = useState(false);
  const [result, setResult] = useState<Schemas["HandedOver"]>();
  const submit = async (values: Partial<Schemas["HandOverBody"]>, key: string) =>
    setResult(await api.post("/workflow/handover", { key, body: { ...values, fromUserId } }));
  const mentions = definitions.map((mention, key) => ({ ...mention, key }));
  return (
    <>
      {result && (
        <Alert
          showIcon
          type={result.failed ? "warning" : "success"}
          title={t("handover.result", { moved: result.success, failed: result.failed })}
        />
      )}
      <Card title={t("handover.tasks")}>
        <DataTable
          rows={tasks}
          rowKey="taskId"
          columns={[
            {
              title: t("request.title"),
              render: (task) => (
                <>
                  <RequestLink id={task.instanceId}>{task.title}</RequestLink>
                  <p className="danger">{result?.items.find((item) => item.taskId === task.taskId && !item.ok)?.msg}</p>
                </>
              ),
            },
            { title: t("request.step"), render: (task) => joinFacts(task.flowName, task.nodeName) },
            timeColumn(t("common.created"), "createTime"),
          ]}
        />
        <div>
          <Button type="primary" disabled={tasks.length === 0} onClick={() => setAsking(true)}>
            {t("handover.sendAll", { number: tasks.length })}
          </Button>
        </div>
      </Card>
      <Card title={t("handover.flows")}>
        <p className="muted">{t(mentions.length > 0 ? "handover.flowsHint" : "handover.noFlows")}</p>
        {mentions.length > 0 && (
          <DataTable
            rows={mentions}
            rowKey="key"
            columns={[
              {
                title: t("common.flow"),
                render: (row) => (
                  <Link to={`/admin/flows/${row.flowId}`}>{joinFacts(row.flowName, `v${row.version}`)}</Link>
                ),
              },
              { title: t("handover.where"), render: (row) => joinFacts(row.nodeName, word("setting", row.setting)) },
            ]}
          />
        )}
      </Card>
      {asking && (
        <FormDialog
          title={t("handover.sendAll", { number: tasks.length })}
          okText={t("handover.send")}
          done={t("common.done")}
          submit={submit}
          onClose={() => setAsking(false)}
        >
          <TargetUser />
          <Opinion />
        </FormDialog>
      )}
    </>
  );
}

export function HandOver() {
  const [{ from }, setSearch] = useSearch();
  const id = Number(from);
  const query = useGet("/workflow/handover/{id}", { path: { id } }, { enabled: id > 0 });
  return (
    <Page title={t("nav.handover")}>
      <Card>
        <p className="muted">{t("handover.hint")}</p>
        <div className="row filters">
          <Picker
            kind="user"
            aria-label={t("handover.leaver")}
            placeholder={t("handover.leaver")}
            value={from}
            onChange={(picked) => setSearch({ from: picked ?? undefined })}
          />
        </div>
      </Card>
      {id > 0 && <Loaded query={query}>{(legacy) => <Legacy key={id} fromUserId={id} legacy={legacy} />}</Loaded>}
    </Page>
  );
}
