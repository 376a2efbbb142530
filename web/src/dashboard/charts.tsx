import { Bar, BarChart, CartesianGrid, Legend, Tooltip, XAxis, YAxis } from "recharts";
import type { Schemas } from "../api/types";
import { t, word } from "../i18n";
import { formatDuration } from "../i18n/format";
import { Blank } from "../ui/Loaded";

const axis = { tick: { fill: "var(--muted)" }, stroke: "var(--line)" };
const tooltip = {
  cursor: { fill: "var(--tint)" },
  contentStyle: { background: "var(--card)", borderColor: "var(--line)", borderRadius: 8 },
  itemSorter: () => 0,
};

const bars = (series: Record<string, string>) =>
  Object.entries(series).map(([key, tone]) => (
    <Bar
      key={key}
      dataKey={key}
      name={word("measure", key)}
      fill={`var(--${tone})`}
      maxBarSize={24}
      radius={2}
      isAnimationActive={false}
    />
  ));

export function TrendChart({ months }: { months: Schemas["MonthEfficiency"][] }) {
  if (months.length === 0) return <Blank />;
  return (
    <BarChart responsive data={months} width="100%" height={260} title={t("dashboard.trend")}>
      <CartesianGrid vertical={false} stroke="var(--line)" />
      <XAxis dataKey="month" {...axis} />
      <YAxis allowDecimals={false} width="auto" {...axis} />
      <Tooltip {...tooltip} />
      <Legend itemSorter={null} />
      {bars({ submitted: "blue", approved: "green", rejected: "red" })}
    </BarChart>
  );
}

export function DurationChart({ flows }: { flows: Schemas["FlowEfficiency"][] }) {
  if (flows.length === 0) return <Blank>{t("dashboard.noneEnded")}</Blank>;
  return (
    <BarChart
      responsive
      layout="vertical"
      data={flows}
      width="100%"
      height={Math.max(260, 60 + 52 * flows.length)}
      title={t("dashboard.byFlow")}
      margin={{ right: 24 }}
    >
      <CartesianGrid horizontal={false} stroke="var(--line)" />
      <XAxis type="number" tickFormatter={formatDuration} {...axis} />
      <YAxis type="category" dataKey="flowName" width={96} {...axis} />
      <Tooltip {...tooltip} formatter={(seconds) => formatDuration(Number(seconds))} />
      <Legend itemSorter={null} />
      {bars({ medianSeconds: "blue", meanSeconds: "grey", p90Seconds: "amber" })}
    </BarChart>
  );
}
