import { randomBytes } from "node:crypto";
import * as v from "valibot";

/** For a job, a sheet or a schedule. It begins with its time, and is the name of a folder or a file. */
export const newId = (): string => `${Date.now()}-${randomBytes(3).toString("hex")}`;

export const idSchema = v.pipe(v.string(), v.regex(/^\d+-[0-9a-f]+$/));
