// Where the toolbar stands, so that it is not over what the person is using.

export interface Size {
  width: number;
  height: number;
}

export interface ScreenArea extends Size {
  x: number;
  y: number;
}

/** As shares of the room that is left beside and above the toolbar. */
export interface Place {
  across: number;
  down: number;
}

export const HOME: Place = { across: 0.5, down: 1 };
/** The foot first: an app's menus and messages are at the top. */
const PLACES: Place[] = [1, 0].flatMap((down) => [0.5, 1, 0].map((across) => ({ across, down })));
const MARGIN = 12;
/** A toolbar that hops about for a small gain is in the way too. */
const LEAST_GAIN = 2;

const roomIn = (view: Size, size: Size): Size => ({
  width: Math.max(1, view.width - size.width - 2 * MARGIN),
  height: Math.max(1, view.height - size.height - 2 * MARGIN),
});

export function areaAt({ across, down }: Place, size: Size, view: Size): ScreenArea {
  const room = roomIn(view, size);
  return { x: MARGIN + across * room.width, y: MARGIN + down * room.height, width: size.width, height: size.height };
}

/** The nearest place that keeps the whole toolbar in view. */
export function placeInView(area: ScreenArea, view: Size): Place {
  const room = roomIn(view, area);
  const share = (offset: number, whole: number): number => Math.min(1, Math.max(0, (offset - MARGIN) / whole));
  return { across: share(area.x, room.width), down: share(area.y, room.height) };
}

/** `costAt` says how much the toolbar would hide in a place. It is slow, and is not asked about other places without need. */
export function choosePlace(current: Place, costAt: (place: Place) => number): Place {
  const cost = costAt(current);
  let best = { place: current, cost: cost / LEAST_GAIN };
  for (const place of PLACES) {
    if (best.cost === 0) break;
    const other = costAt(place);
    if (other < best.cost) best = { place, cost: other };
  }
  return best.place;
}
