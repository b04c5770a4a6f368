// The forms in tests/tasks/record/pages: shown once, then replayed with other values.
import { join } from "node:path";
import { inSharedBrowser } from "./chromium.ts";
import { demonstrate } from "./person.ts";
import { EXECUTE } from "./tasks.ts";
import { libraryFile, ROOT, scratch, serve } from "./world.ts";

/** Records `act`, which must end by saving. `saved` lists what the server got, and `recorded` is each parameter's value. */
export async function showForm(name, act) {
  const world = scratch();
  const saved = [];
  const origin = serve(async (request) => {
    if (request.method === "POST") return Response.json({ code: 0, count: saved.push(await request.json()) });
    const file = Bun.file(join(ROOT, "tests/tasks/record/pages", new URL(request.url).pathname));
    return libraryFile(request) ?? ((await file.exists()) ? new Response(file) : new Response(null, { status: 404 }));
  });
  const trace = await demonstrate(world, `${origin}/${name}.html`, async (person, page) => {
    await act(person, page, world);
    await page.locator(".toast").waitFor();
  });
  const recorded = Object.fromEntries(Object.entries(trace.params ?? {}).map(([param, { recorded }]) => [param, recorded]));
  function replay(values, options = {}) {
    const sets = Object.entries(values).flatMap(([param, value]) => ["--set", `${param}=${value}`]);
    return inSharedBrowser(world, ["run", "trace.json", ...EXECUTE, "--timeout", "15", "--json", ...sets], options);
  }
  return { world, trace, saved, recorded, replay };
}

export const shownText = (page, text) => page.getByText(text, { exact: true }).filter({ visible: true }).last();

/** Presses on `thing`, moves by `dx` and `dy`, and lets go. */
export async function drag(page, thing, dx, dy = 0) {
  await thing.hover();
  const { x, y, width, height } = await thing.boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + dx, y + height / 2 + dy, { steps: 6 });
  await page.mouse.up();
}
