import { PlusOutlined } from "@ant-design/icons";
import { Button, Form, Input, Tabs } from "antd";
import { type ReactNode, useState } from "react";
import type { Paged } from "../api/types";
import { useSession } from "../app/session";
import { t } from "../i18n";
import { ActionButton } from "../ui/ActionButton";
import { required } from "../ui/FormDialog";
import type { Subject } from "../ui/Impact";
import type { Query } from "../ui/Loaded";
import { Card, Page } from "../ui/Page";
import { useSearch } from "../ui/useSearch";
import { PagedTable, type TableProps } from "./DataTable";

/** A dialog that adds a thing or, given one, changes it. */
export type EditorProps<T> = { row?: T; onClose: () => void };

type Props<T> = TableProps<T> & {
  query: Query<Paged<T>>;
  filters?: ReactNode;
  addText: string;
  /** The keys that adding, changing and deleting need. */
  permissions: { add: string; edit: string; delete: string };
  editor: (props: EditorProps<T>) => ReactNode;
  nameOf: (row: T) => string;
  /** What to ask before deleting, if more than whether to. */
  deleteQuestion?: (row: T) => string;
  remove: (row: T) => Promise<unknown>;
  /** Names a row to the server, if other things can depend on it. */
  subjectOf?: (row: T) => Subject;
  fixed?: (row: T) => boolean;
};

export const permissionsOf = (noun: string) => ({ add: `${noun}:add`, edit: `${noun}:edit`, delete: `${noun}:delete` });

export function AddButton({ children, onClick }: { children: string; onClick: () => void }) {
  return (
    <Button type="primary" icon={<PlusOutlined aria-hidden />} onClick={onClick}>
      {children}
    </Button>
  );
}

export function TextItem({
  name,
  label,
  extra,
  optional,
  disabled,
}: {
  name: string | (string | number)[];
  label: string;
  extra?: string;
  optional?: boolean;
  disabled?: boolean;
}) {
  return (
    <Form.Item name={name} label={label} extra={extra} rules={optional ? undefined : required}>
      <Input autoComplete="off" disabled={disabled} />
    </Form.Item>
  );
}

/** A list of things that can be added, changed and deleted. */
export function Resource<T extends object>({
  filters,
  addText,
  permissions,
  editor,
  nameOf,
  deleteQuestion = (row) => t("common.confirmDelete", { name: nameOf(row) }),
  remove,
  subjectOf,
  fixed,
  tools,
  ...table
}: Props<T>) {
  const { can } = useSession();
  const [editing, setEditing] = useState<{ row?: T }>();
  const rowTools = (row: T) => (
    <>
      {can(permissions.edit) && !fixed?.(row) && (
        <Button type="link" size="small" onClick={() => setEditing({ row })}>
          {t("common.edit")}
        </Button>
      )}
      {tools?.(row)}
      {can(permissions.delete) && !fixed?.(row) && (
        <ActionButton danger confirm={deleteQuestion(row)} impact={subjectOf?.(row)} act={() => remove(row)}>
          {t("common.delete")}
        </ActionButton>
      )}
    </>
  );
  return (
    <Card>
      <div className="row between">
        <div className="row filters">{filters}</div>
        {can(permissions.add) && <AddButton onClick={() => setEditing({})}>{addText}</AddButton>}
      </div>
      <PagedTable {...table} tools={rowTools} />
      {editing && editor({ row: editing.row, onClose: () => setEditing(undefined) })}
    </Card>
  );
}

/** A page of things, with what they have done on a second tab. */
export function PageWithLog({
  title,
  logTitle,
  log,
  children,
}: {
  title: string;
  logTitle: string;
  log: ReactNode;
  children: ReactNode;
}) {
  const [search, setSearch] = useSearch();
  const cleared = Object.fromEntries(Object.keys(search).map((name) => [name, undefined]));
  return (
    <Page title={title}>
      <Tabs
        destroyOnHidden
        activeKey={search.tab === "log" ? "log" : "list"}
        onChange={(tab) => setSearch({ ...cleared, tab: tab === "log" ? tab : undefined })}
        items={[
          { key: "list", label: title, children },
          { key: "log", label: logTitle, children: log },
        ]}
      />
    </Page>
  );
}
