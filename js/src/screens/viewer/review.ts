// A game's review: a graph of the chance of winning, with a sentence for each marked move.

import type { ReviewMark, ReviewView } from "../../protocol/payloads";
import { action } from "../../ui/dialog";
import { attributes, button, div, element, picture, refill, setShown } from "../../ui/dom";
import { markSign, SIGNS } from "./marks";

interface Hooks {
  goTo(node: number): void;
  /** With this, the panel gives a mark's sentence in place of the summary, and another try. */
  retry?(mark: ReviewMark): void;
}

/** The mark on the play that was chosen in this position. */
export const markAt = (review: ReviewView | null, node: number) =>
  review?.marks.find(({ before }) => before === node);

export const markNear = (review: ReviewView | null, at: number) =>
  markAt(review, at) ?? review?.marks.find(({ node }) => node === at);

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
  private noted?: ReviewMark | string;

  constructor(private readonly hooks: Hooks) {
    this.slider.oninput = () => hooks.goTo(this.review?.nodes[this.slider.valueAsNumber] ?? 0);
    this.element.hidden = true;
  }

  show(review: ReviewView | null, current: number): void {
    setShown(this.element, Boolean(review));
    if (!review) return;
    const isNew = review !== this.review && JSON.stringify(review) !== JSON.stringify(this.review);
    if (isNew) this.draw(review);
    const { nodes, chances, summary } = this.review as ReviewView;
    const index = nodes.indexOf(current);
    const chance = chances[index]?.[0];
    this.caption.textContent = `Chance, from the cards seen${chance ? `: ${chance}` : ""}`;
    this.needle.hidden = index < 0;
    this.needle.style.left = percent(index / (nodes.length - 1 || 1));
    if (index >= 0) this.slider.value = `${index}`;
    attributes(this.slider, { "aria-valuetext": chance ? `Move ${index}, ${chance}` : null });
    const { retry } = this.hooks;
    const mark = retry && markNear(this.review, current);
    // On another line, the summary must not seem to speak of that line.
    const whole = index < 0 ? `As first played: ${summary}` : summary;
    if ((mark ?? whole) === this.noted) return;
    this.noted = mark ?? whole;
    refill(
      this.note,
      mark?.arrows[1] && retry ? action("Try it again", () => retry(mark), true) : "",
      mark ? div("", markSign(mark.sign), ` ${mark.text}`) : div("", whole),
    );
    this.note.scrollTop = 0;
  }

  private draw(review: ReviewView): void {
    this.review = review;
    this.noted = undefined;
    const { nodes, chances, marks } = review;
    const last = nodes.length - 1 || 1;
    this.slider.max = `${nodes.length - 1}`;
    this.graph.hidden = this.caption.hidden = !chances.length;
    // Where the chance is only a range, the line opens into a band.
    const [low, high] = [1, 2].map((end) => chances.map((at, i) => `${i} ${1 - Number(at[end])}`));
    const paths = [`0 1 ${low}V1z`, `${low} ${high.reverse()}z`, `0 .5H${last}`];
    const signs = marks.map(({ node, before, sign }) => {
      const index = nodes.indexOf(node);
      const jump = button("", () => this.hooks.goTo(before), markSign(sign));
      jump.style.left = percent(index / last);
      jump.style.bottom = percent(chances[index]?.[1]);
      return attributes(jump, { "aria-label": `${SIGNS[sign]} at move ${index}` });
    });
    const markup = paths.map((path) => `<path d="M${path}"/>`).join("");
    const svg = `<svg viewBox="0 0 ${last} 1" preserveAspectRatio="none">${markup}</svg>`;
    refill(this.plot, chances.length ? picture("", svg) : "", ...signs);
  }
}
