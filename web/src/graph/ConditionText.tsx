import { idsOf } from "../api/json";
import type { FormItem } from "../api/types";
import { type Directory, useNames } from "../ui/Picker";
import {
  comparisonsOf,
  constantsOf,
  describeCondition,
  directoryOf,
  type Namer,
  readCondition,
  withApplicant,
} from "./condition";

/** Looks up the people, roles and departments that some conditions name. */
export function useNamer(conditions: unknown[], items: FormItem[]): Namer {
  const fields = withApplicant(items);
  const comparisons = conditions.filter(Boolean).map(readCondition).flatMap(comparisonsOf);
  const ids = (kind: Directory) =>
    idsOf(
      comparisons
        .filter(({ field }) => directoryOf(fields.find((item) => item.field === field)) === kind)
        .flatMap(constantsOf),
    );
  const names = {
    user: useNames("user", ids("user")),
    role: useNames("role", ids("role")),
    dept: useNames("dept", ids("dept")),
  };
  return (kind, id) => names[kind](id);
}

export function ConditionText({ condition, items }: { condition: unknown; items: FormItem[] }) {
  return describeCondition(condition, items, useNamer([condition], items));
}
