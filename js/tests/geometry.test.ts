import assert from "node:assert/strict";
import { test } from "node:test";
import type { Shape } from "../src/protocol/payloads";
import {
  CARD_HEIGHT,
  CARD_WIDTH,
  chooseLayout,
  compactHeight,
  distanceTo,
  type Layout,
  spots,
} from "../src/table/geometry";

const CANFIELD = { piles: 4, decks: 1, base: "A", reserve: 13, openReserve: false, wasteFan: 3 };
const DOUBLE = { ...CANFIELD, decks: 2, piles: 5 };
const LAPTOP = { width: 950, height: 430 };
const PHONE = { width: 360, height: 420 };
const BESIDE_PANEL = { width: 725, height: 533 };
const ROOMS = [
  LAPTOP,
  PHONE,
  BESIDE_PANEL,
  { width: 360, height: 220 },
  { width: 1900, height: 980 },
];

function* shapes(): Generator<Shape> {
  for (const decks of [1, 2, 3])
    for (const piles of [1, 4, 5, 8])
      for (const reserve of [0, 13, 40])
        for (const openReserve of [false, true])
          for (const wasteFan of [3, 10])
            yield { ...CANFIELD, decks, piles, reserve, openReserve, wasteFan };
}

/** The box that each pile covers when it is long. */
function extents(layout: Layout, shape: Shape) {
  return Object.keys(layout.slots).map((pile) => {
    const cards = spots(layout, shape, pile, pile === "R" ? shape.reserve || 1 : 24);
    const [xs, ys] = [cards.map(({ x }) => x), cards.map(({ y }) => y)];
    const [right, bottom] = [Math.max(...xs) + CARD_WIDTH, Math.max(...ys) + CARD_HEIGHT];
    return { pile, left: Math.min(...xs), top: Math.min(...ys), right, bottom };
  });
}

test("every pile stays on the table and off the others", () => {
  for (const shape of shapes())
    for (const room of ROOMS)
      for (const needs of [{}, { leftHanded: true }, { rows: 3 }, { longest: 30 }]) {
        const layout = chooseLayout(shape, room, needs);
        const boxes = extents(layout, shape);
        const where = JSON.stringify([shape, room, needs]);
        for (const a of boxes) {
          const inside = a.right <= layout.width && a.bottom <= layout.height;
          assert.ok(a.left >= 0 && a.top >= 0 && inside, `${a.pile} sticks out: ${where}`);
          const crossed = boxes.find(
            (b) =>
              b !== a &&
              a.left < b.right &&
              b.left < a.right &&
              a.top < b.bottom &&
              b.top < a.bottom,
          );
          assert.equal(crossed?.pile, undefined, `${a.pile} meets ${crossed?.pile}: ${where}`);
        }
      }
});

test("cards are large on a laptop and on a phone", () => {
  const pixels = (shape: Shape, room: typeof PHONE) => CARD_WIDTH * chooseLayout(shape, room).scale;
  assert.ok(pixels(CANFIELD, LAPTOP) >= 95);
  assert.ok(pixels(DOUBLE, LAPTOP) >= 84);
  assert.ok(pixels(CANFIELD, PHONE) >= 56);
  assert.ok(pixels(DOUBLE, PHONE) >= 48);
});

test("cards keep their size until a pile is too long to read", () => {
  const scale = (longest: number) => chooseLayout(CANFIELD, LAPTOP, { longest }).scale;
  assert.equal(scale(18), scale(1));
  const layout = chooseLayout(CANFIELD, LAPTOP, { longest: 25 });
  const [first, second] = spots(layout, CANFIELD, "T1", 25);
  assert.ok((second.y - first.y) * layout.scale >= 12);
  assert.equal(first.sliver, second.y - first.y);
});

test("cards that are already small do not shrink for a long pile", () => {
  const scale = (longest: number) =>
    chooseLayout(DOUBLE, { width: 270, height: 310 }, { longest }).scale;
  assert.equal(scale(13), scale(1));
});

test("small cards fan far enough to be read", () => {
  const shape = { ...CANFIELD, openReserve: true };
  const layout = chooseLayout(shape, { width: 274, height: 340 });
  const [first, second] = spots(layout, shape, "R", 13);
  assert.ok((second.y - first.y) * layout.scale >= 15);
  assert.equal(first.sliver, second.y - first.y);
});

test("beside a panel, a tall table spends its height on larger cards", () => {
  assert.ok(chooseLayout(CANFIELD, { width: 725, height: 565 }).scale >= 0.9);
  for (const shape of [CANFIELD, DOUBLE])
    assert.ok(chooseLayout(shape, BESIDE_PANEL).scale >= 0.82);
});

test("the left-handed layout swaps the sides, and piles still count from the left", () => {
  for (const room of [LAPTOP, PHONE]) {
    const usual = chooseLayout(CANFIELD, room).slots;
    const { S, T1, T4, F1, F4 } = chooseLayout(CANFIELD, room, { leftHanded: true }).slots;
    assert.ok(usual.S.x < usual.T1.x);
    assert.ok(T1.x < T4.x && T4.x < S.x && F1.x < F4.x);
  }
});

test("the waste fans every card of a big draw", () => {
  const shape = { ...CANFIELD, wasteFan: 5 };
  const xs = spots(chooseLayout(shape, LAPTOP), shape, "W", 12).map(({ x }) => x);
  assert.equal(new Set(xs).size, 5);
  assert.ok(xs[11] - xs[10] >= 25);
});

test("a compact table grows with its piles, up to a limit", () => {
  const height = (rows: number) => compactHeight(CANFIELD, 360, rows);
  assert.ok(height(3) < height(6));
  assert.ok(height(30) <= 291);
});

test("a card anywhere down a tableau lane is on that pile", () => {
  const layout = chooseLayout(CANFIELD, LAPTOP);
  const below = (pile: string) => ({ x: layout.slots[pile].x, y: layout.slots[pile].y + 140 });
  assert.equal(distanceTo(layout, "T2", below("T2")), 0);
  assert.equal(distanceTo(layout, "F1", below("F1")), 100);
});
