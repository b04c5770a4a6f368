// An expense list on Element UI, in a frame, behind a login. Like many intranet apps it queries by POST,
// reports errors under HTTP 200, and accepts the same approval twice.
//
// Switches, which a page reads each time it loads:
//   renamed            a new release: other ids, classes and frame name
//   reversedOptions    the departments come in the opposite order
//   extraFrame         a notice frame stands before the content frame
//   secondQueryButton  another form, with its own 查询 button, stands before the filter
//   opensNextRow       a row's 审批 button opens the record below it
//   hidesErrors        the page says 审批成功 whatever the server answered
import { join } from "node:path";
import { libraryFile, serve } from "../world.ts";

export const ACCOUNT = { user: "amy", password: "Plum-Tree-7294" };

const PAGE_SIZE = 10;
const PAGES = { "/": "shell.html", "/login": "login.html", "/notice": "notice.html", "/expense/list": "list.html" };
const SESSION_OVER = { code: 401, msg: "登录已过期，请重新登录" };

export const expenseNo = (number) => `BX${String(number).padStart(4, "0")}`;

/** Pending expenses from BX0001 on, dated from 2026-12-13 to 2026-12-21 in turn. */
export const expenses = (count) =>
  Array.from({ length: count }, (_, index) => ({
    id: 5000 + index,
    no: expenseNo(index + 1),
    staffNo: String(107 + (index % 5)).padStart(6, "0"),
    applicant: ["张伟", "王芳", "李娜", "刘洋", "陈静"][index % 5],
    department: ["财务部", "研发部"][index % 2],
    card: `622202123456789000${index % 5}`,
    amount: (1000 + index * 37.5).toLocaleString("en", { minimumFractionDigits: 2 }),
    date: `2026-12-${13 + (index % 9)}`,
    status: "待审批",
  }));

/** `writes` is every approval that took effect, repeats included. The hooks are awaited, so they can hold a request back. */
export function startExpenseApp({ rows = expenses(20), switches = {} } = {}) {
  const sessions = new Set();
  const app = {
    origin: "",
    rows,
    switches,
    writes: [],
    attempts: [],
    queries: [],
    logins: 0,
    locked: new Set(),
    beforeQuery: (_query) => {},
    beforeWrite: (_write) => {},
    afterWrite: (_write) => {},
    endSessions: () => sessions.clear(),
  };

  function login({ user, password }) {
    app.logins++;
    if (user !== ACCOUNT.user || password !== ACCOUNT.password) return Response.json({ code: 403, msg: "用户名或密码错误" });
    const session = crypto.randomUUID();
    sessions.add(session);
    return Response.json({ code: 0 }, { headers: { "set-cookie": `sid=${session}; Path=/; HttpOnly` } });
  }

  async function list(query, session) {
    await app.beforeQuery(query);
    if (!sessions.has(session)) return SESSION_OVER;
    app.queries.push(query);
    const { no, department, from, to, page } = query;
    const found = app.rows.filter(
      (row) =>
        row.no.includes(no ?? "") &&
        (!department || row.department === department) &&
        (!from || (from <= row.date && row.date <= to)),
    );
    return { code: 0, total: found.length, rows: found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE) };
  }

  async function approve({ id, comment }, session) {
    const row = app.rows.find((candidate) => candidate.id === id);
    const write = { no: row.no, comment };
    app.attempts.push(row.no);
    await app.beforeWrite(write);
    if (!sessions.has(session)) return SESSION_OVER;
    if (app.locked.has(row.no)) return { code: 500, msg: "该单据已被锁定，不能审批" };
    row.status = "已审批";
    app.writes.push(write);
    await app.afterWrite(write);
    return { code: 0, msg: "审批成功" };
  }

  app.origin = serve(async (request) => {
    const { pathname } = new URL(request.url);
    const session = /\bsid=([\w-]+)/.exec(request.headers.get("cookie") ?? "")?.[1];
    if (pathname === "/switches.js") return new Response(`window.switches = ${JSON.stringify(app.switches)};`);
    if (pathname === "/api/login") return login(await request.json());
    if (pathname === "/api/expense/list") return Response.json(await list(await request.json(), session));
    if (pathname === "/api/expense/approve") return Response.json(await approve(await request.json(), session));
    if (!PAGES[pathname]) return libraryFile(request) ?? new Response(null, { status: 404 });
    if (sessions.has(session) === (pathname === "/login")) return Response.redirect(sessions.has(session) ? "/" : "/login");
    return new Response(Bun.file(join(import.meta.dir, PAGES[pathname])));
  });
  return app;
}
