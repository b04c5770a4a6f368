import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const PACKAGE_FOLDER = /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;
const LICENCE_FILE = /^(licen[sc]e|copying|notice|thirdpartynotices)/i;
const RULE = "=".repeat(100);

const RUNTIME = `Bun ${Bun.version} (MIT)

The executable holds the Bun runtime. Bun links JavaScriptCore and WebKit (LGPL-2) and further libraries statically.
Their licences, and how to link Bun against your own build of WebKit, are in
https://github.com/oven-sh/bun/blob/bun-v${Bun.version}/LICENSE.md
To make showonce with such a Bun, run build.ts in showonce's source with it.`;

/** Some packages, such as pg-types, have their licence's whole text as the last section of their README. */
function licenceInReadme(folder: string): string[] {
  const readme = join(folder, "README.md");
  const section = existsSync(readme) ? /^#+ licen[sc]e\s*$(.*)/ims.exec(readFileSync(readme, "utf8"))?.[1] : undefined;
  return section?.includes("Copyright") ? [section.trim()] : [];
}

function noticeOf(folder: string, sources: readonly string[]): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const own = readdirSync(folder).filter((file) => LICENCE_FILE.test(file));
  const inReadme = own.length === 0 ? licenceInReadme(folder) : [];
  if (own.length + inReadme.length === 0) throw new Error(`${name} is bundled, but has no licence file to pass on.`);
  // A package that bundles others itself, as Playwright does, keeps their licences beside each bundle.
  const beside = sources.map((source) => `${source}.LICENSE`).filter((file) => Bun.file(file).size > 0);
  const texts = [...own.sort().map((file) => join(folder, file)), ...beside].map((file) => readFileSync(file, "utf8").trim());
  return [`${name} ${version} (${license})`, ...inReadme, ...texts].join("\n\n");
}

/** The licences of every package that one of `sources` belongs to. */
export function thirdPartyNotices(sources: readonly string[]): string {
  const packages = Map.groupBy(sources.toSorted(), (source) => PACKAGE_FOLDER.exec(source)?.[0]);
  const notices = [...packages].flatMap(([folder, files]) => (folder ? noticeOf(folder, files) : []));
  return `${["The showonce executable holds this software by others.", RUNTIME, ...notices].join(`\n\n${RULE}\n`)}\n`;
}
