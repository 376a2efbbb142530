import { ArrowDownOutlined, ArrowUpOutlined, DeleteOutlined, PlusOutlined } from "@ant-design/icons";
import { App, Button } from "antd";
import { useState } from "react";
import type { FormItem } from "../api/types";
import type { Errors } from "../form/check";
import { itemTypes } from "../form/fieldTypes";
import { computedBy, labelOf } from "../form/values";
import { choices, t, word } from "../i18n";
import { formatList, joinFacts } from "../i18n/format";
import { IconButton } from "../ui/IconButton";
import { fieldName, isRemoved } from "./fieldName";
import { ItemSettings } from "./ItemSettings";
import { newItem } from "./items";
import { keyOf, type Place } from "./place";
import { keysReadBy, readersOf } from "./reading";
import { fitsColumn, heeds } from "./typeSettings";

export type ItemListProps = {
  items: FormItem[];
  onChange: (items: FormItem[]) => void;
  errors?: Errors;
};

/** For a table's columns: the table, and the form that it is in. */
type Props = ItemListProps & { form?: FormItem[]; table?: FormItem };

export function swapped<T>(list: T[], a: number, b: number): T[] {
  return list.map((element, index) => list[index === a ? b : index === b ? a : index] ?? element);
}

/** Says which removed fields an item or its columns still name. */
function brokenNote({ item, table }: Place) {
  const keys = [{ item, table }, ...(item.columns ?? []).map((column) => ({ item: column, table: item }))];
  const names = [...new Set(keys.flatMap(keysReadBy))].filter(isRemoved).map((key) => fieldName([], key));
  return names.length > 0 && t("builder.readsRemoved", { names: formatList(names) });
}

/** The fields of a form or the columns of a table, one of them open for editing. */
export function ItemList({ items, onChange, errors = {}, form = items, table }: Props) {
  const { message } = App.useApp();
  const [open, setOpen] = useState<number>();
  const offered = itemTypes.filter((type) => !table || fitsColumn(type));
  const types = choices("itemType", offered);
  function move(from: number, to: number) {
    onChange(swapped(items, from, to));
    if (open === from || open === to) setOpen(from + to - open);
  }
  function remove(place: Place) {
    const readers = readersOf(place).map((reader) => fieldName(form, keyOf(reader)));
    if (readers.length > 0)
      void message.warning(t("builder.leftBroken", { name: labelOf(place.item), names: formatList(readers) }), 8);
    onChange(items.filter((item) => item !== place.item));
    setOpen(undefined);
  }
  return (
    <div className="stack">
      {items.map((item, index) => {
        const [at, name] = [`formItems[${index}]`, labelOf(item)];
        const faults = Object.entries(errors).filter(([path]) => path.startsWith(at));
        const change = (changed: FormItem) => onChange(items.with(index, changed));
        const place = { item, form, table };
        const [source, broken] = [computedBy(item), brokenNote(place)];
        return (
          <fieldset key={at} className={faults.length || broken ? "item faulty" : "item"} aria-label={name}>
            <div className="row tight">
              <button
                type="button"
                className="opener grow"
                aria-expanded={open === index}
                onClick={() => setOpen(open === index ? undefined : index)}
              >
                <span className="clip">
                  {name}
                  {item.required && <span className="danger"> *</span>}
                </span>
                <span className="muted nowrap">
                  {joinFacts(word("itemType", item.type), source && word("valueSource", source))}
                </span>
              </button>
              <IconButton
                size="small"
                icon={<ArrowUpOutlined />}
                label={t("common.moveUp")}
                disabled={index === 0}
                onClick={() => move(index, index - 1)}
              />
              <IconButton
                size="small"
                icon={<ArrowDownOutlined />}
                label={t("common.moveDown")}
                disabled={index === items.length - 1}
                onClick={() => move(index, index + 1)}
              />
              <IconButton
                size="small"
                icon={<DeleteOutlined />}
                label={t("common.removeNamed", { name })}
                onClick={() => remove(place)}
              />
            </div>
            {faults.length > 0 && (
              <div className="stack danger" role="alert">
                {faults.map(([, message]) => message).join(" ")}
              </div>
            )}
            {broken && faults.length === 0 && <p className="stack danger">{broken}</p>}
            {open === index && (
              <div className="stack">
                <ItemSettings {...place} types={types} onChange={change} />
                {heeds(item.type, "columns") && (
                  <>
                    <h3>{t("builder.columns")}</h3>
                    <ItemList
                      form={form}
                      table={item}
                      items={item.columns ?? []}
                      onChange={(columns) => change({ ...item, columns })}
                    />
                  </>
                )}
              </div>
            )}
          </fieldset>
        );
      })}
      <fieldset className="row" aria-label={t(table ? "builder.addColumn" : "builder.addField")}>
        {types.map(({ value, label }) => (
          <Button
            key={value}
            size="small"
            type="dashed"
            icon={<PlusOutlined aria-hidden />}
            onClick={() => {
              onChange([...items, newItem(value as FormItem["type"])]);
              setOpen(items.length);
            }}
          >
            {label}
          </Button>
        ))}
      </fieldset>
    </div>
  );
}
