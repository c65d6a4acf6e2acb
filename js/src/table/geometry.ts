// Where things lie, in table units. A card is 100 wide, and a layout's scale turns units to pixels.

import type { Shape } from "../protocol/payloads";
import { clamp } from "../ui/dom";
import {
  type Arrange,
  type Arrangement,
  CARD_HEIGHT,
  CARD_WIDTH,
  INDEX_SIZE,
  inRows,
  type Point,
  RESERVE_PITCH,
  sideBySide,
  underFoundations,
  upright,
} from "./arrangements";
import { isTableau } from "./piles";

export { CARD_HEIGHT, CARD_WIDTH, type Point };

const FOOT = 10;
/** The least of a covered card, in pixels, in which its index can still be read. */
const SLIVER_PIXELS = 12;
/** Small cards fan this far where there is room, and get an index to match. */
const ROOMY_PIXELS = 16;
/** Room is kept for a run of 13 cards, a little squeezed. */
const USUAL_FAN = 12 * 22;
const COMPACT_SCALE = 0.72;
const COMPACT_PIXELS = 290;

export interface Spot extends Point {
  /** The height left showing, if the card's own index does not suit it. */
  sliver?: number;
  /** It casts no shadow: those of a squared pile would add up to a black edge. */
  flat?: boolean;
  /** None of it shows, so the browser need not paint it. */
  covered?: boolean;
}

/** A size in pixels. */
export interface Room {
  width: number;
  height: number;
}

export interface Needs {
  leftHanded?: boolean;
  /** The number of cards in the longest tableau pile. */
  longest?: number;
  /** Makes the table compact, with room for piles of this many cards. */
  rows?: number;
}

export interface Layout extends Arrangement {
  height: number;
  /** Pixels to a unit. */
  scale: number;
  /** The lowest that a card's top edge may go. */
  floor: number;
  /** Piles whose caption has room for a count, but not for a name. */
  unnamed: string[];
}

// Text does not shrink with the cards, so small cards need more units for it.
const captionAt = (scale: number) => Math.max(30, 22 / scale);

/** The least height in which an arrangement is pleasant to play. */
function heightOf({ slots, reserveColumns }: Arrangement, shape: Shape, rows?: number): number {
  const fan = rows ? (rows - 1) * INDEX_SIZE : USUAL_FAN;
  const reserve = shape.openReserve ? (Math.min(20, shape.reserve / reserveColumns) - 1) * 20 : 0;
  const tops = Object.values(slots).map(({ y }) => y);
  return Math.max(...tops, slots.T1.y + fan, slots.R.y + reserve) + CARD_HEIGHT + FOOT;
}

/** The arrangement that gives the largest cards, and its scale. */
function bestFit(shape: Shape, room: Room, rows?: number, limit = 2): [Arrange, number] {
  const scaleOf = (arrange: Arrange) => {
    let scale = 1;
    // The captions' height depends on the scale, so it takes a few rounds to settle.
    for (let round = 0; round < 6; round++) {
      const tight = arrange(shape, captionAt(scale), 0);
      const most = Math.min(room.width / tight.width, room.height / heightOf(tight, shape, rows));
      scale = clamp(most, 0.1, limit);
    }
    return scale;
  };
  // The others must be clearly better, or opening a panel would move every pile.
  const worth = ([arrange, scale]: [Arrange, number]) =>
    arrange === sideBySide && scale > 0.5 ? 1.05 * scale : scale;
  // In these, an open reserve would start too low to fan out.
  const tall = shape.decks > 1 ? [upright, underFoundations] : [upright];
  return [sideBySide, inRows, ...(rows || shape.openReserve ? [] : tall)]
    .map((arrange): [Arrange, number] => [arrange, scaleOf(arrange)])
    .reduce((best, each) => (worth(each) > worth(best) ? each : best));
}

/** The height in pixels of a compact table with room for piles of `rows` cards. */
export function compactHeight(shape: Shape, width: number, rows: number): number {
  const [arrange, scale] = bestFit(shape, { width, height: COMPACT_PIXELS }, rows, COMPACT_SCALE);
  return Math.ceil(scale * heightOf(arrange(shape, captionAt(scale), 0), shape, rows));
}

/** The layout that fills the room with the largest cards. */
export function chooseLayout(shape: Shape, room: Room, needs: Needs = {}): Layout {
  const [arrange, largest] = bestFit(shape, room, needs.rows);
  // The cards give way to a very long pile, within reason, so that all of it can be read.
  const above = arrange(shape, captionAt(0.7 * largest), 0).slots.T1.y + CARD_HEIGHT + FOOT;
  const readable = (room.height - ((needs.longest ?? 1) - 1) * SLIVER_PIXELS) / above;
  // Below this, a smaller card shows less of its index however much room there is.
  const least = Math.max(0.7 * largest, Math.min(largest, SLIVER_PIXELS / INDEX_SIZE));
  const scale = clamp(readable, least, largest);
  const [width, height, caption] = [room.width / scale, room.height / scale, captionAt(scale)];
  const arranged = arrange(shape, caption, Math.max(0, width - arrange(shape, caption, 0).width));
  for (const slot of Object.values(arranged.slots)) slot.x += (width - arranged.width) / 2;
  const slots = needs.leftHanded ? mirrored(arranged, shape, width) : arranged.slots;
  const roomAfter = ({ x, y }: Point) => {
    const later = Object.values(slots).filter((other) => other.y === y && other.x > x);
    return (Math.min(width, ...later.map((other) => other.x)) - x) * scale;
  };
  const unnamed = [..."SWR"].filter((pile) => roomAfter(slots[pile]) < (pile === "R" ? 74 : 62));
  const floor = height - CARD_HEIGHT - FOOT;
  return { ...arranged, slots, width, height, scale, floor, unnamed };
}

/** Swap the sides over. The piles and the foundations still count from left to right. */
function mirrored(arranged: Arrangement, shape: Shape, width: number): Layout["slots"] {
  const overhang: Record<string, number> = {
    W: Math.min(arranged.fanWidth, (shape.wasteFan - 1) * INDEX_SIZE),
    R: (arranged.reserveColumns - 1) * RESERVE_PITCH,
  };
  const slots: Layout["slots"] = {};
  for (const kind of "TRWSF") {
    const group = Object.entries(arranged.slots).filter(([name]) => name[0] === kind);
    const xs = group.map(([, { x }]) => x);
    const shift = width - Math.max(...xs) - Math.min(...xs) - CARD_WIDTH - (overhang[kind] ?? 0);
    for (const [name, { x, y }] of group) slots[name] = { x: x + shift, y };
  }
  return slots;
}

/** Where each card of a pile lies, bottom to top. */
export function spots(layout: Layout, shape: Shape, pile: string, count: number): Spot[] {
  const { x, y } = layout.slots[pile];
  const each = (spot: (index: number) => Spot) => Array.from({ length: count }, (_, i) => spot(i));
  const fan = (rows: number) => {
    const roomy = clamp(ROOMY_PIXELS / layout.scale, INDEX_SIZE, 0.3 * CARD_HEIGHT);
    const step = Math.min(roomy, (layout.floor - y) / Math.max(1, rows - 1));
    const needsIndex = Math.abs(step - INDEX_SIZE) > 3;
    return each((i) => ({
      x: x + Math.floor(i / rows) * RESERVE_PITCH,
      y: y + (i % rows) * step,
      sliver: needsIndex && i < count - 1 && (i + 1) % rows ? step : undefined,
    }));
  };
  if (isTableau(pile)) return fan(count);
  if (pile === "R" && shape.openReserve) {
    return fan(Math.ceil(Math.max(shape.reserve, count) / layout.reserveColumns));
  }
  const fanned = pile === "W" ? shape.wasteFan : 1;
  const step = Math.min(INDEX_SIZE, layout.fanWidth / Math.max(1, Math.min(fanned, count) - 1));
  // A face-down pile is as thick as it is deep.
  const rise = (i: number) => (pile === "S" || pile === "R" ? Math.min(4, Math.floor(i / 5)) : 0);
  return each((i) => ({
    x: x - rise(i) + Math.max(0, i - Math.max(0, count - fanned)) * step,
    y: y - rise(i),
    flat: i > 0 && i <= count - Math.max(2, fanned),
    // The few under the top are uncovered whenever cards are dragged or still in the air.
    covered: i > 0 && i < count - fanned - 3 && rise(i) === rise(i + 1),
  }));
}

export const covers = (card: Point, { x, y }: Point) =>
  x >= card.x && x <= card.x + CARD_WIDTH && y >= card.y && y <= card.y + CARD_HEIGHT;

/** How far a dragged card is from a pile. Anywhere down a tableau column is on it. */
export function distanceTo(layout: Layout, pile: string, card: Point): number {
  const slot = layout.slots[pile];
  const down = isTableau(pile) ? Math.min(0, card.y - slot.y) : card.y - slot.y;
  return Math.hypot(card.x - slot.x, (down * CARD_WIDTH) / CARD_HEIGHT);
}
