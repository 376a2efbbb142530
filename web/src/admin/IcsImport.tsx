import { useQuery } from "@tanstack/react-query";
import { Radio } from "antd";
import { useId, useState } from "react";
import { upload } from "../api/client";
import type { Schemas } from "../api/types";
import { choices, t, word } from "../i18n";
import { Field } from "../ui/Field";
import { FormDialog } from "../ui/FormDialog";
import { Loaded } from "../ui/Loaded";
import { Pill } from "../ui/Pill";
import { DataTable } from "./DataTable";

const tones = { holiday: "green", workday: "amber", ignored: "grey" } as const;

type Props = { calendar: Schemas["WorkCalendar"]; file: File; onClose: () => void };

/** Shows what a file is read as before its days are added, since public feeds hold more than days off. */
export function IcsImport({ calendar, file, onClose }: Props) {
  const [kind, setKind] = useState("auto");
  const send = (dryRun: boolean) =>
    upload("/workflow/calendar/import/{id}", file, {
      path: { id: calendar.calendarId },
      query: { dryRun, kind: kind === "auto" ? undefined : kind },
    });
  const trial = useQuery({ queryKey: ["ics", useId(), kind], queryFn: () => send(true), gcTime: 0 });
  return (
    <FormDialog
      title={`${file.name} → ${calendar.name}`}
      width={600}
      okText={t("calendars.addDays")}
      submit={() => send(false)}
      onClose={onClose}
    >
      <div className="stack spaced">
        <Field label={t("calendars.readAs")}>
          {(control) => (
            <Radio.Group
              {...control}
              options={choices("eventKind")}
              value={kind}
              onChange={(event) => setKind(event.target.value)}
            />
          )}
        </Field>
        <Loaded query={trial}>
          {({ days }) => (
            <div className="limited">
              <DataTable
                rows={days.map((day, key) => ({ ...day, key }))}
                rowKey="key"
                columns={[
                  { title: word("itemType", "date"), render: (day) => <span className="nowrap">{day.date}</span> },
                  { title: t("common.name"), render: (day) => day.name },
                  {
                    title: t("common.type"),
                    render: (day) => <Pill tone={tones[day.kind]}>{word("dayKind", day.kind)}</Pill>,
                  },
                ]}
              />
            </div>
          )}
        </Loaded>
      </div>
    </FormDialog>
  );
}
