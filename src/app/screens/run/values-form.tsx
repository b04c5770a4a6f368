import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ParamView } from "../../api/task-view.ts";
import { Button } from "../parts/button.tsx";
import { DataTable } from "../parts/table.tsx";
import type { ShownTask } from "../task/editing.ts";
import { t } from "../words.ts";
import { ValueField } from "./value-field.tsx";

export type Given = Record<string, string | string[]>;

export const askedParams = ({ params, writes }: ShownTask): ParamView[] =>
  params.filter(({ mode, isOfLogin, isKeyOnly }) => mode !== "fixed" && !isOfLogin && (writes || !isKeyOnly));

/** What was shown is a fair start for a search. For a write it is only an example, and must not be sent by an oversight. */
function valuesOf(task: ShownTask, typed: Given): Given {
  const params = askedParams(task);
  const count = Math.max(1, ...params.map(({ name, isOfLines }) => (isOfLines ? [typed[name] ?? []].flat().length : 0)));
  const entries = params.map(({ name, example, isOfLines }) => {
    const own = [typed[name] ?? (task.writes ? "" : example)].flat();
    return [name, isOfLines ? Array.from({ length: count }, (_, line) => own[line] ?? "") : (own[0] ?? "")];
  });
  return Object.fromEntries(entries);
}

/** What has been typed for the task. It outlives a reload and a closed tab. */
export function useValues(task: ShownTask): [Given, (values: Given) => void] {
  const place = `values ${task.id}`;
  const [typed, setTyped] = useState<Given>(() => JSON.parse(localStorage.getItem(place) ?? "{}"));
  function keep(values: Given): void {
    localStorage.setItem(place, JSON.stringify(values));
    setTyped(values);
  }
  return [valuesOf(task, typed), keep];
}

interface FormProps {
  task: ShownTask;
  files?: readonly string[];
  values: Given;
  onValues(values: Given): void;
}

function Lines({ params, files, values, onValues }: FormProps & { params: ParamView[] }): JSX.Element {
  const listOf = (name: string): string[] => [values[name] ?? []].flat();
  const lines = listOf(params[0]?.name ?? "");
  const changeAll = (change: (list: string[]) => string[]): void =>
    onValues({ ...values, ...Object.fromEntries(params.map(({ name }) => [name, change(listOf(name))])) });
  return (
    <div class="line-editor">
      <DataTable label={t("Lines", "明细")} headers={[...params.map(({ name }) => name), ""]}>
        {lines.map((_, line) => (
          <tr key={line}>
            {params.map((param) => (
              <td key={param.name}>
                <ValueField
                  param={line > 0 ? { ...param, mode: "optional" } : param}
                  label={t(`${param.name}, line ${line + 1}`, `${param.name}，第 ${line + 1} 行`)}
                  isBare
                  files={files}
                  value={listOf(param.name)[line] ?? ""}
                  onValue={(value) => onValues({ ...values, [param.name]: listOf(param.name).with(line, value) })}
                />
              </td>
            ))}
            <td class="narrow">
              <Button
                look="quiet"
                icon="close"
                label={t(`Remove line ${line + 1}`, `删除第 ${line + 1} 行`)}
                disabled={lines.length === 1}
                onPress={() => changeAll((list) => list.toSpliced(line, 1))}
              />
            </td>
          </tr>
        ))}
      </DataTable>
      <Button look="quiet" icon="plus" onPress={() => changeAll((list) => [...list, ""])}>
        {t("Add a line", "添加一行")}
      </Button>
    </div>
  );
}

export function ValueFields(props: FormProps): JSX.Element {
  const { task, files, values, onValues } = props;
  const { lines = [], own = [] } = Object.groupBy(askedParams(task), ({ isOfLines }) => (isOfLines ? "lines" : "own"));
  return (
    <>
      {own.map((param) => (
        <ValueField
          key={param.name}
          param={param}
          files={files}
          value={String(values[param.name])}
          onValue={(value) => onValues({ ...values, [param.name]: value })}
        />
      ))}
      {lines.length > 0 && <Lines {...props} params={lines} />}
    </>
  );
}
