import type { Command } from "./cli/command.ts";

interface Entry {
  summary: string;
  load: () => Promise<{ default: Command }>;
}

/** Each command is loaded only when it is asked for, so that none pays for another's libraries. */
export const CATALOGUE: Record<string, Entry> = {
  // showing and running
  run: { summary: "Run a trace or a skill: a dry run unless --execute is given", load: () => import("./run.ts") },
  login: { summary: "Sign in to a site by hand once, for later runs", load: () => import("./login.ts") },
  // tables
  export: { summary: "Save a table artifact as .xlsx, .csv or .json", load: () => import("./export.ts") },
  // skills and agents
  resolve: { summary: "Say which skill and start page an instruction leads to", load: () => import("./resolve.ts") },
  skills: { summary: "List, show or check skills", load: () => import("./skills.ts") },
  diagnose: { summary: "Explain a model provider's error, from OpenCode's output", load: () => import("./diagnose.ts") },
  // housekeeping
};
