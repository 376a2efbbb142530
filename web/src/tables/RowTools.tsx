import {
  ArrowDownOutlined,
  ArrowUpOutlined,
  ClearOutlined,
  DeleteOutlined,
  InsertRowAboveOutlined,
  PlusOutlined,
  RedoOutlined,
  UndoOutlined,
} from "@ant-design/icons";
import { Button } from "antd";
import type { ReactNode } from "react";
import { t } from "../i18n";
import { IconButton } from "../ui/IconButton";
import type { Editing } from "./useEditing";

/** What the grid's keys do, as buttons. */
export function RowTools({ editing }: { editing: Editing }) {
  const { at, rows } = editing;
  const row = at.row + 1;
  const tools: [label: string, icon: ReactNode, act: (() => void) | false | undefined][] = [
    [t("tables.insertRow", { row }), <InsertRowAboveOutlined key="insert" />, () => editing.insert(at.row)],
    [t("tables.moveUp", { row }), <ArrowUpOutlined key="up" />, row > 1 && (() => editing.move(-1))],
    [t("tables.moveDown", { row }), <ArrowDownOutlined key="down" />, row < rows.length && (() => editing.move(1))],
    [t("tables.removeRow", { row }), <DeleteOutlined key="remove" />, editing.remove],
    [t("tables.removeAll"), <ClearOutlined key="clear" />, () => editing.change(() => [])],
    [t("designer.undo"), <UndoOutlined key="undo" />, editing.undo],
    [t("designer.redo"), <RedoOutlined key="redo" />, editing.redo],
  ];
  return (
    <div className="row row-buttons">
      <Button icon={<PlusOutlined aria-hidden />} onClick={() => editing.insert(rows.length)}>
        {t("tables.addRow")}
      </Button>
      {[...tools.entries()].map(([key, [label, icon, act]]) => (
        <IconButton key={key} label={label} icon={icon} disabled={!act} onClick={act || undefined} />
      ))}
    </div>
  );
}
