import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ParamView } from "../../api/task-view.ts";
import type { ChosenMatch } from "../../sheets.ts";
import { act, type ResultOf } from "../api.ts";
import { ScheduleDialog } from "../history/schedule-dialog.tsx";
import { useAction, useQuery } from "../live.ts";
import { Button, LinkButton } from "../parts/button.tsx";
import { asOptions, SelectField } from "../parts/fields.tsx";
import { type ChosenFolder, FolderField } from "../parts/folder-field.tsx";
import { FormDialog } from "../parts/form-dialog.tsx";
import { Notice, Warnings } from "../parts/notice.tsx";
import { Card, Show } from "../parts/page.tsx";
import { ProblemNotice } from "../parts/problem.tsx";
import { DataTable } from "../parts/table.tsx";
import { toastProblem } from "../parts/toast.tsx";
import { go, hrefOf } from "../route.ts";
import type { ShownTask } from "../task/editing.ts";
import { uploadsLabel } from "../task/task.tsx";
import { figure, quoted, rowsText, t, words } from "../words.ts";
import { ValueField, valueWords } from "./value-field.tsx";
import { askedParams } from "./values-form.tsx";

type Sheet = ResultOf<"sheet">;

interface ChoiceProps {
  sheet: Sheet;
  choose(choices: ChosenMatch): Promise<unknown>;
}

/** A header may be any text, so the options have marks in front. */
const COLUMN = "column:";

function ColumnChoice({ param, sheet, choose }: ChoiceProps & { param: ParamView }): JSX.Element {
  const { name } = param;
  const { choices, headers, keys, unmatched } = sheet;
  const { run } = useAction(toastProblem);
  const [typed, setTyped] = useState<string>();
  const { [name]: common, ...others } = choices.set;
  const withHeader = (header: string, set = others): ChosenMatch => ({
    ...choices,
    headers: { ...choices.headers, [name]: header },
    set,
  });
  const options: [string, string][] = [
    ["", t("Choose a column", "请选择一列")],
    ...headers.map((header): [string, string] => [COLUMN + header, header]),
  ];
  if (common) options.push(["common", t(`All rows: ${valueWords(common)}`, `所有行：${valueWords(common)}`)]);
  if (param.mode === "optional" && !keys.includes(name))
    options.push(["blank", t("None: leave the field alone", "无：不填写该项")]);
  if (!keys.includes(name)) options.push(["ask", t("The same for all rows…", "所有行用同一个值…")]);
  function onValue(value: string): void {
    if (value === "ask") setTyped(common ?? "");
    else if (value === "blank") void run(() => choose(withHeader("", { ...others, [name]: "" })));
    else if (value !== "common") void run(() => choose(withHeader(value.slice(COLUMN.length))));
  }
  const withoutColumn = common === undefined ? "" : common ? "common" : "blank";
  const own = choices.headers[name] ? COLUMN + choices.headers[name] : withoutColumn;
  return (
    <>
      <SelectField
        label={name}
        value={typed === undefined ? own : "ask"}
        options={options}
        onValue={onValue}
        isWrong={unmatched.includes(name)}
      />
      {typed !== undefined && (
        <FormDialog
          title={t("The same for all rows", "所有行用同一个值")}
          submit={t("Use it", "使用")}
          onSubmit={() => choose(withHeader("", { ...others, [name]: typed }))}
          onClose={() => setTyped(undefined)}
        >
          <ValueField param={param} value={typed} onValue={setTyped} />
        </FormDialog>
      )}
    </>
  );
}

function Excerpt({ sheet: { excerpt, choices, badCells } }: { sheet: Sheet }): JSX.Element {
  const usesOf = (header: string): string =>
    Object.keys(choices.headers)
      .filter((name) => header && choices.headers[name] === header)
      .join(", ");
  const headers = excerpt.columns.map(({ letter, header }) => (
    <>
      <span class="letter">{letter}</span> {header} {usesOf(header) && <span class="chip">→ {usesOf(header)}</span>}
    </>
  ));
  return (
    <DataTable
      label={badCells > 0 ? t("Rows with a bad cell", "含有问题单元格的行") : t("First rows", "前几行")}
      headers={[t("Row", "行"), ...headers]}
    >
      {excerpt.rows.map(({ row, cells }) => (
        <tr key={row}>
          <th scope="row">{row}</th>
          {cells.map(({ text, problem }, place) => {
            const { letter, header = "" } = excerpt.columns[place] ?? {};
            return (
              <td key={letter} class={problem ? "bad" : `clipped ${usesOf(header) ? "" : "soft"}`}>
                {text}
                {problem && <small>{`${letter}${row} ${words(problem)}${t(".", "。")}`}</small>}
              </td>
            );
          })}
        </tr>
      ))}
    </DataTable>
  );
}

function Findings({ sheet }: { sheet: Sheet }): JSX.Element {
  const { unmatched, badCells, problem, warnings, fittingTabs } = sheet;
  const names = quoted(unmatched);
  return (
    <>
      {fittingTabs > 1 && (
        <Notice tone="warning">
          <p>
            {t(
              "Several sheets of this workbook would fit. Check that the right one is chosen.",
              "该工作簿中有多个工作表符合。请确认所选的是否正确。",
            )}
          </p>
        </Notice>
      )}
      {names && (
        <Notice tone="warning">
          <p>{t(`No header is called ${names}. Choose the column above.`, `没有名为${names}的表头。请在上方选择对应的列。`)}</p>
        </Notice>
      )}
      {badCells > 0 && (
        <Notice
          tone="failed"
          title={t(
            `${figure(badCells)} ${badCells === 1 ? "cell needs" : "cells need"} mending`,
            `有 ${figure(badCells)} 个单元格需要修正`,
          )}
        >
          <p>
            {t(
              "Mend the marked cells in your file, and drop it in again. Nothing has been written.",
              "请在原文件中修正标出的单元格，然后重新拖入。目前没有写入任何内容。",
            )}
          </p>
        </Notice>
      )}
      <ProblemNotice problem={problem} />
      <Warnings messages={warnings} />
    </>
  );
}

function Match({ task, id, sheet }: { task: ShownTask; id: string; sheet: Sheet }): JSX.Element {
  const { name, source, tabs, choices, count } = sheet;
  const [folder, setFolder] = useState<ChosenFolder>();
  const [isScheduling, setScheduling] = useState(false);
  const { run, isBusy } = useAction(toastProblem);
  const choose = (changed: ChosenMatch): Promise<unknown> => act("chooseForSheet", { id, task: task.id, choices: changed });
  const start = async (): Promise<void> =>
    go("job", await act("startJob", { task: task.id, input: { kind: "sheet", sheet: id, choices }, uploads: folder?.token }));
  const rows = count === undefined ? "" : rowsText(count);
  const actions = (
    <>
      <LinkButton look="quiet" href={hrefOf("run", task.id, source ? "list" : "sheet")}>
        {source ? t("Another list", "换一个列表") : t("Another file", "换一个文件")}
      </LinkButton>
      {source && (
        <Button icon="clock" disabled={sheet.unmatched.length > 0} onPress={() => setScheduling(true)}>
          {t("Schedule it", "定时运行")}
        </Button>
      )}
      <Button look="primary" disabled={!count || isBusy} onPress={start}>
        {task.writes ? t(`Preview ${rows}`, `预览 ${rows}`).trim() : t(`Run ${rows}`, `运行 ${rows}`).trim()}
      </Button>
    </>
  );
  return (
    <Card title={name} actions={actions}>
      <div class="body">
        <p class="soft">{t("Which column gives what. Change any that is wrong.", "各项内容取自哪一列。如有不对，请修改。")}</p>
        <div class="grid">
          {tabs.length > 1 && (
            <SelectField
              label={t("Sheet", "工作表")}
              value={choices.tab ?? ""}
              options={asOptions(tabs)}
              onValue={(tab) => run(() => choose({ tab, headers: {}, set: choices.set }))}
            />
          )}
          {askedParams(task).map((param) => (
            <ColumnChoice key={param.name} param={param} sheet={sheet} choose={choose} />
          ))}
        </div>
        {task.uploads && <FolderField label={uploadsLabel()} value={folder} onValue={setFolder} />}
        <Findings sheet={sheet} />
      </div>
      <Excerpt sheet={sheet} />
      {isScheduling && source && (
        <ScheduleDialog
          task={task.id}
          list={{ kind: "list", source: source.task, values: source.values, choices }}
          onClose={() => setScheduling(false)}
        />
      )}
    </Card>
  );
}

export const SheetMatchPanel = ({ task, id }: { task: ShownTask; id: string }): JSX.Element => (
  <Show loaded={useQuery("sheet", { id, task: task.id })}>{(sheet) => <Match task={task} id={id} sheet={sheet} />}</Show>
);
