export type Language = "en" | "zh";

/** Words for a person, in both languages. The edge picks one when it prints. */
export type Message = Record<Language, string>;

export const say = (en: string, zh: string): Message => ({ en, zh });

/** Text that needs no translation: a path, a page's own words, a library's error. */
export const verbatim = (text: string): Message => ({ en: text, zh: text });

export const joinMessages = (messages: readonly Message[], separator = " "): Message =>
  say(messages.map((message) => message.en).join(separator), messages.map((message) => message.zh).join(separator));

/** The language of a locale name such as `zh_CN.UTF-8`. */
export const languageOf = (locale: string): Language => (/^zh/i.test(locale) ? "zh" : "en");
