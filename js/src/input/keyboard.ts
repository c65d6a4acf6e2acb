// Play by keyboard: focus moves between piles, and a cursor picks how much of a run to take.

import { cardName, isFoundation, isTableau, pileName } from "../table/piles";
import type { Grip } from "../table/table";
import { clamp, plural } from "../ui/dom";
import { isForNotebook, isTyping } from "../ui/keys";
import { type Controls, canLift, markTargets, targets } from "./controls";

export const KEYS: [keys: string, meaning: string][] = [
  ["← →", "Go to the next pile"],
  ["↑ ↓", "Take more or less of a run"],
  ["Enter", "Send the card to its best spot"],
  ["Space", "Pick up, then put down"],
  ["S W R 1–8 0", "Go to the stock, waste, reserve, a pile or the foundations; put down there"],
  ["D", "Draw"],
  ["A", "Send home the cards that are safe"],
  ["U Y", "Undo, redo"],
  ["H F N O", "Hint, finish, new game, options"],
  ["M Z", "Side panel, full screen"],
  ["Esc", "Put back, then leave the board"],
];

/** Returns a function to call after each new position. */
export function enableKeyboard(board: Controls): () => void {
  const { table } = board;
  let cursor: Grip = { pile: "S", count: 1 };
  let picked: Grip | undefined;

  const name = ({ pile, count }: Grip) =>
    cardName(table.piles[pile].at(-count) as string) +
    (count > 1 ? ` with ${plural(count - 1, "card")} on it` : "");

  function showCursor(): void {
    table.mark("cursor", table.slots[cursor.pile].matches(":focus") ? [cursor] : []);
  }

  function goTo(pile: string): void {
    cursor = { pile, count: 1 };
    table.slots[pile].focus({ preventScroll: true });
    showCursor();
  }

  function putBack(): void {
    if (!picked) return;
    picked = undefined;
    table.mark("picked", []);
    table.mark("target", []);
  }

  function pickUp(): void {
    picked = cursor;
    table.mark("picked", [picked]);
    markTargets(board, picked);
    const places = targets(board, picked).map((pile) => pileName(pile, table.shape).toLowerCase());
    board.say(`Holding the ${name(picked)}. It can go to ${places.join(" or ") || "no pile"}.`);
  }

  function putDown(grip: Grip): void {
    const { pile } = cursor;
    putBack();
    if (pile === grip.pile || !(isTableau(pile) || isFoundation(pile))) {
      board.say("Put back.");
      return;
    }
    // Nobody should have to count out a run when only one length fits.
    const fitting = board.view.legal.filter(([from, , to]) => from === grip.pile && to === pile);
    const count = grip.count === 1 && fitting.length === 1 ? fitting[0][1] : grip.count;
    board.drop({ pile: grip.pile, count }, pile);
  }

  function press(key: string, onPile: boolean): boolean {
    const piles = Object.keys(table.layout.slots);
    const jump = { w: "W", r: "R", s: "S", 0: "F1" }[key] ?? `T${key}`;
    if (key === "escape" && picked) {
      putBack();
      board.say("Put back.");
    } else if (key === "d") {
      board.tap({ pile: "S", count: 1 });
    } else if (piles.includes(jump)) {
      goTo(jump);
      if (picked) putDown(picked);
    } else if (key.startsWith("arrow") && !onPile) {
      goTo(cursor.pile);
    } else if (key === "arrowleft" || key === "arrowright") {
      const step = key === "arrowleft" ? -1 : 1;
      goTo(piles.at((piles.indexOf(cursor.pile) + step) % piles.length) as string);
    } else if (key === "arrowup" || key === "arrowdown") {
      const { pile, count } = cursor;
      const cards = table.piles[pile].length;
      if (picked || !isTableau(pile) || !cards) return true;
      cursor = { pile, count: clamp(count + (key === "arrowup" ? 1 : -1), 1, cards) };
      showCursor();
      board.say(`The ${name(cursor)}.`);
    } else if (onPile && (key === " " || key === "enter")) {
      if (picked) putDown(picked);
      else if (key === " " && canLift(board, cursor)) pickUp();
      else board.tap(cursor);
    } else {
      return board.shortcut(key);
    }
    return true;
  }

  const { signal } = board.link;
  board.root.addEventListener(
    "keydown",
    (event) => {
      const target = event.target as HTMLElement;
      if (board.element.hidden || target.closest(".cf-dialog") || event.altKey) return;
      if (event.defaultPrevented || isTyping(event) || isForNotebook(event)) return;
      let key = event.key.toLowerCase();
      if (event.ctrlKey || event.metaKey) {
        if (key !== "z" && key !== "y") return;
        key = key === "y" || event.shiftKey ? "y" : "u";
      }
      if (key === "tab" || key === "shift") return;
      if (board.skipAhead() || press(key, Boolean(target.dataset.pile))) event.preventDefault();
    },
    { signal },
  );

  table.element.addEventListener("focusin", ({ target }) => {
    const pile = (target as HTMLElement).dataset.pile ?? "S";
    if (pile !== cursor.pile) cursor = { pile, count: 1 };
    for (const slot of Object.values(table.slots)) slot.tabIndex = slot === target ? 0 : -1;
    showCursor();
  });
  table.element.addEventListener("focusout", () => table.mark("cursor", []));
  table.element.addEventListener("pointerdown", putBack);

  return () => {
    putBack();
    cursor = { pile: cursor.pile in table.slots ? cursor.pile : "S", count: 1 };
    showCursor();
  };
}
