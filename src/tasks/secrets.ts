import { EXIT, Failure } from "../core/failure.ts";
import { say } from "../core/message.ts";
import { remedy } from "../core/remedy.ts";
import { secretVariable } from "../core/trace/values.ts";
import { striker } from "../files/secrets.ts";
import type { RunContext } from "./context.ts";

/** Gives a task its secrets. Each is made known to the striker before any page has it. */
export class Secrets {
  readonly #known = new Map<string, string>();

  constructor(private readonly context: Pick<RunContext, "person" | "savedSecrets">) {
    // With a saved login no secret is typed, and a page may show one all the same.
    for (const [name, value = ""] of Object.entries(process.env)) if (name.startsWith(secretVariable(""))) striker.learn(value);
  }

  async get(name: string): Promise<string> {
    const variable = secretVariable(name);
    const { person, savedSecrets } = this.context;
    const value =
      this.#known.get(name) || process.env[variable] || (await savedSecrets?.get(name)) || (await person?.giveSecret(name));
    if (!value)
      throw new Failure(
        "secret-missing",
        say(`The secret ${name} is needed.`, `需要密钥 ${name}。`, remedy("give-secret", variable)),
        EXIT.needsLogin,
      );
    striker.learn(value);
    this.#known.set(name, value);
    return value;
  }
}
