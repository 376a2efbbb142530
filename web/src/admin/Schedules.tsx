import { AutoComplete, Form } from "antd";
import { useState } from "react";
import { api } from "../api/client";
import { useGet } from "../api/hooks";
import type { FormItem, FormValues, Job, Loose, Schemas } from "../api/types";
import { Permission, useSession } from "../app/session";
import { type Errors, errorsOf, toContent } from "../form/check";
import { applicantForm } from "../form/permissions";
import { isBlank, offered, valueIn } from "../form/values";
import { t, word } from "../i18n";
import { homeZone, zoneName } from "../i18n/zones";
import { ActionButton } from "../ui/ActionButton";
import { required } from "../ui/FormDialog";
import { Names, Picker } from "../ui/Picker";
import { EnabledPill } from "../ui/Pill";
import { useSearch } from "../ui/useSearch";
import { EditDialog } from "./EditDialog";
import { FlowFilter, FlowItem, FlowName, flowPermissions, StatusItem, useCurrentVersion } from "./flowBound";
import { JobLog, polling } from "./JobLog";
import { formValuesOf, RequestValues } from "./RequestValues";
import { type EditorProps, PageWithLog, Resource, TextItem } from "./Resource";
import { OwnerFilter, ZonedTime } from "./runs";
import { TemplateInput } from "./TemplateInput";
import { scheduleVariables } from "./variables";
import { ZoneItem } from "./ZoneItem";

type Schedule = Schemas["Schedule"];

const commonTimes = Object.entries({
  daily: "0 9 * * *",
  weekdays: "0 9 * * 1-5",
  weekly: "0 9 * * 1",
  monthly: "0 9 1 * *",
  monthEnd: "0 9 L * *",
}).map(([name, value]) => ({ value, label: word("cron", name) }));

function Editor({ row, onClose }: EditorProps<Schedule>) {
  const { user } = useSession();
  const [form] = Form.useForm();
  const definitionId: number | undefined = Form.useWatch("definitionId", form) ?? row?.definitionId;
  const [errors, setErrors] = useState<Errors>({});
  const version = useCurrentVersion(definitionId);
  const { items, writable } = applicantForm(version);
  // A field that is left out takes its default, such as the day, at each start.
  const isGiven = (item: FormItem, values: FormValues) =>
    item.default === undefined || !isBlank(valueIn(values, item.field));
  const contentOf = (values: FormValues) =>
    items.length > 0
      ? toContent(
          offered(items, writable).filter((item) => isGiven(item, values)),
          values,
        )
      : values;
  const stored = formValuesOf(row?.formData);
  const fits = Object.keys(stored).every((field) => Object.hasOwn(contentOf(stored), field));
  const send = (body: Loose<Schedule>, key: string) =>
    row
      ? api.put("/api/workflows/schedules/{id}", { path: { id: row.id }, body })
      : api.post("/api/workflows/schedules", { key, body });
  return (
    <EditDialog<Schedule>
      title={row?.name ?? t("schedules.add")}
      width={640}
      form={form}
      row={row}
      blank={{ status: "enabled", initiatorId: user.userId, timezone: homeZone }}
      bodyOf={(values) => ({ ...values, formData: contentOf(formValuesOf(values.formData)) })}
      outdated={fits ? [] : ["formData"]}
      labels={{ formData: t("request.details") }}
      enterSends={false}
      send={send}
      onError={(error) => setErrors(errorsOf(error))}
      onClose={onClose}
    >
      <div className="pair">
        <TextItem name="name" label={t("common.name")} />
        <FlowItem onChange={() => form.setFieldValue("formData", {})} />
      </div>
      <div className="pair">
        <Form.Item name="cronExpression" label={t("schedules.cron")} extra={t("schedules.cronHint")} rules={required}>
          <AutoComplete options={commonTimes} />
        </Form.Item>
        <ZoneItem />
      </div>
      <div className="pair">
        <Form.Item name="initiatorId" label={t("request.applicant")} rules={required}>
          <Picker kind="user" />
        </Form.Item>
        <Form.Item name="titleTemplate" label={t("request.title")}>
          <TemplateInput label={t("request.title")} variables={scheduleVariables} />
        </Form.Item>
      </div>
      <Form.Item name="formData" noStyle>
        <RequestValues flowId={version?.flowId ?? 0} items={offered(items, writable)} errors={errors} />
      </Form.Item>
      <StatusItem />
    </EditDialog>
  );
}

function List() {
  const { can } = useSession();
  const [{ definitionId, page }] = useSearch();
  const query = useGet("/api/workflows/schedules", { query: { definitionId, pageNum: page } }, { keepPrevious: true });
  return (
    <Resource<Schedule>
      rowKey="id"
      query={query}
      filters={<FlowFilter />}
      addText={t("schedules.add")}
      permissions={flowPermissions}
      editor={(props) => <Editor {...props} />}
      nameOf={(row) => row.name}
      remove={({ id }) => api.delete("/api/workflows/schedules/{id}", { path: { id } })}
      tools={({ id, name }) =>
        can(Permission.editFlows) && (
          <ActionButton
            confirm={t("schedules.confirmRun", { name })}
            act={(key) => api.post("/api/workflows/schedules/{id}/run", { key, path: { id } })}
          >
            {t("schedules.runNow")}
          </ActionButton>
        )
      }
      columns={[
        {
          title: t("common.name"),
          render: (row) => (
            <>
              {row.name}
              <p className="muted">
                <FlowName code={row.flowCode} />
              </p>
            </>
          ),
        },
        {
          title: t("schedules.cron"),
          render: (row) => (
            <>
              <code>{row.cronExpression}</code>
              <p className="muted">{zoneName(row.timezone)}</p>
            </>
          ),
        },
        { title: t("request.applicant"), render: (row) => <Names kind="user" ids={row.initiatorId} /> },
        { title: t("schedules.next"), render: (row) => <ZonedTime time={row.nextRunAt} zone={row.timezone} /> },
        { title: t("common.status"), render: (row) => <EnabledPill on={row.status === "enabled"} /> },
      ]}
    />
  );
}

function Runs() {
  const [{ scheduleId, status, page }] = useSearch();
  const schedules = useGet("/api/workflows/schedules", { query: { pageSize: 200 } }).data;
  const zoneOf = (job: Job) => schedules?.result?.find(({ id }) => id === job.scheduleId)?.timezone;
  const query = useGet(
    "/api/workflows/jobs",
    { query: { kind: "scheduled_start", scheduleId, status, pageNum: page } },
    polling,
  );
  return (
    <JobLog
      query={query}
      filters={<OwnerFilter name="scheduleId" owners={schedules} runs={query.data} />}
      time={{ title: t("schedules.planned"), render: (job) => <ZonedTime time={job.plannedAt} zone={zoneOf(job)} /> }}
    />
  );
}

export function Schedules() {
  return (
    <PageWithLog title={t("nav.schedules")} logTitle={t("admin.runs")} log={<Runs />}>
      <List />
    </PageWithLog>
  );
}
