// A game's review: a graph of the chance of winning, with a sentence for each marked move.

import type { ReviewMark, ReviewView } from "../../protocol/payloads";
import type { TableState } from "../../table/state";
import { action } from "../../ui/dialog";
import { attributes, button, div, element, picture, refill, setShown } from "../../ui/dom";
import { MARKS, markSign } from "./marks";
import type { MarkKind } from "./tree";

interface Hooks {
  goTo(node: number): void;
  /** With this, a mark that has a better play offers "Try it again". */
  retry?(mark: ReviewMark): void;
}

export const marksOf = (review: ReviewView | null) =>
  new Map<number, MarkKind>(review?.marks.map(({ node, kind }) => [node, kind]));

/** The mark on the play that was chosen in this position. */
export const markAt = (review: ReviewView | null, node: number) =>
  review?.marks.find(({ before }) => before === node);

/** The arrows for the position before a marked play. Bad luck is not drawn as a fault. */
export function markArrows({ played, better }: ReviewMark): TableState["arrows"] {
  if (!better) return [played];
  return [
    { ...played, tone: "losing", meaning: "Played" },
    { ...better, tone: "winning", meaning: "Better" },
  ];
}

const percent = (share: number) => `${100 * share}%`;

export class ReviewPanel {
  private readonly caption = div("cf-label");
  private readonly plot = div("cf-plot");
  private readonly needle = div("cf-needle");
  // An invisible slider over the graph gives it clicks, drags, keys and a name.
  private readonly slider = attributes(element("input"), {
    type: "range",
    "aria-label": "Chance through the game",
  });
  private readonly graph = div("cf-graph", this.slider, this.needle, this.plot);
  private readonly note = attributes(div("cf-note"), { tabindex: 0 });
  readonly element = div("cf-review", this.caption, this.graph, this.note);
  private review: ReviewView | null = null;
  private drawn = "null";
  private noted?: ReviewMark | null;

  constructor(private readonly hooks: Hooks) {
    this.slider.oninput = () => hooks.goTo(this.review?.nodes[this.slider.valueAsNumber] ?? 0);
    this.element.hidden = true;
  }

  show(review: ReviewView | null, current: number): void {
    setShown(this.element, Boolean(review));
    if (!review) return;
    if (review !== this.review && JSON.stringify(review) !== this.drawn) this.draw(review);
    const { nodes, chances, marks, summary } = this.review as ReviewView;
    const index = nodes.indexOf(current);
    const chance = index in chances ? `about ${Math.round(100 * chances[index])}%` : "";
    this.caption.textContent = `Chance, from the cards seen${chance && `: ${chance}`}`;
    this.needle.hidden = index < 0;
    this.needle.style.left = percent(index / (nodes.length - 1 || 1));
    if (index >= 0) this.slider.value = `${index}`;
    attributes(this.slider, { "aria-valuetext": chance ? `Move ${index}, ${chance}` : null });
    const mark = markAt(this.review, current) ?? marks.find(({ node }) => node === current) ?? null;
    if (mark === this.noted) return;
    this.noted = mark;
    const { retry } = this.hooks;
    refill(
      this.note,
      mark?.better && retry ? action("Try it again", () => retry(mark), true) : "",
      mark ? div("", markSign(mark.kind), ` ${mark.text}`) : summary,
    );
    this.note.scrollTop = 0;
  }

  private draw(review: ReviewView): void {
    this.review = review;
    this.drawn = JSON.stringify(review);
    this.noted = undefined;
    const { nodes, chances, marks } = review;
    const last = nodes.length - 1 || 1;
    this.slider.max = `${nodes.length - 1}`;
    this.graph.hidden = this.caption.hidden = !chances.length;
    const curve = chances.map((chance, i) => `${i} ${1 - chance}`).join(" ");
    const paths = `<path d="M0 1 ${curve}V1z"/><path d="M${curve}"/><path d="M0 .5H${last}"/>`;
    const signs = marks.map(({ node, before, kind }) => {
      const index = nodes.indexOf(node);
      const sign = button("", () => this.hooks.goTo(before), markSign(kind));
      sign.style.left = percent(index / last);
      sign.style.bottom = percent(chances[index]);
      return attributes(sign, { "aria-label": `${MARKS[kind][1]} at move ${index}` });
    });
    const svg = `<svg viewBox="0 0 ${last} 1" preserveAspectRatio="none">${paths}</svg>`;
    refill(this.plot, chances.length ? picture("", svg) : "", ...signs);
  }
}
