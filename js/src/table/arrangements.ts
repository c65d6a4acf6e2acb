// The ways to place the piles, in table units. geometry.ts picks one and scales it.

import type { Shape } from "../protocol/payloads";

export const CARD_WIDTH = 100;
export const CARD_HEIGHT = 140;
/** How much of a covered card shows where there is room: enough for its own index. */
export const INDEX_SIZE = 30;
export const RESERVE_PITCH = 112;
const ROW = CARD_HEIGHT + 7;

export interface Point {
  x: number;
  y: number;
}

export interface Arrangement {
  /** Where each pile starts, in reading order. */
  slots: Record<string, Point>;
  width: number;
  /** How far the waste's top card may lie to the right of its bottom one. */
  fanWidth: number;
  reserveColumns: number;
}

/** `caption` is the height of a line of text, and `spare` is width that may be spent on gaps. */
export type Arrange = (shape: Shape, caption: number, spare: number) => Arrangement;

function tableau(shape: Shape, x: number, y: number, pitch: number) {
  const piles = Array.from({ length: shape.piles }, (_, i) => [
    `T${i + 1}`,
    { x: x + i * pitch, y },
  ]);
  return Object.fromEntries(piles);
}

/** A column for each suit, and a row for each deck. */
function foundations({ decks }: Shape, x: number, y: number, pitch: number) {
  const piles = Array.from({ length: 4 * decks }, (_, i) => [
    `F${i + 1}`,
    { x: x + Math.floor(i / decks) * pitch, y: y + (i % decks) * ROW },
  ]);
  return Object.fromEntries(piles);
}

const narrowFan = (shape: Shape) => Math.min(4, Math.max(2, shape.wasteFan - 1)) * 28;

/** For a notebook, which is wide and short: the tableau has the whole height to itself. */
export const sideBySide: Arrange = (shape, caption, spare) => {
  const margin = 16;
  const extra = Math.min(22, spare / (shape.piles + 7));
  const pitch = 109 + extra / 2;
  const reserveColumns = shape.openReserve && shape.reserve > 20 ? 2 : 1;
  const gap = 30 + 2.5 * extra;
  const home = margin + 3 * pitch + CARD_WIDTH;
  // An open reserve fans downwards, so it needs a lane like a pile's.
  const reserve = shape.openReserve ? home + 20 : margin + 3 * pitch;
  const first = reserve + (reserveColumns - 1) * RESERVE_PITCH + CARD_WIDTH + gap;
  return {
    slots: {
      S: { x: margin, y: caption },
      W: { x: margin + pitch, y: caption },
      R: { x: reserve, y: caption },
      ...tableau(shape, first, caption, 111 + extra),
      ...foundations(shape, margin, 2 * caption + ROW, pitch),
    },
    width: first + (shape.piles - 1) * (111 + extra) + CARD_WIDTH + margin,
    fanWidth: shape.openReserve ? 2 * pitch : pitch - 4,
    reserveColumns,
  };
};

/** For a phone: the stock, waste and reserve go down one side. */
export const upright: Arrange = (shape, caption, spare) => {
  const margin = 12;
  const columns = Math.max(4, shape.piles);
  const pitch = 106 + Math.min(14, spare / (columns + 2));
  const fanWidth = narrowFan(shape);
  const first = margin + fanWidth + pitch + 4;
  return {
    slots: {
      S: { x: margin, y: caption },
      W: { x: margin, y: 2 * caption + ROW },
      R: { x: margin, y: 3 * caption + 2 * ROW },
      ...tableau(shape, first, 2 * caption + shape.decks * ROW, pitch),
      ...foundations(shape, first + (columns - 4) * pitch, caption, pitch),
    },
    width: first + (columns - 1) * pitch + CARD_WIDTH + margin,
    fanWidth,
    reserveColumns: 1,
  };
};

/** For a phone with many piles or little height: the tableau runs under everything else. */
export const inRows: Arrange = (shape, caption) => {
  const margin = 12;
  const pitch = 106;
  const fanWidth = narrowFan(shape);
  const reserveBeside = shape.decks === 1 || shape.openReserve;
  // Few piles leave room for a second column, which makes an open reserve easier to read.
  const reserveColumns = shape.openReserve && shape.reserve > 8 && shape.piles <= 5 ? 2 : 1;
  const across =
    (shape.piles + (reserveBeside ? 1.1 : 0)) * pitch + (reserveColumns - 1) * RESERVE_PITCH;
  const width = Math.max(6.1 * pitch + fanWidth, across) + 2 * margin - 6;
  const right = width - margin - CARD_WIDTH;
  const underStock = 2 * caption + ROW;
  const y = reserveBeside
    ? 2 * caption + shape.decks * ROW
    : Math.max(2 * caption + shape.decks * ROW, underStock + ROW + caption);
  const spread = reserveBeside
    ? Math.min(130, (right - margin - 10 - (reserveColumns - 1) * RESERVE_PITCH) / shape.piles)
    : Math.min(160, (right - margin) / Math.max(1, shape.piles - 1));
  return {
    slots: {
      S: { x: margin, y: caption },
      W: { x: margin + pitch, y: caption },
      R: { x: margin, y: reserveBeside ? y : underStock },
      ...tableau(shape, right - (shape.piles - 1) * spread, y, spread),
      ...foundations(shape, right - 3 * pitch, caption, pitch),
    },
    width,
    fanWidth,
    reserveColumns,
  };
};

/** For two decks on a table that is tall and fairly wide: one row of foundations runs over the rest. */
export const underFoundations: Arrange = (shape, caption) => {
  const margin = 12;
  const pitch = 106;
  const fanWidth = narrowFan(shape);
  const homes = 4 * shape.decks;
  const width = Math.max(homes * pitch, (shape.piles + 2.2) * pitch + fanWidth) + 2 * margin - 6;
  const fromRight = (count: number) => width - margin - CARD_WIDTH - (count - 1) * pitch;
  const y = 2 * caption + ROW;
  const row = Array.from({ length: homes }, (_, i) => [
    `F${i + 1}`,
    { x: fromRight(homes - i), y: caption },
  ]);
  return {
    slots: {
      S: { x: margin, y },
      W: { x: margin + pitch, y },
      R: { x: margin, y: y + ROW + caption },
      ...tableau(shape, fromRight(shape.piles), y, pitch),
      ...Object.fromEntries(row),
    },
    width,
    fanWidth,
    reserveColumns: 1,
  };
};
