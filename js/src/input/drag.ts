// Taps and drags, by mouse, pen or touch.

import { CARD_HEIGHT, CARD_WIDTH, distanceTo, type Point } from "../table/geometry";
import { isFoundation, isTableau } from "../table/piles";
import type { Grip } from "../table/table";
import { clamp } from "../ui/dom";
import { type Controls, canLift, markTargets, targets } from "./controls";

const DRAG_PIXELS = 6;
/** In table units: a card this near a pile is plainly meant for it, legal or not. */
const SQUARELY = 40;
const NEAR_MISS = 135;
const DOUBLE_CLICK_MS = 500;
const DOUBLE_TAP_MS = 250;

interface Press {
  event: PointerEvent;
  grip: Grip;
  cards: string;
  /** Where each card lay relative to the pointer, once the drag has begun. */
  offsets?: Point[];
}

/** Returns a function to call after each new position. */
export function enablePointer(board: Controls): () => void {
  const { table } = board;
  const surface = table.element;
  let press: Press | undefined;
  let clicks = 1;
  let lastTap: PointerEvent | undefined;

  const cardsIn = (grip: Grip) => `${table.piles[grip.pile]?.slice(-grip.count)}`;
  const apart = (a: PointerEvent, b: PointerEvent) =>
    Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

  function aim(grip: Grip): string | undefined {
    const away = (pile: string) => distanceTo(table.layout, pile, table.held[0].at);
    const nearest = (piles: string[], reach: number) =>
      piles.filter((pile) => away(pile) < reach).sort((a, b) => away(a) - away(b))[0];
    const legal = targets(board, grip);
    const home = legal.find(isFoundation);
    const all = Object.keys(table.slots).filter((pile) => isTableau(pile) || isFoundation(pile));
    // A card dropped on any foundation goes to its own.
    const choices = home ? [...legal, ...all.filter(isFoundation)] : legal;
    if (nearest([grip.pile], SQUARELY)) return;
    const pile = nearest(all, SQUARELY) ?? nearest(choices, NEAR_MISS) ?? nearest(all, CARD_WIDTH);
    if (pile === grip.pile) return;
    return pile && home && isFoundation(pile) ? home : pile;
  }

  function release(): void {
    press = undefined;
    table.held = [];
    surface.style.cursor = "";
    for (const mark of ["held", "target", "aimed"] as const) table.mark(mark, []);
  }

  function cancel(): void {
    if (!press) return;
    release();
    table.layCards();
  }

  function tap(grip: Grip, event: PointerEvent): void {
    const gap = lastTap && apart(event, lastTap) < 30 ? event.timeStamp - lastTap.timeStamp : 1e9;
    const repeats =
      event.pointerType === "mouse" ? clicks > 1 && gap < DOUBLE_CLICK_MS : gap < DOUBLE_TAP_MS;
    if (repeats && grip.pile !== "S") return;
    lastTap = event;
    board.tap(grip);
  }

  surface.onpointerdown = (event) => {
    if (event.button || !event.isPrimary) return;
    cancel();
    if (board.skipAhead()) return;
    const grip = table.gripAt(table.locate(event));
    if (!grip) return;
    press = { event, grip, cards: cardsIn(grip) };
    surface.setPointerCapture(event.pointerId);
  };

  // Only mouse events count clicks as the system does.
  surface.onmousedown = (event) => {
    clicks = event.detail;
  };

  surface.onpointermove = (event) => {
    if (event.pointerId !== press?.event.pointerId) return;
    const { grip } = press;
    if (!press.offsets) {
      if (apart(event, press.event) < DRAG_PIXELS || !canLift(board, grip)) return;
      const start = table.locate(press.event);
      table.held = table.gripped(grip);
      press.offsets = table.held.map(({ at }) => ({ x: at.x - start.x, y: at.y - start.y }));
      table.mark("held", [grip]);
      surface.style.cursor = "grabbing";
      markTargets(board, grip);
    }
    // The output area clips whatever leaves the table.
    const { offsets } = press;
    const { width, height } = table.layout;
    const pointer = table.locate(event);
    const x = clamp(pointer.x, -offsets[0].x, width - CARD_WIDTH - offsets[0].x);
    const y = clamp(pointer.y, -offsets[0].y, height - CARD_HEIGHT - offsets[0].y);
    table.held.forEach((sprite, i) => {
      sprite.hold({ x: x + offsets[i].x, y: Math.min(y + offsets[i].y, height - CARD_HEIGHT) });
    });
    const pile = aim(grip);
    table.mark("aimed", pile && targets(board, grip).includes(pile) ? [{ pile, count: 1 }] : []);
  };

  surface.onpointerup = (event) => {
    if (event.pointerId !== press?.event.pointerId) return;
    const { grip, offsets } = press;
    // A hand that slipped a little during a click still meant a click.
    const slipped =
      apart(event, press.event) < 2 * DRAG_PIXELS && event.timeStamp - press.event.timeStamp < 250;
    const target = offsets && aim(grip);
    release();
    if (!offsets || slipped) tap(grip, event);
    else if (target) board.drop(grip, target);
    if (offsets) table.layCards();
  };

  surface.onpointercancel = cancel;
  surface.onlostpointercapture = (event) => event.target === surface && cancel();
  surface.oncontextmenu = (event) => event.preventDefault();

  // Despite touch-action, Chromium takes a quick drag for a fling and spends the next tap on it.
  surface.addEventListener(
    "touchmove",
    (event) => {
      if (event.cancelable && (event.target as Element).closest(".cf-card")) event.preventDefault();
    },
    { passive: false },
  );

  // Screen readers and voice control click without a pointer.
  surface.onclick = (event) => {
    const pile = (event.target as Element).closest<HTMLElement>("[data-pile]")?.dataset.pile;
    if (pile && !event.detail) board.tap({ pile, count: 1 });
  };

  return () => {
    if (!press || press.grip.pile === "S") return;
    const moved = table.held.some(
      (sprite, i) => sprite !== table.gripped((press as Press).grip)[i],
    );
    if (moved || cardsIn(press.grip) !== press.cards) cancel();
    else if (press.offsets) markTargets(board, press.grip);
  };
}
