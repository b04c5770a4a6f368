import type { JSX } from "preact";
import type { ParamView } from "../../api/task-view.ts";
import { asOptions, type Options, SelectField, TextField } from "../parts/fields.tsx";
import { t } from "../words.ts";

interface ValueProps {
  param: ParamView;
  label?: string;
  isBare?: boolean;
  /** Those in the folder that uploads come from. */
  files?: readonly string[];
  value: string;
  onValue(value: string): void;
}

const dayWords = (): Options<string> => [
  ["today", t("Today", "今天")],
  ["yesterday", t("Yesterday", "昨天")],
  ["tomorrow", t("Tomorrow", "明天")],
];

const rangeWords = (): Options<string> => [
  ["this-week", t("This week", "本周")],
  ["last-week", t("Last week", "上周")],
  ["this-month", t("This month", "本月")],
  ["last-month", t("Last month", "上月")],
  ["this-quarter", t("This quarter", "本季度")],
  ["last-quarter", t("Last quarter", "上季度")],
  ["this-year", t("This year", "今年")],
  ["last-year", t("Last year", "去年")],
  ["today..today", t("Today", "今天")],
  ["yesterday..yesterday", t("Yesterday", "昨天")],
];

/** A value as a person would say it. */
export const valueWords = (value: string): string =>
  [...dayWords(), ...rangeWords()].find(([word]) => word === value)?.[1] ?? value;

/** A word such as "last week" is counted from the day of each run. */
function DateField({ param, label = param.name, isBare, value, onValue }: ValueProps): JSX.Element {
  const isRange = param.kind === "range";
  const words = isRange ? rangeWords() : dayWords();
  const word = words.find(([own]) => own === value)?.[0] ?? "";
  const [from = "", to = ""] = value.split("..");
  const hasTime = /\d:\d/.test(param.example);
  const day = (name: string, own: string, onDay: (day: string) => void): JSX.Element => (
    <TextField
      label={`${label}: ${name}`}
      isBare
      type={hasTime ? "text" : "date"}
      placeholder={param.example.split("..")[0]}
      value={own}
      onValue={onDay}
      required={param.mode !== "optional"}
    />
  );
  const setRange = (first: string, last: string): void => onValue(first || last ? `${first}..${last}` : "");
  return (
    <div class="side-by-side">
      <SelectField
        label={label}
        isBare={isBare}
        value={word}
        options={[["", t("On the calendar", "指定日期")], ...words]}
        onValue={onValue}
      />
      {!word && !isRange && day(t("day", "日期"), from, onValue)}
      {!word && isRange && day(t("from", "开始"), from, (first) => setRange(first, to))}
      {!word && isRange && day(t("to", "结束"), to, (last) => setRange(from, last))}
    </div>
  );
}

export function ValueField(props: ValueProps): JSX.Element {
  const { param, label = param.name, isBare, files, value, onValue } = props;
  const { kind, choices, example, mode } = param;
  if (kind === "date" || kind === "range") return <DateField {...props} />;
  if (choices)
    return (
      <SelectField label={label} isBare={isBare} value={value} options={[["", "—"], ...asOptions(choices)]} onValue={onValue} />
    );
  return (
    <TextField
      label={label}
      isBare={isBare}
      hint={
        mode === "optional" && !isBare
          ? t("May be blank. The field is then left as it is.", "可留空。留空时不改动该字段。")
          : undefined
      }
      placeholder={example && t(`such as ${example}`, `例如 ${example}`)}
      required={mode === "required"}
      suggestions={kind === "file" ? files : undefined}
      value={value}
      onValue={onValue}
    />
  );
}
