import { createHmac, randomBytes } from "node:crypto";

export interface Link {
  kind: "picture" | "report" | "download";
  path: string;
}

/** Stands between the screens and the disk. A request never holds a path, only a token that the app has given out for one. */
export class Handles<Thing> {
  readonly #secret = randomBytes(32);
  readonly #things = new Map<string, Thing>();

  /** The same thing always gets the same token. */
  tokenOf(thing: Thing): string {
    const token = createHmac("sha256", this.#secret).update(JSON.stringify(thing)).digest("hex").slice(0, 32);
    this.#things.set(token, thing);
    return token;
  }

  find(token: string): Thing | undefined {
    return this.#things.get(token);
  }
}
