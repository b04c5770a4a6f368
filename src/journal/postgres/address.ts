import { badInput } from "../../core/failure.ts";
import { say } from "../../core/message.ts";

/** Where a database is, without its user or password. It is all that a message or a file may hold of an address. */
export function databasePlace(address: string): string {
  const url = /^postgres(ql)?:\/\//.test(address) ? URL.parse(address) : null;
  // A `/`, `?` or `#` in a password ends the host early, and what is left of the password would pass for the database's name.
  const isCutShort = url && !url.username && address.includes("@");
  const afterHost = url ? url.pathname + url.hash + (url.password && url.search) : "";
  if (url && !isCutShort && !afterHost.includes("@")) return url.host + url.pathname;
  throw badInput(
    "bad-setting",
    say(
      "The journal's address should look like postgres://USER@HOST:5432/DATABASE, with a colon and the password after USER. In a password, write / ? # @ and % as %2F %3F %23 %40 and %25.",
      "日志地址应形如 postgres://USER@HOST:5432/DATABASE，在 USER 之后写冒号和密码。密码中的 / ? # @ % 须写成 %2F %3F %23 %40 %25。",
    ),
  );
}
