import { Alert, Button, Checkbox, Form } from "antd";
import { useState } from "react";
import { api } from "../api/client";
import { useGet } from "../api/hooks";
import type { Schemas } from "../api/types";
import { PageLink } from "../app/PageLink";
import { useSession } from "../app/session";
import { t, word } from "../i18n";
import { formatList, joinFacts } from "../i18n/format";
import { Outcome, type Results } from "../inbox/Outcome";
import { Opinion, TargetUser } from "../request/fields";
import { FormDialog } from "../ui/FormDialog";
import { PickerFilter } from "../ui/filters";
import { Loaded } from "../ui/Loaded";
import { Card, Page } from "../ui/Page";
import { useSearch } from "../ui/useSearch";
import { DataTable, RequestLink, timeColumn } from "./DataTable";

type Leaver = Schemas["Leaver"];

const dependentPages = {
  reports: "/admin/users",
  depts: "/admin/departments",
  dataTables: "/admin/tables",
  schedules: "/admin/schedules",
  rules: "/admin/automations",
  apiKeys: "/admin/keys",
  absences: "/away",
  controls: "/admin/controls",
} as const;

function Dependents({ leaver }: { leaver: Leaver }) {
  const kinds = (Object.keys(dependentPages) as (keyof typeof dependentPages)[]).filter((kind) => leaver[kind].length);
  if (kinds.length === 0) return null;
  return (
    <Card title={t("handover.dependents")}>
      {kinds.map((kind) => (
        <div key={kind} className="text">
          <PageLink to={dependentPages[kind]}>{t(`handover.${kind}`)}</PageLink>
          <p>{formatList(leaver[kind].map((dependent) => dependent.name))}</p>
        </div>
      ))}
    </Card>
  );
}

function OwnRequests({ tasks }: Pick<Leaver, "tasks">) {
  const successor = Form.useWatch("targetUserId");
  const titles = tasks.filter((task) => task.applyUserId === successor).map((task) => task.title);
  if (titles.length === 0) return null;
  return (
    <Alert
      className="spaced"
      type="warning"
      showIcon
      title={t("handover.ownRequests", { titles: formatList(titles) })}
    />
  );
}

function Handing({ fromUserId, leaver }: { fromUserId: number; leaver: Leaver }) {
  const { tasks, definitions, withheld, reports, depts } = leaver;
  const { can } = useSession();
  const hasTeam = reports.length + depts.length > 0 && can("system:user:edit") && can("system:dept:edit");
  const [asking, setAsking] = useState(false);
  const [results, setResults] = useState<Results & { withTeam?: boolean }>();
  async function submit(values: Partial<Schemas["HandOverBody"]>, key: string) {
    const { items } = await api.post("/workflow/handover", { key, body: { ...values, fromUserId } });
    setResults({ items, tasks, withTeam: values.withTeam });
  }
  const mentions = definitions.map((mention, key) => ({ ...mention, key }));
  return (
    <>
      {results && (
        <Outcome
          {...results}
          untried={withheld}
          title={({ succeeded, failed }) => t("handover.result", { moved: succeeded, failed })}
          onClose={() => setResults(undefined)}
        >
          {results.withTeam && t("handover.teamMoved")}
        </Outcome>
      )}
      <Card title={t("handover.tasks")}>
        {withheld > 0 && <Alert showIcon type="warning" title={t("handover.withheld", { number: withheld })} />}
        <DataTable
          rows={tasks}
          rowKey="taskId"
          columns={[
            {
              title: t("request.title"),
              render: (task) => <RequestLink id={task.instanceId}>{task.title}</RequestLink>,
            },
            { title: t("request.step"), render: (task) => joinFacts(task.flowName, task.nodeName) },
            timeColumn(t("common.created"), "createTime"),
          ]}
        />
        <div>
          <Button type="primary" disabled={tasks.length === 0 && !hasTeam} onClick={() => setAsking(true)}>
            {t("handover.sendAll", { number: tasks.length })}
          </Button>
        </div>
      </Card>
      <Dependents leaver={leaver} />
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
                  <PageLink to={`/admin/flows/${row.flowId}`}>{joinFacts(row.flowName, `v${row.version}`)}</PageLink>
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
          done=""
          submit={submit}
          onClose={() => setAsking(false)}
        >
          <TargetUser />
          <OwnRequests tasks={tasks} />
          {hasTeam && (
            <Form.Item name="withTeam" valuePropName="checked" initialValue={true}>
              <Checkbox>{t("handover.withTeam")}</Checkbox>
            </Form.Item>
          )}
          <Opinion />
        </FormDialog>
      )}
    </>
  );
}

export function HandOver() {
  const [{ from }] = useSearch();
  const id = Number(from);
  const query = useGet("/workflow/handover/{id}", { path: { id } }, { enabled: id > 0 });
  return (
    <Page title={t("nav.handover")}>
      <Card>
        <p className="muted">{t("handover.hint")}</p>
        <div className="row filters">
          <PickerFilter kind="user" name="from" label={t("handover.leaver")} />
        </div>
      </Card>
      {id > 0 && <Loaded query={query}>{(leaver) => <Handing key={id} fromUserId={id} leaver={leaver} />}</Loaded>}
    </Page>
  );
}
