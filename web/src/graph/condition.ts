import { isObject, listOf, textOf } from "../api/json";
import type { FlowNode, FormItem } from "../api/types";
import { labelOf } from "../form/check";
import { t, word } from "../i18n";

export type Comparison = { field: string; op: number; value: string };
export type Group = { logicType: number; conditions: Condition[] };
export type Condition = Comparison | Group;

export const Operator = { always: 0, greater: 3, equal: 5, notEqual: 6 } as const;

export const isGroup = (condition: Condition): condition is Group => "conditions" in condition;

/** Reads whatever a draft has stored as a condition. */
export function readCondition(stored: unknown): Condition {
  const { logicType, conditions, field, op, value } = isObject(stored) ? stored : ({} as Record<string, unknown>);
  if (conditions) return { logicType: Number(logicType ?? 0), conditions: listOf(conditions).map(readCondition) };
  return { field: textOf(field), op: Number(op ?? Operator.equal), value: textOf(value) };
}

export function ownCondition({
  conditionField = "",
  conditionOp,
  conditionValue = "",
}: FlowNode): Comparison | undefined {
  return conditionOp ? { field: conditionField, op: conditionOp, value: textOf(conditionValue) } : undefined;
}

function inWords(condition: Condition, items: FormItem[], nested: boolean): string {
  if (isGroup(condition)) {
    const text = condition.conditions
      .map((part) => inWords(part, items, true))
      .join(` ${word("joiner", condition.logicType)} `);
    return nested && condition.conditions.length > 1 ? `(${text})` : text;
  }
  const item = items.find((candidate) => candidate.field === condition.field);
  const value =
    item?.type === "switch"
      ? t(/^(true|1|yes|on|是)$/i.test(condition.value) ? "common.yes" : "common.no")
      : condition.value;
  return `${item ? labelOf(item) : condition.field} ${word("operator", condition.op)} ${value}`;
}

export const describeCondition = (stored: unknown, items: FormItem[]) =>
  stored ? inWords(readCondition(stored), items, false) : "";
