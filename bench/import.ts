// Importing rrweb recordings of 5 and 50 MB, beside parsing their JSON alone: `bun bench/import.ts`.
// The recording is of a list whose 100 rows are drawn afresh after each approval.
import { importRecording, parseRecording } from "../src/core/import/import.ts";

interface Serialized {
  id: number;
  type: number;
  tagName?: string;
  textContent?: string;
  attributes?: Record<string, string>;
  childNodes?: Serialized[];
}

function recordingOf(megabytes: number): string {
  let [count, time, serial] = [0, 0, 0];
  const element = (tagName: string, ...children: (Serialized | string)[]): Serialized => ({
    id: ++count,
    type: 2,
    tagName,
    attributes: { class: `list-${tagName}` },
    childNodes: children.map((child) => (typeof child === "string" ? { id: ++count, type: 3, textContent: child } : child)),
  });
  const event = (type: number, data: object): string => {
    time += 500;
    return JSON.stringify({ type, data, timestamp: time });
  };
  const [header, save] = [
    element("tr", ...["No", "Name", "Amount", "Action"].map((name) => element("th", name))),
    element("button", "Save"),
  ];
  const table = element("table", element("thead", header));
  const page = { id: ++count, type: 0, childNodes: [element("html", element("body", table, save))] };
  const events = [event(4, { href: "https://oa.example.test/" }), event(2, { node: page })];
  for (let size = 0, last = -1; size < megabytes * 2 ** 20; ) {
    const buttons = Array.from({ length: 100 }, () => element("button", "Review"));
    const cells = (button: Serialized): Serialized[] =>
      [`BX${++serial}`, "Amy", "12.50", button].map((cell) => element("td", cell));
    const body = element("tbody", ...buttons.map((button) => element("tr", ...cells(button))));
    const redraw = event(3, { source: 0, removes: [{ id: last }], adds: [{ parentId: table.id, nextId: null, node: body }] });
    events.push(redraw, ...[buttons[50], save].map((node) => event(3, { source: 2, type: 2, id: node?.id })));
    size += redraw.length;
    last = body.id;
  }
  return `[${events.join()}]`;
}

function cpuSeconds(work: () => unknown): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

console.table(
  [5, 50].map((megabytes) => {
    const text = recordingOf(megabytes);
    let steps = 0;
    const parsing = cpuSeconds(() => JSON.parse(text));
    const importing = cpuSeconds(() => {
      steps = importRecording(parseRecording(text, "bench"), text.length, { file: "bench", stem: "bench" }).trace.steps.length;
    });
    return {
      megabytes,
      steps,
      "CPU s": importing.toFixed(2),
      "ms per MB": Math.round((1000 * importing) / megabytes),
      "× JSON.parse": Math.round(importing / parsing),
    };
  }),
);
