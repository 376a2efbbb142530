import { Select } from "antd";
import { asksPeople, type FlowNode, NodeType } from "../api/types";
import { labelOf } from "../form/check";
import { nameOf } from "../graph/describe";
import { choices, t } from "../i18n";
import type { Draft } from "./draft";
import { changeNode } from "./edits";
import { Access, accessOf, withAccess } from "./permissions";
import type { Edit } from "./useHistory";

export function PermissionGrid({
  draft: { items },
  edit,
  nodes,
}: {
  draft: Draft;
  edit: Edit<Draft>;
  nodes: FlowNode[];
}) {
  const columns = nodes.filter(asksPeople);
  if (items.length === 0 || columns.length === 0) return <p className="muted">{t("designer.noPermissions")}</p>;
  function cell(node: FlowNode, field: string, label: string) {
    const access = accessOf(node, field);
    return (
      <td key={node.nodeKey}>
        <Select
          size="small"
          style={{ width: 116 }}
          variant={access === Access.read ? "borderless" : "filled"}
          aria-label={`${nameOf(node)}: ${label}`}
          value={access}
          options={choices(
            "access",
            node.nodeType === NodeType.cc && access !== Access.edit ? [Access.read, Access.hide] : undefined,
          )}
          onChange={(picked) =>
            edit((draft) =>
              changeNode(draft, node.nodeKey, { fieldPermissions: withAccess(node, items, field, picked) }),
            )
          }
        />
      </td>
    );
  }
  return (
    <div className="scroll">
      <table className="grid">
        <thead>
          <tr>
            <th>{t("designer.field")}</th>
            {columns.map((node) => (
              <th key={node.nodeKey}>{nameOf(node)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {items.map((item) => (
            <tr key={item.field}>
              <th scope="row">{labelOf(item)}</th>
              {columns.map((node) => cell(node, item.field, labelOf(item)))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
