import type { Point } from "./geometry";
import type { ArrowTone } from "./state";

const HEAD = 26;

/** Shapes that tell a winning arrow from a losing one without the help of colour. */
const BADGES = {
  hint: "",
  winning: `<circle r="15"/><path class="cf-sign" d="M-7 1l5 5 9-11"/>`,
  losing: `<circle r="15"/><path class="cf-sign" d="M-6-6 6 6M6-6-6 6"/>`,
  forbidden: `<circle r="15"/><path class="cf-sign" d="M-10 10 10-10"/>`,
};

/** The control point of an arrow's curve. */
function bendOf(from: Point, to: Point): Point {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  // Bow downwards, where there is more room than above the top row.
  const bow = (dx < 0 ? -1 : 1) * Math.min(0.3, 70 / Math.hypot(dx, dy));
  return { x: from.x + dx / 2 - dy * bow, y: from.y + dy / 2 + dx * bow };
}

/** The point that is `share` of the way along an arrow. */
function along(from: Point, to: Point, share: number): Point {
  const bend = bendOf(from, to);
  const mix = (axis: "x" | "y") =>
    (1 - share) ** 2 * from[axis] + 2 * share * (1 - share) * bend[axis] + share ** 2 * to[axis];
  return { x: mix("x"), y: mix("y") };
}

/** SVG markup for a curved arrow between two points of the table. */
export function arrowMarkup(from: Point, to: Point, tone: ArrowTone): string {
  const bend = bendOf(from, to);
  const angle = Math.atan2(to.y - bend.y, to.x - bend.x);
  const behindTip = (turn: number, length: number) =>
    `${to.x - length * Math.cos(angle + turn)} ${to.y - length * Math.sin(angle + turn)}`;
  const shaft = `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${behindTip(0, HEAD * 0.8)}`;
  const head = `M${to.x} ${to.y}L${behindTip(0.45, HEAD)} ${behindTip(-0.45, HEAD)}z`;
  const shape = `<path class="cf-shaft" d="${shaft}"/><path d="${head}"/>`;
  const { x, y } = along(from, to, 0.45);
  const badge = `<g class="cf-badge" transform="translate(${x} ${y})">${BADGES[tone]}</g>`;
  return `<g data-arrow="${tone}"><g class="cf-arrow-edge">${shape}</g>${shape}${badge}</g>`;
}
