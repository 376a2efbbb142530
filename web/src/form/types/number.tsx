import { textOf } from "../../api/json";
import type { FormItem } from "../../api/types";
import { t } from "../../i18n";
import { formatDecimal, joinFacts } from "../../i18n/format";
import { padDecimal } from "../decimal";
import { Operator } from "../operators";
import { problemIn } from "../typing/notation";
import { numbers } from "../typing/numbers";
import { TypedInput } from "../typing/TypedInput";
import { isComputed } from "../values";
import { type FieldType, type InputProps, typedPropsOf } from "./fieldType";

const { less, atMost, greater, atLeast, equal, notEqual, among, empty } = Operator;

/** A number stays text all the way to the server. */
function NumberInput(props: InputProps) {
  const { min, scale } = props.item;
  // A phone's decimal pad has no minus sign.
  const inputMode = Number(min ?? -1) < 0 ? "text" : scale === 0 ? "numeric" : "decimal";
  return <TypedInput {...typedPropsOf(props)} notation={numbers} inputMode={inputMode} />;
}

function boundsOf({ min, max }: FormItem) {
  const [low, high] = [min, max].map((bound) => formatDecimal(String(bound ?? "")));
  if (low && high) return t("form.between", { low, high });
  return (low && t("form.atLeast", { low })) || (high && t("form.atMost", { high }));
}

function placesOf(item: FormItem) {
  if (item.scale === undefined || isComputed(item)) return undefined;
  return item.scale === 0 ? t("form.wholeNumber") : t("form.places", { places: item.scale });
}

export const number: FieldType = {
  Input: NumberInput,
  View: ({ item, value, column }) =>
    formatDecimal(padDecimal(value, column ?? (isComputed(item) ? [value] : []), item.scale)),
  problem: (value) => problemIn(numbers, textOf(value)),
  hint: (item) => joinFacts(boundsOf(item), placesOf(item)),
  numeric: true,
  settings: { min: undefined, max: undefined, sumOf: undefined },
  operators: [greater, atLeast, less, atMost, equal, notEqual, among, empty],
  constant: { notation: numbers, inWords: numbers.write },
};
