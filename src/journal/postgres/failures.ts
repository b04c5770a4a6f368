// What the driver's errors mean for a person. None of them holds the password.
import { DatabaseError } from "pg";
import { Failure, reasonOf } from "../../core/failure.ts";
import { type Message, say } from "../../core/message.ts";
import { errorCodeOf } from "../../files/read-file.ts";

/**
 * Those that pass: a broken connection, a deadlock, a lack of resources, a shutdown, a transaction that stood idle, a lock that
 * was not given, and a server that only reads during a failover. https://www.postgresql.org/docs/current/errcodes-appendix.html
 */
const PASSING = /^(08|40|53|57|25P03|55P03|25006)/;
const BAD_LOGIN = /^28/;
const WRONG_PASSWORD = "28P01";
const NO_SUCH_DATABASE = "3D000";
const NOT_PERMITTED = "42501";

/** Nothing for an error of the network. That a password is missing, the driver finds before the server can. */
function sqlStateOf(thrown: unknown): string | undefined {
  if (thrown instanceof DatabaseError) return thrown.code ?? "";
  return reasonOf(thrown).startsWith("SASL") ? WRONG_PASSWORD : undefined;
}

function adviceFor(code: string): Message {
  if (BAD_LOGIN.test(code)) return say("Check the user and the password in its address.", "请检查地址中的用户名和密码。");
  if (code === NO_SUCH_DATABASE) return say("Check the database's name in its address.", "请检查地址中的数据库名。");
  if (code === NOT_PERMITTED)
    return say(
      "Its user should own the database, or may create schemas in it.",
      "该用户应是数据库的所有者，或有权在其中创建模式。",
    );
  return say("Show this to whoever looks after the database.", "请将此信息告知数据库管理员。");
}

/** `journal-unreachable` may be gone at the next try, and `journal-unwritable` will not. */
export function databaseFailure(thrown: unknown, place: string): Failure {
  if (thrown instanceof Failure) return thrown;
  // Where a name has several addresses, the error that sums up their refusals has no message.
  const reason = reasonOf(thrown) || errorCodeOf(thrown);
  const code = sqlStateOf(thrown);
  if (code === undefined || PASSING.test(code))
    return new Failure(
      "journal-unreachable",
      say(
        `Cannot reach the team's journal at ${place} (${reason}), and nothing is sent without it. Check its address, and that the database is running.`,
        `无法连接位于 ${place} 的团队日志（${reason}），没有日志就不会发送任何写入。请检查地址，并确认数据库正在运行。`,
      ),
    );
  const advice = adviceFor(code);
  return new Failure(
    "journal-unwritable",
    say(
      `Cannot use the team's journal at ${place} (${reason}), and nothing is sent without it. ${advice.en}`,
      `无法使用位于 ${place} 的团队日志（${reason}），没有日志就不会发送任何写入。${advice.zh}`,
    ),
  );
}
