// What is drawn over the cards: arrows with their key, and labels.

import { attributes, div, picture, span } from "../ui/dom";
import { arrowMarkup } from "./arrow";
import { CARD_WIDTH, type Layout, type Point, spots } from "./geometry";
import { SVG } from "./pictures";
import type { Arrow, ArrowTone, TableState } from "./state";

/** How far down a card arrows and labels go: clear of its index. */
const MIDDLE = 82;

/** The cards that an arrow starts from. For a draw, and for turning the waste over, the stock. */
export const arrowSource = ({ transfer: [source, count, target] }: Arrow) =>
  source === "S" || target === "S" ? { pile: "S", count: 1 } : { pile: source, count };

export class Annotations {
  private readonly arrows = attributes(document.createElementNS(SVG, "svg"), {
    class: "cf-arrow",
    "aria-hidden": true,
  });
  readonly element = div("cf-annotations");

  draw({ shape, piles, arrows, labels }: TableState, layout: Layout): void {
    if (!arrows.length && !labels.length && !this.element.firstChild) return;
    const corner = (pile: string, index = -1) =>
      spots(layout, shape, pile, piles[pile].length).at(index) ?? layout.slots[pile];
    const on = ({ x, y }: Point, down: number) => ({ x: x + CARD_WIDTH / 2, y: y + down });
    // Labels at one point go one under another.
    const stacks = new Map<string, HTMLElement>();
    const label = ({ x, y }: Point, text: string, tone?: ArrowTone) => {
      const stack = stacks.get(`${x} ${y}`) ?? div("cf-tags");
      stacks.set(`${x} ${y}`, stack);
      // Centred on the point, unless that would cross an edge of the table.
      const [left, right] = [x * layout.scale - 2, (layout.width - x) * layout.scale - 2];
      const shift = `clamp(${-left}px, -50%, ${right}px - 100%)`;
      stack.style.cssText = `left:${left + 2}px;top:${y * layout.scale}px;translate:${shift} -50%`;
      stack.append(attributes(span("cf-tag", text), { "data-mark": tone ?? null }));
    };
    const key = new Map<string, ArrowTone>();
    let markup = "";
    for (const arrow of arrows) {
      const { transfer, tone = "hint" } = arrow;
      const { count } = arrowSource(arrow);
      const from = on(corner(transfer[0], -count), count > 1 ? 20 : MIDDLE);
      const to = on(corner(transfer[2]), MIDDLE);
      markup += arrowMarkup(from, to, tone);
      if (arrow.label) label(from, arrow.label, tone);
      if (arrow.meaning) key.set(arrow.meaning, tone);
    }
    for (const { pile, index, text, tone } of labels) {
      const card = corner(pile, index);
      // Of a covered card only the top edge shows, between its rank and its suit.
      label(on(card, card.y < corner(pile).y ? 14 : MIDDLE), text, tone);
    }
    attributes(this.arrows, { viewBox: `0 0 ${layout.width} ${layout.height}` }).innerHTML = markup;
    const entries = [...key].map(([meaning, tone]) => {
      const sample = arrowMarkup({ x: 8, y: 12 }, { x: 142, y: 12 }, tone);
      return span("", picture("cf-arrow", `<svg viewBox="0 -4 150 52">${sample}</svg>`), meaning);
    });
    this.element.replaceChildren(
      ...(markup ? [this.arrows] : []),
      ...stacks.values(),
      ...(entries.length ? [div("cf-key", ...entries)] : []),
    );
  }
}
