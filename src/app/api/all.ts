// Every call. A query changes nothing and is a GET. The screens take their types from here.
import { activityActions } from "./activities.ts";
import { historyQueries } from "./history.ts";
import { jobActions, jobQueries } from "./jobs.ts";
import { needsActions, needsQueries } from "./needs.ts";
import { scheduleActions, scheduleQueries } from "./schedules.ts";
import { sheetActions, sheetQueries, sheetUploads } from "./sheets.ts";
import { systemActions, systemQueries } from "./system.ts";
import { taskFileActions, taskFileUploads } from "./task-files.ts";
import { taskActions, taskQueries } from "./tasks.ts";

export const QUERIES = {
  ...systemQueries,
  ...taskQueries,
  ...sheetQueries,
  ...jobQueries,
  ...needsQueries,
  ...historyQueries,
  ...scheduleQueries,
};

export const ACTIONS = {
  ...systemActions,
  ...activityActions,
  ...taskActions,
  ...taskFileActions,
  ...sheetActions,
  ...jobActions,
  ...needsActions,
  ...scheduleActions,
};

export const UPLOADS = { ...taskFileUploads, ...sheetUploads };
