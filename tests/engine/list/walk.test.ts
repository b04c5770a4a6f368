import { describe, expect, test } from "bun:test";
import { openList } from "../../../src/engine/list/open.ts";
import { withLargestPages } from "../../../src/engine/list/page-size.ts";
import { walkList } from "../../../src/engine/list/walk.ts";
import { Tab } from "../../../src/engine/tab.ts";
import { FakeDriver } from "../../support/fake-driver.ts";

const SIZE = 10;
const TIMEOUT_MS = 30_000;
const rowAt = (index) => [`BX${index}`, "张三"];
const rowsOf = (count) => Array.from({ length: count }, (_, index) => rowAt(index));
const pagesOf = (rows) => (page) => rows.slice((page - 1) * SIZE, page * SIZE);
const rows = rowsOf(34);

const screenOf = (shown, pager) => ({
  weight: 1,
  shape: "grid",
  title: "",
  rivals: [],
  columns: ["单号", "申请人"].map((name) => ({ key: name, name })),
  rows: shown,
  places: shown.map((_, index) => 30 * index),
  hasGap: false,
  hasUndrawn: false,
  isLoading: false,
  pager: { isPresent: true, links: [], ...pager },
});

/** A list that fetches each page. `pager` gives what differs from two arrows, and `next` the page that Next leads to. */
function pagedList({ rowsOn = pagesOf(rows), last = 4, start = 1, pager, next = (page) => page + 1, request } = {}) {
  let page = start;
  let shown = rowsOn(page);
  const readTable = () =>
    screenOf(shown, { previous: page > 1 ? "previous" : undefined, next: page < last ? "next" : undefined, ...pager?.(page) });
  const driver = new FakeDriver([{ readTable, readHints: () => null, readText: () => "" }], {
    click({ ref }) {
      // As in most grids, the pager moves on at once, over the old rows.
      page = ref === "next" ? next(page) : page - 1;
      driver.request({ onEnd: () => (shown = rowsOn(page)), ...request?.(page) });
    },
  });
  return driver;
}

/** A list that grows by one row with each press of "load more". */
function feed(length) {
  let count = 1;
  const readTable = () => screenOf(rowsOf(count), { isPresent: false, more: count < length ? "more" : undefined });
  return new FakeDriver([{ readTable, readHints: () => null, scrollTable: () => false }], { click: () => count++ });
}

async function read(driver, bounds) {
  const taken = [];
  await walkList(await openList(new Tab(driver, TIMEOUT_MS), {}), (screen) => taken.push(...screen.rows), bounds);
  return taken;
}

const clicks = (driver) => driver.actions.map(({ ref }) => ref).join(" ");
const failsWith = (driver, code, bounds) => expect(read(driver, bounds)).rejects.toMatchObject({ code });

test.each([
  ["once is used", 1, 50, "size 50 size 10"],
  ["at every look is left alone", Infinity, 10, "size"],
])("a dropdown of page sizes that is drawn anew %s", async (_, redraws, sizeUsed, clicked) => {
  let size = 10;
  let isOpen = false;
  let lost = 0;
  const page = {
    readTable: () =>
      screenOf(rowsOf(size), { next: "next", page: 1, total: 200, size: { ref: "size", label: `${size} / page` } }),
    sizeOptions: () => (isOpen ? ["10", "50"].map((ref) => [`${ref} / page`, ref]) : []),
    aim: (ref) => (ref === "50" && lost++ < redraws ? { obstacle: "gone" } : { point: { x: 0, y: 0 } }),
    blur: () => (isOpen = false),
  };
  const driver = new FakeDriver([page], {
    click({ ref }) {
      isOpen = ref === "size" && !isOpen;
      if (ref !== "size") size = Number(ref);
    },
  });
  const view = await openList(new Tab(driver, TIMEOUT_MS), {});
  const sizes = [];
  await withLargestPages(view, undefined, async () => void sizes.push(size));
  expect([sizes, clicks(driver), isOpen]).toEqual([[sizeUsed], clicked, false]);
});

test("a paged list that is adding rows by itself, with its More button away, has not ended", async () => {
  let count = 20;
  let isAdding = false;
  function addRows() {
    isAdding = true;
    driver.request({
      onEnd() {
        count += 20;
        isAdding = false;
      },
    });
  }
  function readTable() {
    if (count === 20 && !isAdding) addRows();
    return screenOf(rowsOf(count), { more: !isAdding && count < 60 ? "more" : undefined });
  }
  const driver = new FakeDriver([{ readTable, readHints: () => null }], { click: addRows });
  expect(await read(driver)).toEqual(rowsOf(60));
});

describe("plain paging", () => {
  test("the keys of a list with a total take one turn a page", async () => {
    const driver = pagedList({ pager: () => ({ total: 34 }) });
    expect(await read(driver, { isForKeys: true })).toEqual(rows);
    expect(clicks(driver)).toBe("next next next");
  });

  test("page 1 is looked at again", async () => {
    const driver = pagedList();
    expect(await read(driver)).toEqual(rows);
    expect(clicks(driver)).toBe("next next next previous previous previous");
  });

  test("a list that stands on a later page is read from the first", async () => {
    expect(await read(pagedList({ start: 3, pager: (page) => ({ page, total: 34 }) }))).toEqual(rows);
  });

  test("a new page number over the old rows is waited out", async () => {
    const driver = pagedList({ pager: (page) => ({ page, total: 34 }), request: () => ({ ms: 20_000 }) });
    expect(await read(driver, { isForKeys: true })).toEqual(rows);
    expect(driver.now()).toBe(60_000);
  });

  test.each([
    ["timeout", { ms: TIMEOUT_MS + 1000 }],
    ["request-failed", { status: 500, onEnd: undefined }],
    ["login-needed", { status: 401, onEnd: undefined }],
    ["page-stuck", { onEnd: undefined }],
  ])("a page 3 that does not come is %s", (code, request) =>
    failsWith(pagedList({ request: (page) => page === 3 && request }), code),
  );
});

test.each([[{ total: 38 }], [{ pageCount: 5 }]])("a list that ends short of %j is incomplete", (stated) =>
  failsWith(pagedList({ pager: () => stated }), "incomplete"),
);

describe.each([
  ["wraps round", (last) => (page) => (page % last) + 1],
  ["stays on the last page", (last) => (page) => Math.min(last, page + 1)],
])("a Next that is never disabled, and %s,", (_, next) => {
  test("ends after a short page", async () => {
    expect(await read(pagedList({ last: Infinity, next: next(4) }))).toEqual(rows);
  });

  test("proves nothing after a full one", () =>
    failsWith(pagedList({ rowsOn: pagesOf(rowsOf(30)), last: Infinity, next: next(3) }), "page-stuck"));

  test("is not pressed once the total is reached", async () => {
    const driver = pagedList({ last: Infinity, next: next(4), pager: () => ({ total: 34 }) });
    expect(await read(driver)).toEqual(rows);
    expect(clicks(driver)).toBe("next next next previous previous previous");
  });
});

test("a Next that leads to an empty page has ended the list", async () => {
  expect(await read(pagedList({ last: Infinity }))).toEqual(rows);
});

test.each([3, 20])("a figure of %d apart from the pager does not end a longer list", async (total) => {
  expect(await read(pagedList({ pager: () => ({ total, isTotalApart: true }) }))).toEqual(rows);
});

describe("a list that changes midway", () => {
  function changingTo(changed) {
    let current = rows;
    return (page) => {
      if (page === 3) current = changed;
      return pagesOf(current)(page);
    };
  }

  test("shows in its total", () => failsWith(pagedList({ pager: (page) => ({ total: page < 3 ? 34 : 35 }) }), "list-changed"));

  test("shows on page 1, where there is no total", () =>
    failsWith(pagedList({ rowsOn: changingTo(rows.slice(1)) }), "list-changed"));

  test("shows on page 1, where one row has gone and another has come", () =>
    failsWith(pagedList({ rowsOn: changingTo([...rows.slice(1), rowAt(99)]), pager: () => ({ total: 34 }) }), "list-changed"));

  test("shows in a key that comes again", async () => {
    const driver = pagedList({ rowsOn: pagesOf(rows.with(22, rows[7])), pager: () => ({ total: 34 }) });
    await expect(read(driver)).rejects.toThrow("BX7 came on two pages");
  });

  test("shows in a row pushed onto the next page, where the total stays", () =>
    failsWith(
      pagedList({ rowsOn: changingTo([rowAt(99), ...rows.slice(0, -1)]), pager: () => ({ total: 34 }) }),
      "list-changed",
    ));
});

test.each([
  [15, "next"],
  [10, ""],
])("at most %d rows turns no page that it does not need", async (maxRows, expected) => {
  const driver = pagedList();
  expect(await read(driver, { maxRows })).toEqual(rows.slice(0, maxRows));
  expect(clicks(driver)).toBe(expected);
});

describe("an endless list", () => {
  test("of pages stops with a reason", async () => {
    await expect(read(pagedList({ rowsOn: (page) => [rowAt(page)], last: Infinity }))).rejects.toThrow("after 2000 rows");
  });

  test("of loads does too, unless the rows are bounded", async () => {
    await failsWith(feed(Infinity), "endless", { maxLoads: 3 });
    expect(await read(feed(Infinity), { maxLoads: 3, maxRows: 8 })).toEqual(rowsOf(8));
    expect(await read(feed(4), { maxLoads: 3 })).toEqual(rowsOf(4));
  });
});

test("rows that are asked for only after the empty table was drawn are waited for, whatever file the site lacks", async () => {
  let shown = [];
  const readTable = () => screenOf(shown, { isPresent: false });
  const driver = new FakeDriver([{ readTable }]);
  const tab = new Tab(driver, TIMEOUT_MS);
  driver.request({ url: "http://app.test/locale/en_US.json", status: 405 });
  driver.after(500, () => driver.request({ ms: 3000, onEnd: () => (shown = rowsOf(3)) }));
  expect((await openList(tab, {})).screen.rows).toEqual(rowsOf(3));
});

describe("an empty table on a page whose start-up passes for polling", () => {
  function emptyList() {
    const list = { shown: [] };
    const driver = new FakeDriver([{ readTable: () => screenOf(list.shown, { isPresent: false }) }]);
    const ask = (name, more) => driver.request({ url: `http://app.test/${name}`, cause: "background", ...more });
    return { list, driver, ask, tab: new Tab(driver, TIMEOUT_MS) };
  }

  test("is waited for while the page asks for new things", async () => {
    const { list, driver, ask, tab } = emptyList();
    driver.request({ url: "http://app.test/locale/en_US.json", status: 405 });
    ask("views", { ms: 1500, onEnd: () => ask("rows", { ms: 2500, onEnd: () => (list.shown = rowsOf(3)) }) });
    expect((await openList(tab, {})).screen.rows).toEqual(rowsOf(3));
  });

  test("is believed soon where the page only asks the same again", async () => {
    const { driver, ask, tab } = emptyList();
    const poll = () => ask("news", { ms: 300, onEnd: poll });
    poll();
    expect((await openList(tab, {})).screen.rows).toEqual([]);
    expect(driver.now()).toBeLessThan(3000);
  });
});

test("rows that never come are not put down to a file that the site lacks", async () => {
  const driver = new FakeDriver([{ readTable: () => screenOf([], { isPresent: false }) }]);
  const tab = new Tab(driver, TIMEOUT_MS);
  driver.request({ url: "http://app.test/locale/en_US.json", status: 405 });
  driver.request({ ms: 10 * TIMEOUT_MS });
  await expect(openList(tab, {})).rejects.toMatchObject({ code: "timeout" });
});
