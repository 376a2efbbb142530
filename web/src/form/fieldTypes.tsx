import { textOf } from "../api/json";
import { entryOf } from "../api/table";
import type { FormItem } from "../api/types";
import { unknownKind } from "../i18n";
import { Operator } from "./operators";
import { checkbox, radio, select, yesNo } from "./types/choices";
import { date, daterange, datetime } from "./types/dates";
import type { FieldType } from "./types/fieldType";
import { file, image, user } from "./types/ids";
import { number } from "./types/number";
import { request } from "./types/request";
import { table } from "./types/table";
import { input, textarea } from "./types/text";

export type ItemType = FormItem["type"];

/** Keyed by the server's enum, so a type that it gains does not compile until it is here. In the builder's order. */
const fieldTypes: Record<ItemType, FieldType> = {
  input,
  textarea,
  number,
  date,
  datetime,
  daterange,
  select,
  radio,
  checkbox,
  switch: yesNo,
  user,
  file,
  image,
  request,
  table,
};

/** Takes no input, since nothing says what a right value is, and shows a stored one as it is. */
const unknown: FieldType = {
  Input: ({ item }) => <p className="muted">{unknownKind(item.type)}</p>,
  View: ({ item, value }) => (
    <>
      {textOf(value)} <span className="muted">({unknownKind(item.type)})</span>
    </>
  ),
  operators: [Operator.empty],
};

export const itemTypes = Object.keys(fieldTypes) as ItemType[];

/** A key without an item is text, as in a flow that has no form. */
export const fieldTypeOf = (item: Pick<FormItem, "type"> | undefined) =>
  item ? (entryOf(fieldTypes, item.type) ?? unknown) : input;

export const isNumeric = (item: FormItem) => fieldTypeOf(item).numeric === true;

/** Whether a setting, such as "options", has an effect on a field of this type. */
export const heeds = (type: ItemType, setting: keyof FormItem) => setting in (fieldTypeOf({ type }).settings ?? {});
