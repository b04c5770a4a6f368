import type { Subcommand } from "./command.ts";

interface Entry {
  summary: string;
  load: () => Promise<{ default: Subcommand }>;
}

/** Each command is loaded only when it is asked for, so that none pays for another's libraries. */
export const CATALOGUE: Record<string, Entry> = {
  // showing and running
  app: { summary: "Open the app: every job on screens, with no terminal", load: () => import("./commands/app.ts") },
  demo: {
    summary: "Take a tour on a built-in expense site, or serve it to practise on",
    load: () => import("./commands/demo.ts"),
  },
  record: { summary: "Show a task once in a browser, and save it as a trace", load: () => import("./commands/record.ts") },
  import: {
    summary: "Make a trace of an rrweb, Chrome Recorder or Selenium IDE recording",
    load: () => import("./commands/import.ts"),
  },
  run: { summary: "Run a trace or a skill: a dry run unless --execute is given", load: () => import("./commands/run.ts") },
  login: { summary: "Sign in to a site by hand once, for later runs", load: () => import("./commands/login.ts") },
  // tables
  extract: { summary: "Read every row of a page's table or list", load: () => import("./commands/extract.ts") },
  export: { summary: "Save a table artifact as .xlsx, .csv or .json", load: () => import("./commands/export.ts") },
  // skills and agents
  ask: { summary: "Do a task that is given in words", load: () => import("./commands/ask.ts") },
  generate: { summary: "Make a skill of a trace, for SGrobot or a coding agent", load: () => import("./commands/generate.ts") },
  mcp: { summary: "Serve the skills to an MCP client", load: () => import("./commands/mcp.ts") },
  acceptance: { summary: "Run ask against a local site, and score it", load: () => import("./commands/acceptance.ts") },
  resolve: { summary: "Say which skill and start page an instruction leads to", load: () => import("./commands/resolve.ts") },
  skills: { summary: "List, show or check skills", load: () => import("./commands/skills.ts") },
  diagnose: { summary: "Explain a model provider's error, from OpenCode's output", load: () => import("./commands/diagnose.ts") },
  // housekeeping
  runs: { summary: "List past runs, show one's report, or settle a row in doubt", load: () => import("./commands/runs.ts") },
  doctor: { summary: "Say what this machine has and lacks, and how to get it", load: () => import("./commands/doctor.ts") },
  schema: { summary: "Print the JSON Schema of a trace or a scenario, for editors", load: () => import("./commands/schema.ts") },
  completions: { summary: "Print a shell's completion script", load: () => import("./commands/completions.ts") },
};
