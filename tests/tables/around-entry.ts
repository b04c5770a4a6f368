import * as around from "../../src/page/grid/around.ts";

Object.assign(window, { around });
