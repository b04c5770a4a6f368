// Which requests the app answers. It can write in the user's name, so only its own window may use it.
import { timingSafeEqual } from "node:crypto";
import { sha256 } from "../../files/digest.ts";
import { KEY_HEADER } from "../protocol.ts";

/** Another site's name can be pointed at loopback, and its pages can send requests here. */
export function isFromElsewhere(headers: Headers, own: URL): boolean {
  return headers.get("host") !== own.host || (headers.get("origin") ?? own.origin) !== own.origin;
}

/** In a header, since cookies are shared by all ports of a host. */
export const hasKey = (headers: Headers, key: string): boolean =>
  timingSafeEqual(Buffer.from(sha256(headers.get(KEY_HEADER) ?? "")), Buffer.from(sha256(key)));

const NOTHING_ELSE = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

export const SCREENS_POLICY = `${NOTHING_ELSE}; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'`;

/** A report has text from pages in it. The sandbox gives it an origin of its own, away from the key. */
export const REPORT_POLICY = `${NOTHING_ELSE}; sandbox allow-scripts; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'`;

export const safeHeaders = (policy = NOTHING_ELSE): Record<string, string> => ({
  "content-security-policy": policy,
  "cache-control": "no-store",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
});
