// Runs in an isolated world of each document, for the Playwright driver.
import type { PageApi } from "../../engine/page-api.ts";
import { probeAcrossWorlds } from "../activity/link.ts";
import { createPageApi } from "../api.ts";
import { BRIDGE, type Bridge } from "../bridge.ts";
import { Refs } from "../dom.ts";
import { fetchAhead } from "../list/fetch-ahead.ts";
import { pointInParent } from "../pointer.ts";
import { readStorage, restoreStorage } from "../storage.ts";

function createBridge(): Bridge {
  const refs = new Refs();
  const api: PageApi = {
    ...createPageApi(window, probeAcrossWorlds(window), refs),
    readStorage: () => readStorage(window),
    restoreStorage: (session, local) => restoreStorage(window, session, local),
    fetchAhead,
  };
  return {
    async call(name, args) {
      const values = (JSON.parse(args) as unknown[]).map((value) => value ?? undefined);
      return JSON.stringify(await Reflect.apply(api[name as keyof PageApi], api, values)) ?? "null";
    },
    element: (ref) => refs.get(ref),
    lift(x, y) {
      let point = { x, y };
      let frame: Window = window;
      for (; frame.frameElement; frame = frame.parent) point = pointInParent(frame.frameElement, point);
      return { ...point, isTop: frame === window.top };
    },
  };
}

if (!Object.hasOwn(window, BRIDGE)) Object.defineProperty(window, BRIDGE, { value: createBridge() });
