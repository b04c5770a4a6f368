import { badInput } from "../../core/failure.ts";
import { say } from "../../core/message.ts";

/** Where a database is, without its user or password. It is all that a message or a file may hold of an address. */
export function placeOf(address: string): string {
  const url = /^postgres(ql)?:\/\//.test(address) ? URL.parse(address) : null;
  // A `/`, `?` or `#` in a password ends the host early, and what is left of the password would pass for the database's name.
  const isCutShort = url && !url.username && address.includes("@");
  if (url && !isCutShort && !(url.pathname + url.hash).includes("@")) return url.host + url.pathname;
  throw badInput(
    "bad-setting",
    say(
      "The journal's address should look like postgres://USER:PASSWORD@HOST:5432/DATABASE. In a password, write / ? # and % as %2F %3F %23 and %25.",
      "日志地址应形如 postgres://USER:PASSWORD@HOST:5432/DATABASE。密码中的 / ? # % 须写成 %2F %3F %23 %25。",
    ),
  );
}
