import { wordsOf } from "../api/json";
import type { FlowNode, FormItem } from "../api/types";

export const Access = { read: 1, edit: 2, hide: 3 } as const;
export type Access = (typeof Access)[keyof typeof Access];

const listsVisible = (node: FlowNode) =>
  node.fieldPermissions?.some((permission) => permission.permissionType === Access.read);

/** What a node's people may do with a field. Hidden beats the rest, and a list of visible fields hides the others. */
export function accessOf(node: FlowNode, field: string): Access {
  const named = (node.fieldPermissions ?? []).filter((permission) => wordsOf(permission.fieldKeys).includes(field));
  return Math.max(
    named.length === 0 && listsVisible(node) ? Access.hide : Access.read,
    ...named.map((permission) => permission.permissionType),
  ) as Access;
}

/** A node that lists its visible fields keeps doing so, so that a field added later still starts hidden there. */
export function withAccess(
  node: FlowNode,
  items: FormItem[],
  field: string,
  access: Access,
): FlowNode["fieldPermissions"] {
  const having = (permissionType: Access) => ({
    permissionType,
    fieldKeys: items
      .map((item) => item.field)
      .filter((key) => (key === field ? access : accessOf(node, key)) === permissionType)
      .join(),
  });
  const lists = [having(Access.edit), having(Access.hide)].filter((list) => list.fieldKeys);
  return listsVisible(node) ? [having(Access.read), ...lists] : lists;
}
