import type { JSX } from "preact";

/** Lines on a grid of 24. */
const PATHS = {
  record: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zm0 5.500a2.500 2.500 0 1 0 0 5 2.500 2.500 0 0 0 0-5z",
  table: "M4 5h16v14H4zM4 10h16M4 14.500h16M10 5v14",
  play: "M8 5l11 7-11 7z",
  stop: "M7 7h10v10H7z",
  up: "M12 19V5M6 11l6-6 6 6",
  down: "M12 5v14M6 13l6 6 6-6",
  back: "M14 6l-6 6 6 6",
  more: "M5 12h.5M11.750 12h.5M18.500 12h.5",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  drop: "M12 16V5M7 9l5-5 5 5M5 20h14",
  clock: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM12 8v4l3 2",
  check: "M5 12.500l4.500 4.500L19 7.500",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  folder: "M3 6h6l2 2.500h10V19H3z",
  open: "M14 5h5v5M19 5l-8 8M10 6H5v13h13v-5",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  list: "M8 7h12M8 12h12M8 17h12M4 7h.5M4 12h.5M4 17h.5",
};

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }): JSX.Element => (
  <svg class={`icon ${name}`} viewBox="0 0 24 24" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
