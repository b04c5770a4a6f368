import * as v from "valibot";
import { type Message, say } from "../message.ts";
import { isHttpUrl } from "../url.ts";
import type { Skill } from "./skill.ts";

const metadataSchema = v.object({
  bootstrap_url: v.pipe(v.string(), v.trim(), v.check(isHttpUrl)),
  expected_domain: v.optional(v.pipe(v.string(), v.trim())),
});

export type Bootstrap = { url: string; domain: string | null } | { flaw: Message };

/** Where a tool's `[tools.metadata]` says that the browser starts. */
export function bootstrapOf({ name, metadata }: Skill["tools"][number]): Bootstrap {
  const result = v.safeParse(metadataSchema, metadata);
  if (result.success) return { url: result.output.bootstrap_url, domain: result.output.expected_domain || null };
  if (result.issues[0].path?.[0].key === "expected_domain")
    return { flaw: say(`the expected_domain of its tool ${name} is not text`, `其工具 ${name} 的 expected_domain 不是文本`) };
  return {
    flaw: say(
      `its tool ${name} has no absolute http(s) bootstrap_url in [tools.metadata]`,
      `其工具 ${name} 的 [tools.metadata] 中没有完整的 http(s) bootstrap_url`,
    ),
  };
}
