import { act, type InputOf, type ResultOf } from "../api.ts";

export type ShownTask = ResultOf<"task">;

/** The revision keeps an edit from landing on a task that has changed since it was shown. */
export const edit = ({ id, revision }: ShownTask, change: InputOf<"edit">["edit"]): Promise<unknown> =>
  act("edit", { id, revision, edit: change });

export const pick = ({ id, revision }: ShownTask, kind: InputOf<"pick">["kind"], path: string): Promise<unknown> =>
  act("pick", { task: id, revision, kind, path });
