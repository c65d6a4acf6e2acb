// Where things lie, in table units. A card is 100 wide, and CSS scales the table as a whole.

import type { Shape } from "../protocol/types";
import { clamp } from "../ui/dom";
import { isTableau } from "./piles";

export const CARD_WIDTH = 100;
export const CARD_HEIGHT = 140;
export const WASTE_FAN = 3;
/** How much of a covered card must show for its own index to be read. */
export const INDEX_SIZE = 30;
const CAPTION = 36;
/** A pile this long still shows this much of each card. */
const LONG_PILE = 30;
const SLIVER_PIXELS = 12;

export interface Point {
  x: number;
  y: number;
}

export interface Spot extends Point {
  /** The height left showing, if that is too little for the card's own index. */
  sliver?: number;
  /** It casts no shadow: those of a squared pile would add up to a black edge. */
  flat?: boolean;
  /** None of it shows, so the browser need not paint it. */
  covered?: boolean;
}

export interface Layout {
  width: number;
  height: number;
  /** Where each pile starts, in reading order. */
  slots: Record<string, Point>;
  /** The lowest that a card's top edge may go. */
  floor: number;
  reserveColumns: number;
  /** Piles whose caption has room for a count, but not for a name. */
  unnamed: string[];
  stacked: boolean;
}

/** The layout that suits a board this many pixels wide. */
export function chooseLayout(shape: Shape, pixels: number): Layout {
  const wide = sideBySide(shape, pixels);
  return pixels < 560 || pixels / wide.width < 0.56 ? stacked(shape, pixels) : wide;
}

// Notebooks are wide and short, so the foundations stand aside and piles get the whole height.
function sideBySide(shape: Shape, pixels: number): Layout {
  const margin = 22;
  const pitch = shape.piles > 5 ? 112 : 122;
  const tableau = margin + 114 + CARD_WIDTH + (WASTE_FAN - 1) * INDEX_SIZE + 40;
  const home = tableau + (shape.piles - 1) * pitch + CARD_WIDTH + 44;
  const width = home + shape.decks * 110 - 10 + margin;
  // Small cards get a taller table, up to what table.css allows in this window.
  const tallest = clamp(innerHeight - 240, 420, 500);
  const height = Math.round(Math.max(634, (tallest * width) / pixels));
  const slots: Layout["slots"] = {
    S: { x: margin, y: CAPTION },
    W: { x: margin + 114, y: CAPTION },
    R: { x: margin, y: CAPTION + CARD_HEIGHT + 72 },
  };
  for (let i = 0; i < shape.piles; i++) slots[`T${i + 1}`] = { x: tableau + i * pitch, y: CAPTION };
  for (let i = 0; i < 4 * shape.decks; i++) {
    const row = Math.floor(i / shape.decks);
    slots[`F${i + 1}`] = { x: home + (i % shape.decks) * 110, y: CAPTION + row * 148 };
  }
  const floor = height - CARD_HEIGHT - 12;
  return {
    width,
    height,
    slots,
    floor,
    reserveColumns: shape.reserve > 14 ? 2 : 1,
    unnamed: [],
    stacked: false,
  };
}

// On a phone the foundations go on top, in a row for each deck.
function stacked(shape: Shape, pixels: number): Layout {
  const margin = 12;
  const pitch = 106;
  const row = CARD_HEIGHT + 6;
  const reserveBeside = shape.decks === 1 || shape.openReserve;
  const columns = Math.max(6.7, shape.piles + (reserveBeside ? 1.1 : 0));
  const width = Math.round(columns * pitch) + 2 * margin - 6;
  const pixel = width / pixels;
  const caption = Math.max(CAPTION, 21 * pixel);
  const right = width - margin - CARD_WIDTH;
  const underStock = 2.7 * caption + row;
  const underFoundations = 2 * caption + shape.decks * row;
  const tableau = Math.max(underFoundations, underStock + (reserveBeside ? 0 : row + caption));
  const slots: Layout["slots"] = {
    S: { x: margin, y: caption },
    W: { x: margin + pitch, y: caption },
    R: { x: margin, y: reserveBeside ? tableau : underStock },
  };
  const spread = reserveBeside
    ? Math.min(130, (right - margin - 10) / shape.piles)
    : Math.min(160, (right - margin) / Math.max(1, shape.piles - 1));
  for (let i = 0; i < shape.piles; i++) {
    slots[`T${i + 1}`] = { x: right - (shape.piles - 1 - i) * spread, y: tableau };
  }
  for (let i = 0; i < 4 * shape.decks; i++) {
    const column = 3 - Math.floor(i / shape.decks);
    slots[`F${i + 1}`] = { x: right - column * pitch, y: caption + (i % shape.decks) * row };
  }
  const floor = Math.round(tableau + (LONG_PILE - 1) * SLIVER_PIXELS * pixel);
  const height = floor + CARD_HEIGHT + margin;
  const roomFor = (units: number) => units / pixel > 76;
  const unnamed = [roomFor(pitch) ? "" : "S", roomFor(slots.T1.x) || !reserveBeside ? "" : "R"];
  return { width, height, slots, floor, reserveColumns: 1, unnamed, stacked: true };
}

/** Where each card of a pile lies, bottom to top. */
export function spots(layout: Layout, shape: Shape, pile: string, count: number): Spot[] {
  const { x, y } = layout.slots[pile];
  const each = (spot: (index: number) => Spot) => Array.from({ length: count }, (_, i) => spot(i));
  const fan = (rows: number) => {
    const step = Math.min(INDEX_SIZE, (layout.floor - y) / Math.max(1, rows - 1));
    return each((i) => ({
      x: x + Math.floor(i / rows) * 114,
      y: y + (i % rows) * step,
      sliver: step < INDEX_SIZE - 2 && i < count - 1 && (i + 1) % rows ? step : undefined,
    }));
  };
  if (isTableau(pile)) return fan(count);
  if (pile === "R" && shape.openReserve) {
    return fan(Math.ceil(Math.max(shape.reserve, count) / layout.reserveColumns));
  }
  const fanned = pile === "W" ? WASTE_FAN : 1;
  // A face-down pile is as thick as it is deep.
  const rise = (i: number) => (pile === "S" || pile === "R" ? Math.min(4, Math.floor(i / 5)) : 0);
  return each((i) => ({
    x: x - rise(i) + Math.max(0, i - Math.max(0, count - fanned)) * INDEX_SIZE,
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
