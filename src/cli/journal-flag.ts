import type { Flags } from "./command.ts";

/** It has no `check`, whose error would repeat the text with its password. The journal checks the address. */
export const JOURNAL_FLAG = {
  journal: {
    type: "string",
    hint: "URL",
    setting: true,
    description: "Keep the journal in the team's PostgreSQL (postgres://…)",
  },
} as const satisfies Flags;
