import { type DemoSite, serveDemoSite } from "../demo/site.ts";
import { DEMO_WORDS } from "../demo/words.ts";
import type { Settings } from "./settings.ts";

/** Beside that of `demo --serve`, and below the ports that a system hands out by itself. */
const FIRST_PORT = 8378;

/** The practice site. Once it has been asked for, it runs whenever the app does, so that its tasks do. */
export class Practice {
  #site: DemoSite | undefined;

  constructor(private readonly settings: Settings) {}

  get url(): string | undefined {
    return this.#site?.url;
  }

  resume(): void {
    if (this.settings.stored.practice) this.start();
  }

  start(): string {
    if (this.#site) return this.#site.url;
    const { port, language } = this.settings.stored.practice ?? { port: FIRST_PORT, language: this.settings.language };
    try {
      this.#site = serveDemoSite(DEMO_WORDS[language], port);
    } catch {
      this.#site = serveDemoSite(DEMO_WORDS[language]);
    }
    if (!this.settings.stored.practice)
      this.settings.change({ practice: { port: Number(new URL(this.#site.url).port), language } });
    return this.#site.url;
  }

  async stop(): Promise<void> {
    await this.#site?.[Symbol.asyncDispose]();
  }
}
