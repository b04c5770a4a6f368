import type { ComponentChildren, JSX } from "preact";
import type { TablePeek } from "../../jobs/table-peek.ts";

interface TableProps {
  label: string;
  headers: readonly ComponentChildren[];
  /** Its rows. */
  children: ComponentChildren;
}

/** A wide one scrolls by itself, and so has to be in the keyboard's reach. */
export const DataTable = ({ label, headers, children }: TableProps): JSX.Element => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: WCAG 2.1.1 asks it of a region that scrolls
  <section class="scroller" tabIndex={0} aria-label={label}>
    <table>
      <thead>
        <tr>
          {headers.map((header, index) =>
            header ? (
              <th key={index} scope="col">
                {header}
              </th>
            ) : (
              <td key={index} />
            ),
          )}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  </section>
);

export const PeekTable = ({ label, table }: { label: string; table: TablePeek }): JSX.Element => (
  <DataTable label={label} headers={table.columns}>
    {table.rows.map((cells, row) => (
      <tr key={row}>
        {cells.map((cell, column) => (
          <td key={column} class="clipped">
            {cell}
          </td>
        ))}
      </tr>
    ))}
  </DataTable>
);

export const ValueList = ({ values }: { values: Readonly<Record<string, string | readonly string[]>> }): JSX.Element => (
  <dl class="values">
    {Object.entries(values).map(([name, value]) => (
      <div key={name}>
        <dt>{name}</dt>
        <dd>{[value].flat().join(" | ") || "—"}</dd>
      </div>
    ))}
  </dl>
);
