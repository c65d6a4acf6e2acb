import type { Point } from "./geometry";

const HEAD = 26;

/** SVG markup for a curved arrow between two points of the table. */
export function arrowMarkup(from: Point, to: Point): string {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  // Bow downwards, where there is more room than above the top row.
  const bow = (dx < 0 ? -1 : 1) * Math.min(0.3, 70 / Math.hypot(dx, dy));
  const bend = { x: from.x + dx / 2 - dy * bow, y: from.y + dy / 2 + dx * bow };
  const angle = Math.atan2(to.y - bend.y, to.x - bend.x);
  const behindTip = (turn: number, length: number) =>
    `${to.x - length * Math.cos(angle + turn)} ${to.y - length * Math.sin(angle + turn)}`;
  const shaft = `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${behindTip(0, HEAD * 0.8)}`;
  const head = `M${to.x} ${to.y}L${behindTip(0.45, HEAD)} ${behindTip(-0.45, HEAD)}z`;
  const shape = `<path d="${shaft}" fill="none"/><path d="${head}"/>`;
  return `<g class="cf-arrow-edge">${shape}</g><g>${shape}</g>`;
}
