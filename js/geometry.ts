// Where things lie, in table units. A card is 100 wide, and CSS scales the table as a whole.
import { clamp } from "./dom";
import { isTableau } from "./piles";
import type { Shape } from "./types";

export const CARD_WIDTH = 100;
export const CARD_HEIGHT = 140;
export const WASTE_FAN = 3;
/** How much of a covered card must show for its own index to be read. */
export const INDEX_SIZE = 30;
const ROOMY_STEP = 36;
const CAPTION = 36;
const LONG_PILE = 30;

export interface Point {
  x: number;
  y: number;
}

export interface Spot extends Point {
  /** The height left showing, if that is too little for the card's own index. */
  sliver?: number;
}

export interface Layout {
  width: number;
  height: number;
  /** Where each pile starts, in reading order. */
  slots: Record<string, Point>;
  /** The lowest that a card's top edge may go. */
  floor: number;
  reserveColumns: number;
  stacked: boolean;
}

/** The layout that suits a board this many pixels wide. */
export function chooseLayout(shape: Shape, pixels: number): Layout {
  const wide = sideBySide(shape, pixels);
  return pixels < 720 && pixels / wide.width < 0.6 ? stacked(shape, pixels) : wide;
}

// Notebooks are wide and short, so the foundations stand aside and piles get the whole height.
function sideBySide(shape: Shape, pixels: number): Layout {
  const margin = 22;
  const pitch = shape.piles > 5 ? 112 : 122;
  const tableau = margin + 114 + CARD_WIDTH + (WASTE_FAN - 1) * INDEX_SIZE + 26;
  const home = tableau + shape.piles * pitch + 36;
  const width = home + shape.decks * 110 - 10 + margin;
  const height = Math.round(Math.max(634, (500 * width) / pixels));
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
    stacked: false,
  };
}

function stacked(shape: Shape, pixels: number): Layout {
  const margin = 10;
  const pitch = 106;
  const width = Math.max(6 * pitch + 70, (shape.piles + 1) * pitch + 8) + 2 * margin - 6;
  const pixel = width / pixels;
  const caption = Math.max(CAPTION, 19 * pixel);
  const right = width - margin - CARD_WIDTH;
  const below = caption * (shape.decks > 1 ? 2 : 2.7) + shape.decks * 146;
  const slots: Layout["slots"] = {
    S: { x: margin, y: caption },
    W: { x: margin + pitch, y: caption },
    R: { x: margin, y: below },
  };
  const spread = Math.min(130, (right - margin - 8) / shape.piles);
  for (let i = 0; i < shape.piles; i++) {
    slots[`T${i + 1}`] = { x: right - (shape.piles - 1 - i) * spread, y: below };
  }
  for (let i = 0; i < 4 * shape.decks; i++) {
    const column = 3 - Math.floor(i / shape.decks);
    slots[`F${i + 1}`] = { x: right - column * pitch, y: caption + (i % shape.decks) * 146 };
  }
  const floor = Math.round(below + (LONG_PILE - 1) * 12 * pixel);
  return {
    width,
    height: floor + CARD_HEIGHT + 10,
    slots,
    floor,
    reserveColumns: 1,
    stacked: true,
  };
}

/** Where each card of a pile lies, bottom to top. */
export function spots(layout: Layout, shape: Shape, pile: string, count: number): Spot[] {
  const { x, y } = layout.slots[pile];
  const each = (spot: (index: number) => Spot) => Array.from({ length: count }, (_, i) => spot(i));
  const fan = (rows: number) => {
    const step = Math.min(ROOMY_STEP, (layout.floor - y) / Math.max(1, rows - 1));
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
  if (pile === "W") {
    return each((i) => ({
      x: x + Math.max(0, i - Math.max(0, count - WASTE_FAN)) * INDEX_SIZE,
      y,
    }));
  }
  // A face-down pile is as thick as it is deep.
  const thickness = pile === "S" || pile === "R" ? clamp(5 / count, 0, 0.3) : 0;
  return each((i) => ({ x: x + i * thickness, y: y + i * thickness }));
}

export const covers = (card: Point, { x, y }: Point) =>
  x >= card.x && x <= card.x + CARD_WIDTH && y >= card.y && y <= card.y + CARD_HEIGHT;

/** How far a dragged card is from a pile. Anywhere down a tableau column is on it. */
export function distanceTo(layout: Layout, pile: string, card: Point): number {
  const slot = layout.slots[pile];
  const down = isTableau(pile) ? Math.min(0, card.y - slot.y) : card.y - slot.y;
  return Math.hypot(card.x - slot.x, (down * CARD_WIDTH) / CARD_HEIGHT);
}
