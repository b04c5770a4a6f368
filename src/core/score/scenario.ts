import * as v from "valibot";
import { badInput } from "../failure.ts";
import { say } from "../message.ts";
import { parseToml } from "../toml.ts";
import { filledText } from "../trace/element-schema.ts";
import { pattern } from "../trace/schema.ts";
import { validate } from "../validate.ts";

const SCENARIO_VERSION = 1;

const count = v.pipe(v.number(), v.integer("a whole number"), v.minValue(0));
const about = <Schema extends v.GenericSchema>(schema: Schema, description: string) => v.pipe(schema, v.description(description));

const tableSchema = v.strictObject({
  subject: about(v.optional(filledText), 'Names the dimension: "hotlist" gives "hotlist data correctness".'),
  sheet_name: v.optional(filledText),
  columns: v.optional(v.array(v.string())),
  min_rows: v.optional(count),
  rows: about(
    v.optional(v.array(v.array(v.union([v.string(), v.number(), v.boolean()])))),
    'Every row, in order. "" is an empty cell.',
  ),
  patterns: about(v.optional(v.record(v.string(), pattern), {}), "By column: what each cell must match, whole."),
});

const weightsSchema = v.strictObject({
  skills: v.optional(count, 30),
  tools: v.optional(count, 25),
  data: v.optional(count, 20),
  export: v.optional(count, 20),
  response: v.optional(count, 5),
});

export const scenarioSchema = v.strictObject({
  version: v.optional(v.literal(SCENARIO_VERSION, `${SCENARIO_VERSION} (a later version needs a newer showonce)`)),
  name: filledText,
  instruction: about(filledText, "What ask is given."),
  skills: about(v.pipe(v.array(filledText), v.minLength(1, "a list of at least one skill")), "The skills to be read, in order."),
  skills_folder: about(v.optional(filledText), "A further folder of skills, relative to this file."),
  forbidden: about(
    v.optional(v.array(filledText), ["shell", "glob_search", "file_read", "docker run"]),
    "Tools, or words in a refused call, that fail the scenario.",
  ),
  threshold: v.optional(count, 85),
  site: about(
    v.optional(v.strictObject({ folder: v.optional(filledText), builtin: v.optional(filledText) })),
    "A folder of pages, relative to this file, or a built-in site. Without either, the run needs a base URL.",
  ),
  table: tableSchema,
  weights: v.optional(weightsSchema, {}),
});

export type Scenario = v.InferOutput<typeof scenarioSchema>;

export function parseScenario(text: string, file: string): Scenario {
  const scenario = validate(scenarioSchema, parseToml(text, file), file, "bad-scenario");
  const total = Object.values(scenario.weights).reduce((sum, weight) => sum + weight);
  if (total < scenario.threshold)
    throw badInput(
      "bad-scenario",
      say(
        `${file}: threshold should be at most ${total}, the sum of the weights.`,
        `${file}：threshold 不应超过各项权重之和 ${total}。`,
      ),
    );
  return scenario;
}
