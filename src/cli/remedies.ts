import { type Message, say, type Wording } from "../core/message.ts";
import type { RemedyKind } from "../core/remedy.ts";

const REMEDIES: Record<RemedyKind, (subject: string) => Message> = {
  "allow-host": (host) => say(`If that is expected, add --allow-host ${host}`, `如果确属正常，请加上 --allow-host ${host}`),
  "allow-host-or-sign-in": (host) =>
    say(
      `If that is expected, add --allow-host ${host}, or sign in first with: showonce login <url>`,
      `如果确属正常，请加上 --allow-host ${host}，或先登录：showonce login <url>`,
    ),
  "allow-queries": () =>
    say(
      'If a dry run blocks a request that only reads, allow it with --allow-query PATH or add it to "queries".',
      '若试运行拦截了只读请求，可用 --allow-query 路径 放行，或将其加入 "queries"。',
    ),
  "allow-query": (path) => say(`If it only reads, add --allow-query ${path}`, `若只是查询，请加上 --allow-query ${path}`),
  "allow-writes": () =>
    say("To write, the server must be started with --allow-writes.", "如需写入，启动服务时须加上 --allow-writes。"),
  approve: () => say("Add --yes to approve.", "加上 --yes 表示批准。"),
  "attach-browser": () => say("Or attach to a browser with --cdp.", "或用 --cdp 连接浏览器。"),
  "bind-row": () =>
    say('Give the step a "row" or a "selector" that names the record.', '请为该步骤添加 "row" 或能指明记录的 "selector"。'),
  "check-api-key": () => say("Check $SHOWONCE_API_KEY.", "请检查 $SHOWONCE_API_KEY。"),
  "check-base-url": () => say("See --base-url.", "请检查 --base-url。"),
  "check-provider": () => say("Check --provider-url and --model.", "请检查 --provider-url 和 --model。"),
  "check-risks": () => say('Check "risk" on every step.', '请核对每一步的 "risk"。'),
  "check-skills": () => say("Then run: showonce skills check", "然后运行：showonce skills check"),
  "choose-folder": () => say("Start it with --folder DIR.", "请在启动时加上 --folder 目录。"),
  "choose-sheet": () => say("Choose one with --sheet.", "请用 --sheet 指定。"),
  "choose-skill": () =>
    say(
      "See `showonce skills list`, name one with --direct-skill, or let a --model choose.",
      "可用 `showonce skills list` 查看，用 --direct-skill 指定，或用 --model 让模型选择。",
    ),
  "choose-test": () => say("import --test picks another.", "可用 import --test 选择其他的。"),
  "delete-step": () =>
    say("Or delete the step from the file if the task is right without it.", "如果任务不需要这一步，请从文件中删除它。"),
  "empty-sheet": () =>
    say("--data-template writes a sheet with the right headers.", "可用 --data-template 生成带有正确表头的表格。"),
  execute: (writes) => say(`With --execute: ${writes}`, `加上 --execute 将执行：${writes}`),
  "finish-and-settle": (ticket) =>
    say(
      `Finish it in the app, then run: showonce runs settle ${ticket} --as done (or undo it, and use not-done)`,
      `请在系统中手动完成，然后运行：showonce runs settle ${ticket} --as done（或撤销后改用 not-done）`,
    ),
  "give-base-url": () => say("It needs --base-url.", "因此需要 --base-url。"),
  "give-date": (name) =>
    say(`For another, add --set ${name}=last-week or the like.`, `如需其他日期，请加上 --set ${name}=last-week 等。`),
  "give-secret": (variable) => say(`Put it in $${variable}`, `请将其放入环境变量 ${variable}`),
  "give-start-url": () => say("Give one with import --start-url URL.", "请用 import --start-url 网址 指定。"),
  "give-value": (name) => say(`Give it with --set ${name}=VALUE`, `请用 --set ${name}=值 指定`),
  "give-values": () => say("Give it with --set.", "请用 --set 指定。"),
  "ignore-request": (path) =>
    say(
      `If that request never ends, list "${path}" under "background" in the trace.`,
      `若该请求本来就不会结束，请把 "${path}" 列入轨迹的 "background"。`,
    ),
  "choose-job": (job) =>
    say(
      `Add --job ${job} to pass over what was sent there, or --job with a new name to send it again.`,
      `加上 --job ${job} 可跳过已发送的行；若确需再次发送，请用 --job 指定一个新名称。`,
    ),
  "join-job": (job) =>
    say(
      `If this sheet is a copy of that one, stop, and add --job "${job}".`,
      `若本表格是它的副本，请停止，并加上 --job "${job}"。`,
    ),
  "join-without-again": () => say("To work along, leave --again out.", "如要一同处理，请去掉 --again。"),
  "keep-partial": (count) =>
    say(
      `Narrow the list until all of it shows. If these are all its rows, extract takes them with --max-rows ${count}.`,
      `请缩小查询范围，使列表能全部显示。若这些已是全部，可给 extract 加上 --max-rows ${count}。`,
    ),
  "larger-context": () =>
    say(
      "Give the model a larger context: OLLAMA_CONTEXT_LENGTH for Ollama, --ctx-size for llama.cpp.",
      "请加大模型的上下文：Ollama 用 OLLAMA_CONTEXT_LENGTH，llama.cpp 用 --ctx-size。",
    ),
  "limit-rows": () => say("--max-rows takes the first ones.", "可以用 --max-rows 只取前若干行。"),
  "list-doubts": () => say("See: showonce runs settle", "请运行：showonce runs settle"),
  "list-runs": () => say("See: showonce runs list", "请查看：showonce runs list"),
  "longer-timeout": () => say("Try a longer --timeout.", "可以加大 --timeout。"),
  "map-column": (name) => say(`If it has another header, add --map HEADER=${name}`, `若其表头不同，请加上 --map 表头=${name}`),
  "mark-write": () =>
    say('If it sends a change, mark the step "risk": "write".', '若它会提交修改，请将该步骤标为 "risk": "write"。'),
  "more-turns": () => say("--max-turns raises the bound.", "可用 --max-turns 提高上限。"),
  "name-browser": () => say("Or name one with --browser PATH.", "或用 --browser 指定其路径。"),
  "name-journal": () => say("Otherwise give its address with --journal.", "否则请用 --journal 指定其地址。"),
  "name-key": () =>
    say("Name the column that tells one task from the next with --key COLUMN.", "请用 --key 列名 指定用于区分各个任务的列。"),
  "name-table": () => say("--selector can name the one that you mean.", "可以用 --selector 指定。"),
  "narrow-element": () =>
    say('Or give this step a "selector" that only one of them has.', '或给这一步加上只匹配其中一个的 "selector"。'),
  "new-job": () => say("A new task needs its own id or --job.", "若这是新任务，请使用新的 id 或 --job。"),
  "one-value-for-all": (name) =>
    say(`Or give all rows one value with --set ${name}=VALUE.`, `或用 --set ${name}=值 为所有行指定同一个值。`),
  "open-debugging-port": () =>
    say(
      "Start the browser with --remote-debugging-port=9222 and --user-data-dir=FOLDER: Chrome ignores the port on its usual profile. Or turn on chrome://inspect/#remote-debugging.",
      "请用 --remote-debugging-port=9222 和 --user-data-dir=文件夹 启动浏览器：Chrome 在默认配置下会忽略该端口。或在 chrome://inspect/#remote-debugging 中开启远程调试。",
    ),
  "other-browser": () =>
    say("Fix that, or name another browser with --browser PATH.", "请排除该问题，或用 --browser 指定其他浏览器。"),
  "other-home": () => say("Set SHOWONCE_HOME to a folder of your own.", "请将 SHOWONCE_HOME 设为你可以写入的文件夹。"),
  "other-port": () => say("Choose another with --port.", "请用 --port 另选一个。"),
  "other-row-column": () =>
    say('Or set "row" in the trace to a column that no two rows share.', '或将轨迹中的 "row" 改为取值不重复的列。'),
  "record-instead": () => say("Or show the task with showonce record.", "或用 showonce record 重新演示。"),
  "replace-output": () => say("Add --force to replace it.", "加上 --force 可以替换它。"),
  "run-as-it-is": () => say("showonce run takes it as it is.", "可直接用 showonce run 运行。"),
  "run-by-name": () => say("Or use: showonce run SKILL", "或使用：showonce run 技能名"),
  "run-in-browser": () =>
    say("Use showonce run for this trace, or split it there.", "请用 showonce run 运行该轨迹，或在此处拆分。"),
  "same-key": (lines) => {
    if (!lines) return say("Leave --key out, or start a new --job.", "请去掉 --key，或用 --job 另起一个作业。");
    const flags = lines.replace(/^/gm, "--key ").replaceAll("\n", " ");
    return say(`Give ${flags} again, or start a new --job.`, `请同样加上 ${flags}，或用 --job 另起一个作业。`);
  },
  settle: (ticket) =>
    say(
      `Look in the app, then run: showonce runs settle ${ticket} --as done (or not-done)`,
      `请到系统中核实，然后运行：showonce runs settle ${ticket} --as done（或 not-done）`,
    ),
  "sign-in": (origin) => say(`Sign in with: showonce login ${origin}`, `请先运行：showonce login ${origin}`),
  "sign-in-before-runs": () =>
    say("Sign in with showonce login, or when a run asks.", "请用 showonce login 登录，或在运行时按提示登录。"),
  "stop-recording": () => say("Ctrl-C here stops it too.", "也可以在此按 Ctrl-C。"),
  "tool-calling": () =>
    say(
      "Check that the server has tool calls turned on, with a chat template or parser that fits the model.",
      "请确认模型服务已启用工具调用，且对话模板或解析器与模型相符。",
    ),
  "trust-cert": (host) => say(`If you trust it, add --trust-cert ${host}`, `若信任该站点，请加上 --trust-cert ${host}`),
  "use-own-browser": () => say("--cdp attaches to it.", "可用 --cdp 连接该浏览器。"),
  "values-beside-instruction": () => say("Or add --set NAME=VALUE.", "或加上 --set 名称=值。"),
  "wait-if-slow": () => say("If the page was still loading, try a longer --timeout.", "若页面当时仍在加载，可以加大 --timeout。"),
};

/** A message, followed by its remedies as flags and commands. */
export const commandLineWording: Wording = (message, language) => {
  // A stored message may come from a later release, with a remedy that this one does not know.
  const remedies = (message.remedies ?? []).flatMap(({ kind, subject = "" }) => REMEDIES[kind]?.(subject)[language] ?? []);
  // A remedy may end in a command, which the next one must not seem to continue.
  return [message[language], remedies.join("\n")].filter(Boolean).join(language === "zh" ? "" : " ");
};
