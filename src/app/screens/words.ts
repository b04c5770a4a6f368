import { signal } from "@preact/signals";
import { type Language, languageOf, type Message } from "../../core/message.ts";
import { appWording } from "../remedies.ts";

export const language = signal<Language>(languageOf(document.documentElement.lang));

/** Both languages stand where the words are used. A component that calls it is drawn again when the language changes. */
export const t = (en: string, zh: string): string => (language.value === "zh" ? zh : en);

export const words = (message: Message): string => appWording(message, language.value);

/** Names from a page or a sheet may end in a full stop of their own. */
export const quoted = (names: readonly string[]): string => names.map((name) => `“${name}”`).join(t(", ", "、"));

const locale = (): string => t("en-GB", "zh-CN");

export const figure = (count: number): string => count.toLocaleString(locale());

export const rowsText = (count: number): string => t(`${figure(count)} ${count === 1 ? "row" : "rows"}`, `${figure(count)} 行`);

export function timeText(at: string | number): string {
  const time = new Date(at);
  const year = time.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return time.toLocaleString(locale(), {
    year,
    month: "short",
    day: "numeric",
    weekday: "short",
    hour: "2-digit",
    minute: "2-digit",
  });
}

export function timeLeftText(ms: number): string {
  const minutes = Math.round(ms / 60_000);
  const hours = Math.floor(minutes / 60);
  if (minutes < 1) return t("less than a minute left", "还需不到 1 分钟");
  if (hours < 1) return t(`about ${minutes} min left`, `还需约 ${minutes} 分钟`);
  return t(`about ${hours} h ${minutes % 60} min left`, `还需约 ${hours} 小时 ${minutes % 60} 分钟`);
}
