// The stock and the waste laid out in order, in a strip at the foot of the felt.

import { attributes, div, span } from "../ui/dom";
import { cardIndex } from "./cards";
import { cardName } from "./piles";
import type { TableState } from "./state";

export class Spread {
  readonly element = attributes(div("cf-spread"), { role: "group", "aria-label": "In order" });
  private drawn = "";

  draw({ spread, piles, draw, marked }: TableState): void {
    const wanted = spread.length ? JSON.stringify([spread, piles.S, piles.W, draw, marked]) : "";
    if (wanted === this.drawn) return;
    this.drawn = wanted;
    const chips = (pile: string) =>
      piles[pile].map((card, index) => {
        const mark = marked.find((each) => each.pile === pile && each.index === index);
        return attributes(card ? cardIndex("cf-chip", card) : span("cf-chip cf-unseen"), {
          "aria-hidden": null,
          role: "img",
          "aria-label": card ? cardName(card) : "unseen card",
          "data-mark": mark ? (mark.tone ?? "hint") : null,
        });
      });
    const parts: HTMLElement[] = [];
    if (spread.includes("W") && piles.W.length)
      parts.push(span("cf-label", "Waste,\ntop last"), ...chips("W"));
    if (spread.includes("S") && piles.S.length) {
      const stock = chips("S").reverse();
      parts.push(span("cf-label", "Stock,\nnext first"));
      while (stock.length)
        parts.push(span(draw > 1 ? "cf-draw" : "", ...stock.splice(0, draw || 1)));
    }
    const { element } = this;
    element.replaceChildren(...parts);
    attributes(element, { tabindex: wanted ? 0 : null });
    // It keeps its height as cards leave it, or the table above would change size.
    element.style.height = wanted && element.scrollHeight ? `${element.scrollHeight}px` : "";
  }

  /** Forget the height that was kept, after a change of width or of game. */
  shrink(): void {
    this.element.style.height = "";
  }
}
