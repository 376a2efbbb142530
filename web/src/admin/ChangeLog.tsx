import { useGet } from "../api/hooks";
import { isObject, textOf } from "../api/json";
import type { Schemas } from "../api/types";
import { isBlank } from "../form/values";
import { choices, t, word } from "../i18n";
import { formatList, formatTime } from "../i18n/format";
import { DateFilter, usePeriod } from "../inbox/RequestFilters";
import { SelectFilter } from "../ui/filters";
import { Card, Page } from "../ui/Page";
import { type Directory, Names, Picker } from "../ui/Picker";
import { Pill } from "../ui/Pill";
import { ScopeText } from "../ui/Scope";
import { useSearch } from "../ui/useSearch";
import { PagedTable, timeColumn } from "./DataTable";

type Change = Schemas["Change"];

const tones = { added: "green", changed: "amber", deleted: "red" } as const;
const directories: Record<string, Directory> = {
  deptId: "dept",
  parentId: "dept",
  leaderId: "user",
  leaderIds: "user",
  roleId: "role",
};

function Logged({ kind, field, value }: { kind: Change["kind"]; field: string; value: unknown }) {
  if (isBlank(value)) return "—";
  if (directories[field]) return <Names kind={directories[field]} ids={value} />;
  // A user is enabled at 0, and a flow at 1.
  if (field === "status") return t((kind === "user") === !value ? "common.enabled" : "common.disabled");
  if (field === "deleted" || field === "isDraft") return t(value ? "common.yes" : "common.no");
  if (field === "password") return word("logAction", "changed");
  if (field === "formType") return word("formType", textOf(value));
  if (field.endsWith("Time")) return formatTime(textOf(value));
  if (isObject(value)) return <ScopeText scope={value} />;
  return Array.isArray(value) ? formatList(value.map(textOf)) : textOf(value);
}

function Fields({ change: { kind, before, after } }: { change: Change }) {
  const [old, recent] = [before, after].map((side) => (isObject(side) ? side : undefined));
  const tells = (field: string) => (old && recent) || (field !== "deleted" && !isBlank((recent ?? old)?.[field]));
  return Object.keys({ ...old, ...recent })
    .filter(tells)
    .map((field) => (
      <p key={field} className="text">
        <span className="muted">{word("loggedField", field)}:</span>{" "}
        {old && field in old && (
          <del>
            <Logged kind={kind} field={field} value={old[field]} />
          </del>
        )}
        {old && field in old && recent && " → "}
        {recent && <Logged kind={kind} field={field} value={recent[field]} />}
      </p>
    ));
}

export function ChangeLog() {
  const [{ kind, actorId, page }, setSearch] = useSearch();
  const query = useGet(
    "/system/audit/list",
    { query: { kind, actorId, ...usePeriod(), pageNum: page } },
    { keepPrevious: true },
  );
  return (
    <Page title={t("nav.changes")}>
      <Card>
        <search className="row filters">
          <SelectFilter name="kind" label={t("common.type")} options={choices("logKind")} />
          <Picker
            kind="user"
            aria-label={t("audit.actor")}
            placeholder={t("audit.actor")}
            value={actorId}
            onChange={(id) => setSearch({ actorId: id ?? undefined })}
          />
          <DateFilter name="from" label={t("inbox.from")} />
          <DateFilter name="to" label={t("inbox.to")} />
        </search>
        <PagedTable
          query={query}
          rowKey="changeId"
          columns={[
            timeColumn(t("common.time"), "createTime"),
            { title: t("audit.actor"), render: (change) => change.actor?.nickName ?? t("audit.noActor") },
            {
              title: t("audit.subject"),
              render: (change) => (
                <>
                  <Pill tone={tones[change.action]}>{word("logAction", change.action)}</Pill> {change.name}
                  <p className="muted">{word("logKind", change.kind)}</p>
                </>
              ),
            },
            { title: t("importing.changes"), render: (change) => <Fields change={change} /> },
          ]}
        />
      </Card>
    </Page>
  );
}
