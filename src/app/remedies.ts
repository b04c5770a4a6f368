// The remedies in the app's own terms. Those that the screens can do with one press are buttons too: see `screens/parts/problem.tsx`.
import { type Message, say, type Wording } from "../core/message.ts";
import type { RemedyKind } from "../core/remedy.ts";

const LONGER_WAIT = say("If the site is slow, allow more time under Settings.", "如果网站较慢，请在“设置”中延长等待时间。");
const SETTLE = say("Look it up on the site, then answer under “Needs you”.", "请到系统中核实，然后在“待处理”中确认。");
const PICK_AGAIN = say("Or open the task and pick that step's element again.", "或打开任务，为该步骤重新选取元素。");
const SIGN_IN = say("Sign in to the site, then run it again.", "请先登录该网站，再重新运行。");
const MATCH_COLUMN = say("Or choose the column that holds it.", "或选择包含它的列。");

/** The others belong to the command line, or to agents. */
const REMEDIES: Partial<Record<RemedyKind, Message>> = {
  "bind-row": say("Recording the task in place of importing it avoids that.", "改为直接录制该任务可避免此问题。"),
  "check-risks": say("Check each step's mark: reads or writes.", "请核对每一步的标记：读取还是写入。"),
  "choose-sheet": say("Choose one above.", "请在上方选择一个。"),
  "delete-step": say("Or delete the step, if the task is right without it.", "如果任务不需要这一步，也可以删除它。"),
  "empty-sheet": say("The empty sheet has the right headers.", "空白表格中带有正确的表头。"),
  "finish-and-settle": say(
    "Finish it on the site, or undo it there, then answer under “Needs you”.",
    "请在系统中手动完成或撤销，然后在“待处理”中确认。",
  ),
  "give-secret": say("Run it by hand once, and let the password be remembered.", "请手动运行一次，并选择记住密码。"),
  "give-start-url": say("Give the start page's address, and import it again.", "请填写起始页的地址，然后重新导入。"),
  "join-job": say("If they must not be sent again, take them out of the sheet.", "如果不应再次发送，请从表格中删除这些行。"),
  "keep-partial": say("Narrow the list until all of it shows.", "请缩小查询范围，使列表能全部显示。"),
  "list-doubts": say("See “Needs you”.", "请查看“待处理”。"),
  "longer-timeout": LONGER_WAIT,
  "map-column": MATCH_COLUMN,
  "mark-write": say(
    "If it does change data, open the task and mark that step as a write.",
    "若它确实会修改数据，请打开任务，将该步骤标为写入。",
  ),
  "name-key": say("Open the task, and choose what tells its rows apart.", "请打开任务，选择用于区分各行的内容。"),
  "name-table": say(
    "Record a task, and use Extract table on the one that you mean.",
    "请录制一个任务，并用“提取表格”选中所需的表格。",
  ),
  "narrow-element": PICK_AGAIN,
  "one-value-for-all": say("Or give all rows the same value.", "或为所有行指定同一个值。"),
  "record-instead": say("Or record the task.", "或直接录制该任务。"),
  "same-key": say(
    "Choose the earlier key again. For a fresh start, make a copy of the task.",
    "请改回原来的标识。如需从头开始，请复制该任务。",
  ),
  settle: SETTLE,
  "sign-in": SIGN_IN,
  "sign-in-before-runs": say("A run opens a window for it when the site asks.", "网站要求登录时，会打开窗口由你登录。"),
  "wait-if-slow": LONGER_WAIT,
};

export const appWording: Wording = (message, language) => {
  const remedies = new Set((message.remedies ?? []).flatMap(({ kind }) => REMEDIES[kind]?.[language] ?? []));
  return [message[language], ...remedies].filter(Boolean).join(language === "zh" ? "" : " ");
};
