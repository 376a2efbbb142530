import { listOf, textOf } from "../../api/json";
import { t } from "../../i18n";
import { formatTime, ownZone } from "../../i18n/format";
import { Operator } from "../operators";
import { clocks, dates, momentIn, moments } from "../typing/dates";
import { problemIn } from "../typing/notation";
import { TypedInput } from "../typing/TypedInput";
import { labelOf } from "../values";
import { type FieldType, type InputProps, lookOf, typedPropsOf, type ViewProps } from "./fieldType";

const { less, atMost, greater, atLeast, equal, notEqual, empty } = Operator;

export const date: FieldType = {
  Input: (props) => <TypedInput {...typedPropsOf(props)} notation={dates} />,
  View: ({ value }) => <span className="nowrap">{textOf(value)}</span>,
  problem: (value) => problemIn(dates, textOf(value)),
  operators: [equal, notEqual, greater, atLeast, less, atMost, empty],
  constant: { notation: dates },
};

function Moment({ value }: ViewProps) {
  const { clock, offset } = momentIn(textOf(value)) ?? {};
  if (!clock) return textOf(value);
  return (
    <>
      <span className="nowrap">{offset ? formatTime(clock + offset) : clock.slice(0, 16).replace("T", " ")}</span>{" "}
      <span className="muted">({offset ? ownZone : t("form.writersClock")})</span>
    </>
  );
}

export const datetime: FieldType = {
  Input: (props) => <TypedInput {...typedPropsOf(props)} notation={moments} />,
  View: Moment,
  problem: (value) => problemIn(moments, textOf(value)),
  operators: date.operators,
  constant: { notation: clocks },
};

function RangeInput(props: InputProps) {
  const { item, control, value, onChange } = props;
  const [first = "", last = ""] = listOf(value).map(textOf);
  const end = (name: string) => ({
    notation: dates,
    status: lookOf(props).status,
    "aria-invalid": control["aria-invalid"],
    "aria-describedby": control["aria-describedby"],
    "aria-label": `${labelOf(item)}: ${name}`,
  });
  return (
    <div className="range">
      <TypedInput {...end(t("inbox.from"))} id={control.id} value={first} onChange={(day) => onChange([day, last])} />
      <span>–</span>
      <TypedInput {...end(t("inbox.to"))} value={last} onChange={(day) => onChange([first, day])} />
    </div>
  );
}

function problemInRange(value: unknown) {
  const [first = "", last = ""] = listOf(value).map(textOf);
  const halfEmpty = (first.trim() === "") !== (last.trim() === "");
  return problemIn(dates, first) ?? problemIn(dates, last) ?? (halfEmpty ? t("form.needsBothDates") : undefined);
}

export const daterange: FieldType = {
  Input: RangeInput,
  View: ({ value }) => <span className="nowrap">{listOf(value).join(" – ")}</span>,
  problem: problemInRange,
  operators: [empty],
};
