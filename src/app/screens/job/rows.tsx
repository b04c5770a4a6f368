import type { JSX } from "preact";
import { ROW_STATUSES, type RowStatus, STATUS_WORDS } from "../../../core/batch/results.ts";
import type { ResultOf } from "../api.ts";
import { Card, PageButtons } from "../parts/page.tsx";
import { Badge, ROW_TONES, RowBadge } from "../parts/status.tsx";
import { DataTable } from "../parts/table.tsx";
import { figure, t, words } from "../words.ts";

export type ShownJob = ResultOf<"job">;

/** With no page, the table follows the row that is at work. */
export interface RowFilter {
  status?: RowStatus;
  page?: number;
}

interface RowsProps {
  job: ShownJob;
  view: RowFilter;
  onView(view: RowFilter): void;
}

function Filters({ job: { counts = {} }, view, onView }: RowsProps): JSX.Element {
  const filter = (status: RowStatus | undefined, text: string, count: number): JSX.Element => (
    <button
      key={status}
      type="button"
      class={`filter ${status ? ROW_TONES[status] : "plain"}`}
      aria-pressed={view.status === status}
      onClick={() => onView({ status })}
    >
      {text} {figure(count)}
    </button>
  );
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  const present = ROW_STATUSES.filter((status) => counts[status] || status === view.status);
  return (
    <>
      {filter(undefined, t("all", "全部"), total)}
      {present.map((status) => filter(status, words(STATUS_WORDS[status]), counts[status] ?? 0))}
    </>
  );
}

export function Rows(props: RowsProps): JSX.Element | null {
  const { job, view, onView } = props;
  const { columns = [], phase } = job;
  const { rows, page, total } = job.rows;
  const read = [...new Set(rows.flatMap(({ outputs = {} }) => Object.keys(outputs)))];
  if (total === 0 && !view.status) return null;
  return (
    <Card title={t("Rows", "各行")} actions={<Filters {...props} />}>
      <DataTable
        label={t("Each row and its result", "各行及其结果")}
        headers={[t("Row", "行"), t("Result", "结果"), ...columns, ...read, t("Message", "说明")]}
      >
        {rows.map(({ row, status, cells, outputs, message }) => (
          <tr key={row}>
            <th scope="row">{row}</th>
            <td class="narrow">
              {status === "not-run" && phase !== "ended" ? (
                <Badge tone="plain">{t("waiting", "等待中")}</Badge>
              ) : (
                <RowBadge status={status} />
              )}
            </td>
            {[...cells, ...read.map((name) => outputs?.[name])].map((cell, place) => (
              <td key={place} class="clipped" title={cell}>
                {cell}
              </td>
            ))}
            <td class={`message ${ROW_TONES[status]}`}>{message && words(message)}</td>
          </tr>
        ))}
      </DataTable>
      <PageButtons page={page} total={total} onPage={(number) => onView({ ...view, page: number })} />
    </Card>
  );
}
