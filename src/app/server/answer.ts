// Answers one request: a file of the screens, a call, or a file that the app has linked to.
import { basename } from "node:path";
import { toFailure } from "../../core/failure.ts";
import { parseJson } from "../../core/json.ts";
import { validate } from "../../core/validate.ts";
import { striker } from "../../files/secrets.ts";
import { ACTIONS, QUERIES, UPLOADS } from "../api/all.ts";
import type { Call } from "../api/call.ts";
import type { App } from "../app.ts";
import type { Link } from "../handles.ts";
import type { CallAnswer } from "../protocol.ts";
import { hasKey, isFromElsewhere, REPORT_POLICY, SCREENS_POLICY, safeHeaders } from "./guard.ts";

const TYPES: Record<string, string> = { html: "text/html", js: "text/javascript", css: "text/css", svg: "image/svg+xml" };

export interface OwnSite {
  url: URL;
  key: string;
  screens: Record<string, string>;
}

const refuse = (status: number): Response => new Response(null, { status, headers: safeHeaders() });

function screenFile(name: string, { screens }: OwnSite, { settings }: App): Response {
  const text = Object.hasOwn(screens, name) ? screens[name] : undefined;
  if (text === undefined) return refuse(404);
  const type = `${TYPES[name.split(".").at(-1) ?? ""]}; charset=utf-8`;
  const body = name === "index.html" ? text.replace('lang="en"', `lang="${settings.language}"`) : text;
  return new Response(body, { headers: { ...safeHeaders(SCREENS_POLICY), "content-type": type } });
}

/** What a site gave for download may be a page, so it is only ever saved. */
async function linkedFile(link: Link | undefined): Promise<Response> {
  if (!link || !(await Bun.file(link.path).exists())) return refuse(404);
  const name = encodeURIComponent(basename(link.path)).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  const headers = {
    picture: { ...safeHeaders(), "content-type": "image/jpeg", "cache-control": "private, max-age=3600" },
    report: { ...safeHeaders(REPORT_POLICY), "content-type": "text/html; charset=utf-8" },
    download: {
      ...safeHeaders(),
      "content-type": "application/octet-stream",
      "content-disposition": `attachment; filename*=UTF-8''${name}`,
    },
  };
  return new Response(Bun.file(link.path), { headers: headers[link.kind] });
}

async function resultOf(call: Call, request: Request, app: App): Promise<CallAnswer<unknown>> {
  try {
    const inAddress = new URL(request.url).searchParams.get("input");
    const input = validate(call.schema, parseJson(inAddress ?? (await request.text()), "request"), "request", "usage");
    const bytes = inAddress === null ? new Uint8Array() : await request.bytes();
    return { result: (await call.run(input, app, bytes)) ?? null };
  } catch (thrown) {
    const { code, text } = toFailure(thrown);
    return { problem: { code, text: striker.message(text) } };
  }
}

async function answerCall(name: string, request: Request, app: App): Promise<Response> {
  const calls: Record<string, Call> = { GET: QUERIES, POST: { ...ACTIONS, ...UPLOADS } }[request.method] ?? {};
  const call = Object.hasOwn(calls, name) ? calls[name] : undefined;
  if (!call) return refuse(404);
  const answer = await resultOf(call, request, app);
  if (request.method === "POST") app.changed();
  return Response.json(answer, { headers: safeHeaders() });
}

/** A link's token is made from a secret and given only to a holder of the key, so that an `img` or an `a` can use it. */
export function answer(request: Request, site: OwnSite, app: App): Response | Promise<Response> {
  if (isFromElsewhere(request.headers, site.url)) return refuse(403);
  const [, first = "", second = ""] = new URL(request.url).pathname.split("/");
  if (first === "api") return hasKey(request.headers, site.key) ? answerCall(second, request, app) : refuse(401);
  if (request.method !== "GET") return refuse(405);
  return first === "files" ? linkedFile(app.links.find(second)) : screenFile(first || "index.html", site, app);
}
