// Whether a button or a link in a row shows one of the record's values, or offers something to do with the record.
import { WORDS } from "../lexicon/languages.ts";
import { anyOf } from "../lexicon/regex.ts";

/** A longer text that begins with "Update" is a title. */
const MAX_ACTION_LENGTH = 12;
/** A Chinese character says about as much as three letters do. */
const MAX_ACTION_IDEOGRAPHS = 4;
const ACTION_WORDS = anyOf(WORDS.writeButton, WORDS.openerButton, WORDS.readButton);
/** A row's one link may change with its state, as from "Approve" to "View". More wordings than this are events in a log. */
const MAX_STATES = 2;

export const beginsAsAction = (label: string): boolean => label.length <= MAX_ACTION_LENGTH && ACTION_WORDS.test(label);

const isShort = (label: string): boolean =>
  label.length <= MAX_ACTION_LENGTH && (label.match(/\p{sc=Han}/gu)?.length ?? 0) <= MAX_ACTION_IDEOGRAPHS;

function isActionName(label: string): boolean {
  // Ant Design sets a space between the two characters of a button's name.
  const name = label.replace(/^(\p{sc=Han}) (\p{sc=Han})$/u, "$1$2");
  return isShort(name) && !/\d\d/.test(name) && (ACTION_WORDS.test(name) || WORDS.minorButton.test(name));
}

/** Values differ from record to record, and actions recur. */
const mostlyDiffer = (texts: readonly string[]): boolean => new Set(texts).size > Math.max(1, texts.length / 2);

export interface CellButton {
  label: string;
  /** Nothing is read before it in its cell. */
  isFirst: boolean;
  /** Its cell has words outside of buttons. */
  isBesideWords: boolean;
}

/** Those of one column's buttons that show values. */
export function valueButtons<Button extends CellButton>(buttons: readonly Button[]): Set<Button> {
  const worded = buttons.filter(({ label }) => /[\p{L}\p{N}]/u.test(label) && !isActionName(label));
  const labels = worded.map(({ label }) => label);
  const differ = mostlyDiffer(labels);
  const isOneToggle = labels.length > 1 && new Set(labels).size === 1 && worded.every(({ isBesideWords }) => isBesideWords);
  return new Set(worded.filter(({ label, isFirst }) => differ || /\d/.test(label) || (isFirst && !isOneToggle)));
}

/** A cell that shows something, in a column that has no header or one such as "Actions". */
export interface ControlCell {
  text: string;
  /** The words of each thing in it that can be pressed. */
  labels: string[];
  /** Its text is the names of its icons. */
  isIcons: boolean;
  /** It has a link to another page. */
  hasAddress: boolean;
}

/** `likely-controls` are known by their header and their shortness, and by none of their words. */
export type ColumnContent = "data" | "controls" | "likely-controls";

function contentWithoutHeader(cells: readonly ControlCell[], rowCount: number): ColumnContent {
  const isUniform = new Set(cells.map(({ text }) => text)).size < 2;
  const canBePressed = cells.every(({ labels }) => labels.length > 0);
  // An icon that only some rows have is a flag.
  if (cells.every(({ isIcons }) => isIcons))
    return canBePressed || (isUniform && cells.length === rowCount) ? "controls" : "data";
  if (!canBePressed) return "data";
  const areActions = cells.every(({ labels }) => labels.length > 1 && labels.every(isActionName));
  // A single link cannot show that all say the same.
  return areActions || (isUniform && cells.length > 1) ? "controls" : "data";
}

/** Whether a cell says something outside of its controls. A link that is switched off may be left as bare words. */
function hasOwnWords({ text, labels }: ControlCell): boolean {
  const rest = labels.reduce((words, label) => words.replace(label, ""), text);
  return rest.split(/[|\n]|\s{2}/).some((words) => /\p{L}/u.test(words) && !isActionName(words.trim()));
}

function contentUnderActions(cells: readonly ControlCell[]): ColumnContent {
  const worded = cells.filter(({ isIcons }) => !isIcons);
  if (worded.some(({ labels }) => labels.length === 0)) return "data";
  const texts = worded.map(({ text }) => text);
  const wordings = new Set(texts).size;
  const areLoneLinks = worded.every(({ labels, hasAddress }) => labels.length === 1 && hasAddress);
  if (areLoneLinks && wordings > MAX_STATES) return "data";
  if (wordings > 1 && worded.every(hasOwnWords)) return "data";
  const isSame = texts.length > 1 && wordings === 1;
  if (isSame || worded.every(({ labels }) => labels.some(isActionName))) return "controls";
  const isPhrase = ({ text, labels }: ControlCell): boolean =>
    /\d\d/.test(text) || (labels.length === 1 ? !isShort(text) : !labels.every(isShort));
  const tellsOfRecords = worded.some((cell) => isPhrase(cell) && !cell.labels.some(isActionName));
  return tellsOfRecords || (areLoneLinks && wordings > 1) ? "data" : "likely-controls";
}

/** Only such a column can be left out for holding buttons. */
export const mayHoldControls = (header: string): boolean => !header || WORDS.actionsHeader.test(header.replaceAll(" ", ""));

/** What such a column holds, by those of its `rowCount` cells that show something. */
export const columnContent = (header: string, cells: readonly ControlCell[], rowCount: number): ColumnContent =>
  header ? contentUnderActions(cells) : contentWithoutHeader(cells, rowCount);

/** Whether each cell is one link that leads to something to read, such as "View" or "PDF". */
export const leadToRecords = (cells: readonly ControlCell[]): boolean =>
  cells.length > 0 &&
  cells.every(({ text, labels, hasAddress }) => hasAddress && labels.length === 1 && !WORDS.writeButton.test(text));
