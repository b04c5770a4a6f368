import type { Emit, Mode } from "../core/events.ts";
import type { Language, Wording } from "../core/message.ts";
import type { Person } from "./person.ts";

export const DEFAULT_TIMEOUT_MS = 30_000;
export const MAX_WORKERS = 16;

/** The only folders that a run's steps may take files from, and put them in. */
export interface RunFolders {
  uploads?: string;
  downloads: string;
}

/** Passwords that the person has had kept for the site. */
export interface SavedSecrets {
  get(name: string): Promise<string | undefined>;
  /** Called when the site rejects the login, since trying it again would lock the account. */
  forget(): Promise<void>;
}

/** How to reach and treat the site. */
export interface RunSettings {
  browser?: string;
  cdp?: string;
  headed: boolean;
  /** Send no request that the page itself does not. */
  isGentle?: boolean;
  timeoutMs: number;
  baseUrl?: string;
  allowHosts: readonly string[];
  allowQueries: readonly string[];
  trustCert: readonly string[];
  /** Without it, uploads may be any file, and downloads go to the current folder. */
  folders?: RunFolders;
  /** `YYYY-MM-DD`, for words such as `last-week`. */
  today: string;
  /** The `postgres://` address of the team's journal. It may hold a password. Absent for the user's own journal. */
  journal?: string;
}

/** What stays the same for every run of a trace in one request. */
export interface RunContext {
  settings: RunSettings;
  mode: Mode;
  /** The writes were approved beforehand, and need no asking. */
  hasConsent: boolean;
  person?: Person;
  savedSecrets?: SavedSecrets;
  emit: Emit;
  signal?: AbortSignal;
  /** Of the report and the results. English when absent. */
  language?: Language;
  /** Words the messages of the report and the results. Without it, their remedies are left out. */
  wording?: Wording;
}
