import { ArrowDownOutlined, ArrowUpOutlined, DeleteOutlined, PlusOutlined } from "@ant-design/icons";
import { Alert, Button, Checkbox, Form, Input, Select } from "antd";
import { useNavigate } from "react-router";
import { EditDialog } from "../admin/EditDialog";
import { type EditorProps, permissionsOf, TextItem } from "../admin/Resource";
import { api } from "../api/client";
import { useSession } from "../app/session";
import { t } from "../i18n";
import { formatList } from "../i18n/format";
import { required } from "../ui/FormDialog";
import { IconButton } from "../ui/IconButton";
import { ScopeInput } from "../ui/Scope";
import { columnTypes } from "./cells";
import type { Column, Table } from "./rows";
import { typeName } from "./words";
import "./tables.css";

export const permissions = permissionsOf("workflow:datatable");

const types = columnTypes.map((value) => ({ value, label: typeName(value) }));

function Columns({ stored }: { stored: Column[] }) {
  const form = Form.useFormInstance();
  const columns = Form.useWatch<Partial<Column>[] | undefined>("columns", { form, preserve: true }) ?? stored;
  const lost = stored.filter(({ columnId }) => !columns.some((column) => column.columnId === columnId));
  return (
    <Form.List name="columns">
      {(list, { add, remove, move }) => (
        <fieldset className="stack tight spaced" aria-label={t("tables.columns")}>
          <h3>{t("tables.columns")}</h3>
          {list.map(({ key, name }) => {
            const title = t("tables.columnNumber", { number: name + 1 });
            return (
              <fieldset key={key} className="box column-settings" aria-label={title}>
                <Form.Item name={[name, "columnId"]} hidden>
                  <Input />
                </Form.Item>
                <Form.Item name={[name, "label"]} label={t("tables.heading")} rules={required}>
                  <Input autoComplete="off" />
                </Form.Item>
                <Form.Item name={[name, "field"]} label={t("tables.key")}>
                  <Input autoComplete="off" placeholder={columns[name]?.label} />
                </Form.Item>
                <Form.Item name={[name, "type"]} label={t("common.type")}>
                  <Select options={types} disabled={Boolean(columns[name]?.columnId)} />
                </Form.Item>
                <div className="row tight">
                  <Form.Item name={[name, "required"]} valuePropName="checked" noStyle>
                    <Checkbox className="nowrap">{t("tables.required")}</Checkbox>
                  </Form.Item>
                  <IconButton
                    icon={<ArrowUpOutlined />}
                    label={t("common.moveUp")}
                    disabled={name === 0}
                    onClick={() => move(name, name - 1)}
                  />
                  <IconButton
                    icon={<ArrowDownOutlined />}
                    label={t("common.moveDown")}
                    disabled={name === list.length - 1}
                    onClick={() => move(name, name + 1)}
                  />
                  <IconButton
                    icon={<DeleteOutlined />}
                    label={t("common.removeNamed", { name: title })}
                    disabled={list.length === 1}
                    onClick={() => remove(name)}
                  />
                </div>
              </fieldset>
            );
          })}
          <Button type="dashed" icon={<PlusOutlined aria-hidden />} onClick={() => add({ type: "input" })}>
            {t("tables.addColumn")}
          </Button>
          <p className="muted">{t("tables.columnsHint")}</p>
          {lost.length > 0 && (
            <Alert
              type="warning"
              showIcon
              title={t("tables.losesCells", { names: formatList(lost.map((c) => c.label)) })}
            />
          )}
        </fieldset>
      )}
    </Form.List>
  );
}

const bodyOf = (table: Table) => ({
  ...table,
  columns: table.columns.map((column) => ({ ...column, field: column.field?.trim() || column.label })),
});

export function TableSettings({ row, onClose }: EditorProps<Table>) {
  const navigate = useNavigate();
  const { can } = useSession();
  return (
    <EditDialog<Table>
      title={row?.name ?? t("tables.add")}
      width={860}
      row={row}
      blank={{ columns: [{ type: "input" }], editors: {} }}
      bodyOf={bodyOf}
      labels={{ columns: t("tables.columns"), editors: t("tables.editors"), rows: t("tables.rows") }}
      enterSends={false}
      send={async (body, key) => {
        if (row) return api.put("/workflow/datatable", { body: { ...body, tableId: row.tableId } });
        const { tableId } = await api.post("/workflow/datatable", { key, body });
        if (can(permissions.edit)) await navigate(`/admin/tables/${tableId}`);
      }}
      onClose={onClose}
    >
      <div className="pair">
        <TextItem name="name" label={t("common.name")} />
        <TextItem name="code" label={t("common.code")} extra={t("tables.codeHint")} />
      </div>
      <Columns stored={row?.columns ?? []} />
      <fieldset className="stack tight spaced" aria-label={t("tables.editors")}>
        <h3>{t("tables.editors")}</h3>
        <p className="muted">{t("tables.editorsHint")}</p>
        <div className="pair">
          <Form.Item name="editors" noStyle>
            <ScopeInput onChange={() => {}} />
          </Form.Item>
        </div>
      </fieldset>
    </EditDialog>
  );
}
