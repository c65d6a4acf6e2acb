// Piles as data, and the words for them. Nothing here knows which moves are legal.

import type { Frame, Shape, Transfer } from "../protocol/payloads";
import { plural } from "../ui/dom";
import type { Piles } from "./state";

export const SUITS = "SHCD";
export const SUIT_NAMES = ["spades", "hearts", "clubs", "diamonds"];
const RANK_NAMES: Record<string, string> = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };

export const isTableau = (pile: string) => pile[0] === "T";
export const isFoundation = (pile: string) => pile[0] === "F";

export function unpack(frame: Frame): Piles {
  const piles: Piles = {};
  for (const [name, [unseen, seen]] of Object.entries(frame.piles)) {
    const cards = seen.match(/../g)?.map((card) => card.replace("??", "")) ?? [];
    piles[name] = [...Array<string>(unseen).fill(""), ...cards];
  }
  return piles;
}

export const applyChange = (frame: Frame, change: Frame): Frame => ({
  ...change,
  piles: { ...frame.piles, ...change.piles },
});

/** The piles as they will look once Python has confirmed a move. */
export function predict(piles: Piles, [source, count, target]: Transfer): Piles {
  const moved = piles[source].slice(-count);
  return {
    ...piles,
    [source]: piles[source].slice(0, -count),
    [target]: [...piles[target], ...(target === "S" ? moved.map(() => "") : moved)],
  };
}

/** A move in the notation that Python reads. */
export function notation([source, count, target]: Transfer): string {
  if (source === "S" || target === "S") return "D";
  if (isFoundation(target)) return `${source}>F${count > 1 ? `:${count}` : ""}`;
  return `${source}>${target}${isTableau(source) ? `:${count}` : ""}`;
}

export const suitNumber = (foundation: string, shape: Shape) =>
  Math.floor((Number(foundation.slice(1)) - 1) / shape.decks);

/** A rank as it is printed on a card. */
export const rankIndex = (rank: string) => rank.replace("T", "10");

const rankName = (rank: string) => RANK_NAMES[rank] ?? rank;

export const cardName = (card: string) =>
  `${rankName(card[0])} of ${SUIT_NAMES[SUITS.indexOf(card[1])]}`;

export function pileName(pile: string, shape: Shape): string {
  if (isTableau(pile)) return `Pile ${pile.slice(1)}`;
  if (isFoundation(pile)) return `Foundation of ${SUIT_NAMES[suitNumber(pile, shape)]}`;
  return pile === "S" ? "Stock" : pile === "W" ? "Waste" : "Reserve";
}

/** What a screen reader says for a pile. */
export function describePile(pile: string, cards: string[], shape: Shape): string {
  const name = pileName(pile, shape);
  if (!cards.length) {
    return `${name}, empty${isFoundation(pile) ? `, starts with ${rankName(shape.base)}` : ""}`;
  }
  const [top, ...under] = cards.filter(Boolean).map(cardName).reverse();
  const beneath = under.length && !isFoundation(pile) ? `, over ${under.join(", ")}` : "";
  return `${name}, ${plural(cards.length, "card")}${top ? `: ${top}${beneath}` : ""}`;
}
