// A pile's own element: its outline, its caption, and its name for a screen reader.

import type { Shape } from "../protocol/payloads";
import { attributes, div, picture, setText, span } from "../ui/dom";
import { icon } from "../ui/icons";
import { rankIcon, suitIcon } from "./art";
import { describePile, isFoundation, isTableau, pileName, SUITS, suitNumber } from "./piles";
import type { Piles } from "./state";

export function makeSlot(name: string, shape: Shape, playable: boolean): HTMLElement {
  const outline = div("cf-slot");
  const slot = attributes(div("cf-pile", outline), {
    "data-pile": name,
    role: playable ? "button" : "img",
    tabindex: playable ? (name === "S" ? 0 : -1) : null,
  });
  if (isFoundation(name)) {
    const suit = SUITS[suitNumber(name, shape)];
    outline.append(picture("cf-base", rankIcon(shape.base) + suitIcon(suit)));
    if (name === "F1") slot.append(span("cf-caption", "Foundations"));
  } else if (isTableau(name)) {
    slot.append(span("cf-caption cf-number", name.slice(1)));
  } else {
    slot.append(span("cf-caption", span("cf-name", `${pileName(name, shape)} `), span("cf-count")));
  }
  if (name === "S") {
    outline.append(icon("turn"), icon("cross"));
    slot.append(span("cf-passes"));
  }
  return slot;
}

export function labelSlot(slot: HTMLElement, cards: string[], shape: Shape, more = ""): void {
  const label = describePile(slot.dataset.pile as string, cards, shape);
  attributes(slot, { "aria-label": more ? `${label}. ${more}` : label });
  const count = slot.querySelector(".cf-count");
  if (count) setText(count, `${cards.length}`);
}

export function labelStock(slot: HTMLElement, piles: Piles, shape: Shape, left: number | null) {
  const limit = left
    ? `${left} more ${left > 1 ? "passes" : "pass"}`
    : left === 0
      ? "Last pass"
      : "";
  const spent = left === 0 || !(piles.S.length + piles.W.length);
  slot.classList.toggle("cf-spent", spent);
  setText(slot.querySelector(".cf-passes") as Element, limit);
  labelSlot(slot, piles.S, shape, limit || (spent || piles.S.length ? "" : "Can be turned over"));
}
