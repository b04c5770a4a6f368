import * as v from "valibot";
import { version } from "../../../package.json";
import { findBrowser } from "../../browser/find-browser.ts";
import type { App } from "../app.ts";
import { listFolder } from "../folders.ts";
import { hasKeychain } from "../keychain.ts";
import { choicesSchema } from "../settings.ts";
import { anyText, call } from "./call.ts";

function hasBrowser({ options }: App): boolean {
  try {
    return Boolean(options.cdp ?? findBrowser(options.browser));
  } catch {
    return false;
  }
}

export const systemQueries = {
  /** The screens ask this again and again. */
  status: call({}, (_input, app) => ({
    version: app.version,
    language: app.settings.language,
    isQuitting: app.isQuitting,
    activity: app.activities.current,
    question: app.questions.first,
    running: app.jobs.active().map(({ id, taskName, phase }) => ({ id, taskName, phase })),
  })),

  system: call({}, async (_input, app) => ({
    version,
    hasBrowser: hasBrowser(app),
    hasKeychain: await hasKeychain(),
    isTeam: Boolean(app.options.journal),
    practiceUrl: app.practice.url,
    settings: app.settings.stored,
    troubles: app.troubles,
  })),

  folder: call({ token: v.optional(anyText) }, ({ token }, app) => listFolder(token && app.folder(token), app.folders)),
};

export const systemActions = {
  changeSettings: call(v.partial(choicesSchema).entries, (changes, app) => app.settings.change(changes)),

  startPractice: call({}, (_input, app) => app.practice.start()),

  answer: call({ id: anyText, answer: v.optional(anyText), remembers: v.boolean() }, ({ id, answer, remembers }, app) =>
    app.questions.answer(id, answer, remembers),
  ),

  // The answer has to leave before the server stops.
  quit: call({}, (_input, app) => void setTimeout(() => app.quit(), 50)),
};
