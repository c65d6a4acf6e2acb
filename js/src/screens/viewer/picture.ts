// A picture of a search: a dot for each position, under the one that it came from.

import { attributes, clamp, div, picture, span } from "../../ui/dom";
import type { Tree } from "./tree";

const MARGIN = 12;

/** Each play's column and row. Ends of lines take a column each, in the order tried. */
export function layOutTree(tree: Tree): Map<number, [x: number, y: number]> {
  const places = new Map<number, [number, number]>();
  const waiting = [[0, 0]];
  let columns = 0;
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [node, row] = next;
    const plays = tree.plays.get(node) ?? [];
    places.set(node, [plays.length ? 0 : columns++, row]);
    for (const play of plays.toReversed()) waiting.push([play, row + 1]);
  }
  for (const [node, place] of [...places].reverse()) {
    const below = tree.plays.get(node)?.map((play) => places.get(play)?.[0] ?? 0) ?? [];
    if (below.length) place[0] = (below[0] + below[below.length - 1]) / 2;
  }
  return places;
}

export class TreePicture {
  private readonly canvas = picture("", "");
  private readonly window = attributes(div("cf-tree-window", this.canvas), {
    role: "img",
    "aria-label": "The tree of lines tried",
    tabindex: 0,
  });
  readonly element = div(
    "cf-tree",
    this.window,
    div(
      "cf-label",
      span("cf-here", "● Here"),
      span("cf-dead", "× Dead end"),
      span("cf-won", "◆ Won"),
    ),
  );
  private shown?: [tree: Tree, node: number, newest: number, isWon: (node: number) => boolean];
  private points = new Map<number, [number, number]>();
  private laidOut?: Tree;

  constructor(goTo: (node: number) => void) {
    this.canvas.onclick = ({ clientX, clientY }) => {
      const { left, top } = this.canvas.getBoundingClientRect();
      let [nearest, least] = [0, Infinity];
      for (const [node, [x, y]] of this.points) {
        const distance = Math.hypot(clientX - left - x, clientY - top - y);
        if (distance < least) [nearest, least] = [node, distance];
      }
      if (least < 30) goTo(nearest);
    };
    new ResizeObserver(() => {
      this.laidOut = undefined;
      if (this.shown) this.show(...this.shown);
    }).observe(this.element);
  }

  /** Draw the line to `node` brightly, and what comes after the play `newest` faintly. */
  show(tree: Tree, node: number, newest: number, isWon: (node: number) => boolean): void {
    this.shown = [tree, node, newest, isWon];
    const { clientWidth, clientHeight } = this.window;
    if (!clientWidth) return;
    if (tree !== this.laidOut) this.layOut(tree, clientWidth, clientHeight);
    const line = new Set(tree.path(node));
    const paths = { untried: "", tried: "", line: "", dots: "", dead: "", won: "", here: "" };
    for (const [at, point] of this.points) {
      const dot = `M${point}h0`;
      const edge = `M${this.points.get(tree.playStart[at])}L${point}`;
      paths[line.has(at) ? "line" : at > newest ? "untried" : "tried"] += edge;
      if (at === node) paths.here = dot;
      if (isWon(at)) paths.won += `M${point}m0-6 6 6-6 6-6-6z`;
      else if (at > newest || tree.plays.get(at)?.length) paths.dots += dot;
      else paths.dead += `M${point}m-3-3 6 6m0-6-6 6`;
    }
    const markup = Object.entries(paths).map(([name, d]) => `<path class="cf-${name}" d="${d}"/>`);
    this.canvas.innerHTML = `<svg>${markup.join("")}</svg>`;
    const [x, y] = this.points.get(node) ?? [0, 0];
    const keepInView = (start: number, at: number, size: number) =>
      clamp(start, at - size * 0.8, at - size * 0.2);
    this.window.scrollTo(
      keepInView(this.window.scrollLeft, x, clientWidth),
      keepInView(this.window.scrollTop, y, clientHeight),
    );
  }

  /** Spread the tree over the room, but never so tightly that a dot cannot be clicked. */
  private layOut(tree: Tree, width: number, height: number): void {
    this.laidOut = tree;
    this.points = layOutTree(tree);
    const points = [...this.points.values()];
    [width, height].forEach((room, axis) => {
      const most = points.reduce((most, point) => Math.max(most, point[axis]), 0);
      const gap = clamp((room - 2 * MARGIN - 1) / (most || 1), 9, 40);
      const margin = Math.max(MARGIN, axis ? 0 : (room - 1 - most * gap) / 2);
      for (const point of points) point[axis] = Math.round(margin + point[axis] * gap);
      this.canvas.style[axis ? "height" : "width"] = `${Math.floor(2 * margin + most * gap)}px`;
    });
  }
}
