import { effect } from "@preact/signals";
import { render } from "preact";
import { keepInStep } from "./live.ts";
import { Shell } from "./shell/shell.tsx";
import { t } from "./words.ts";

effect(() => {
  document.documentElement.lang = t("en", "zh-CN");
});
// A file that misses its place would take the place of the app.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());
render(<Shell />, document.body);
void keepInStep();
