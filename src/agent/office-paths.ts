import { realpathSync } from "node:fs";
import { extname, join, relative, resolve } from "node:path";
import { badInput } from "../core/failure.ts";
import { say } from "../core/message.ts";
import type { Skill } from "../core/skill/skill.ts";
import { legalSheetName } from "../core/table/sheet-rules.ts";
import { resourcesOf } from "../store/skills.ts";
import { freeName, nearestExisting } from "../store/write-file.ts";
import { isBelow } from "../store/write-tree.ts";

/** A workbook's absolute path, if it is below `folder` once links are followed. */
export function workbookBelow(folder: string, path: string): string {
  const absolute = resolve(folder, path);
  const existing = nearestExisting(absolute);
  if (!isBelow(realpathSync(folder), join(realpathSync(existing), relative(existing, absolute))))
    throw badInput("outside-folder", say(`${path} is not below the current folder.`, `${path} 不在当前文件夹之内。`));
  if (extname(absolute).toLowerCase() !== ".xlsx")
    throw badInput("bad-output", say(`${path} should end in .xlsx.`, `${path} 应以 .xlsx 结尾。`));
  return absolute;
}

/** A free name after the sheet's, which came from a page: nothing that Windows forbids, and no hidden file. */
export function defaultWorkbook(folder: string, sheetName: string): string {
  const name = legalSheetName(sheetName)
    .replace(/[<>"|]|^[. ]/g, "_")
    .replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, "$1_");
  return freeName(join(folder, `${name}.xlsx`));
}

/** An asset of a skill that takes tables, else a workbook below `folder`. */
export function templateAt(path: string, folder: string, skills: readonly Skill[]): string {
  const named = (skill: Skill): string | undefined =>
    resourcesOf(skill).find((name) => path === name || path.endsWith(`${skill.name}/${name}`));
  const assets = skills
    .filter((skill) => skill.takesTable)
    .flatMap((skill) => [named(skill) ?? []].flat().map((name) => join(skill.folder, name)));
  return assets[0] ?? workbookBelow(folder, path);
}
