// The replay's list of moves, with each run of draws folded into one row.

import type { Step } from "../../protocol/types";
import { attributes, button, div, refill, span } from "../../ui/dom";

/** Rows kept in the document on each side of the current one. Games can be very long. */
const WINDOW = 250;

interface Row {
  first: number;
  count: number;
  name: string;
  landmark: string | null;
}

function fold(steps: Step[]): Row[] {
  const rows: Row[] = [];
  steps.forEach(({ name, route, landmark }, first) => {
    const last = rows.at(-1);
    const draws = (step?: Step) => step?.route[0] === "S" && !step.landmark;
    if (last && route[0] === "S" && !landmark && draws(steps[first - 1])) last.count++;
    else rows.push({ first, count: 1, name, landmark });
  });
  return rows;
}

export class MoveList {
  readonly element = attributes(div("cf-moves"), { role: "group", "aria-label": "Moves" });
  private readonly rows: Row[];
  private buttons: HTMLElement[] = [];
  private from = 0;
  private current?: HTMLElement;

  constructor(
    steps: Step[],
    private readonly goTo: (step: number) => void,
  ) {
    this.rows = fold(steps);
  }

  /** Highlight the row of the move that comes after `step` moves. */
  show(step: number): void {
    if (!this.rows.length) return;
    const index = this.rows.findLastIndex((row) => row.first <= step);
    const inWindow = (at: number) => !this.rows[at] || this.buttons[at - this.from];
    if (![index - 20, index, index + 20].every(inWindow)) this.fill(Math.max(0, index - WINDOW));
    if (this.current) attributes(this.current, { "aria-current": null, tabindex: -1 });
    this.current = attributes(this.buttons[index - this.from], {
      "aria-current": "step",
      tabindex: 0,
    });
    // scrollIntoView would scroll the notebook too.
    const { offsetTop, offsetHeight } = this.current;
    const { scrollTop, clientHeight } = this.element;
    if (offsetTop < scrollTop || offsetTop + 2 * offsetHeight > scrollTop + clientHeight) {
      this.element.scrollTop = offsetTop - clientHeight / 3;
    }
  }

  private fill(from: number): void {
    this.from = from;
    this.buttons = this.rows
      .slice(from, from + 2 * WINDOW)
      .map(({ first, count, name, landmark }) => {
        const row = button(
          "cf-move",
          () => this.goTo(first),
          span("cf-move-number", `${first + 1} `),
          span("", count > 1 ? `${name} × ${count}` : name),
          landmark ? span("cf-landmark", landmark) : "",
        );
        return attributes(row, { tabindex: -1 });
      });
    refill(this.element, ...this.buttons);
  }
}
