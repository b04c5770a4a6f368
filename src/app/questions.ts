import { interrupted } from "../core/failure.ts";
import type { Message } from "../core/message.ts";
import type { Person } from "../tasks/person.ts";
import type { App } from "./app.ts";
import { saveSecret } from "./keychain.ts";

export interface Question {
  id: string;
  origin: string;
  /** The name of the secret that is asked for. */
  secret?: string;
  text?: Message;
}

interface OpenQuestion extends Question {
  /** Nothing stops the work that has asked. */
  settle(answer: string | undefined): void;
}

/** What a run needs to be told before it can go on. Whichever screen is open asks it. */
export class Questions {
  readonly #open = new Map<string, OpenQuestion>();

  constructor(private readonly app: App) {}

  get first(): Question | undefined {
    const [question] = this.#open.values();
    return question && { id: question.id, origin: question.origin, secret: question.secret, text: question.text };
  }

  /** A person who answers on the screen, and approves no write. */
  personFor(origin: string, stopper: AbortController): Person {
    const refuse = (): Promise<boolean> => Promise.resolve(false);
    return {
      approveWrite: refuse,
      approveBatch: refuse,
      giveSecret: (secret) => this.#ask({ origin, secret }, stopper),
      answer: (text) => this.#ask({ origin, text }, stopper),
    };
  }

  /** An empty password makes the run open a window, where the person signs in by hand. */
  async answer(id: string, answer: string | undefined, remembers: boolean): Promise<void> {
    const question = this.#open.get(id);
    if (question?.secret && answer && remembers) await saveSecret(question.origin, question.secret, answer);
    question?.settle(answer);
  }

  async #ask(question: Omit<Question, "id">, stopper: AbortController): Promise<string> {
    const id = crypto.randomUUID();
    const { promise, resolve } = Promise.withResolvers<string | undefined>();
    stopper.signal.addEventListener("abort", () => resolve(undefined));
    this.#open.set(id, { ...question, id, settle: resolve });
    this.app.changed();
    const answer = stopper.signal.aborted ? undefined : await promise;
    this.#open.delete(id);
    this.app.changed();
    if (answer !== undefined) return answer;
    stopper.abort();
    throw interrupted();
  }
}
