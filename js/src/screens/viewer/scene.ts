// What the table shows at a place in a replay: the cards, and the arrows for what comes next.

import type { Frame, ReplayStep, ReplayView } from "../../protocol/payloads";
import type { Arrow, Marked, Piles } from "../../table/state";
import type { Cursor } from "./cursor";
import { markArrows, markAt } from "./review";
import type { Tree } from "./tree";

const TRAP_ARROWS = 2;

export const stepOf = (view: ReplayView, node: number): ReplayStep =>
  view.steps[view.stepOf[node - 1]];

/** A position, put together from the latest change to each pile on the way to it. */
export function frameAt(view: ReplayView, tree: Tree, node: number, reveal: boolean): Frame {
  const piles: Frame["piles"] = {};
  for (let at = node; at >= 0; at = tree.parent[at]) {
    const change = at ? stepOf(view, at).change : view.start;
    const hidden = reveal ? view.hidden?.[at ? view.stepOf[at - 1] + 1 : 0] : undefined;
    for (const name in change.piles) {
      piles[name] ??= hidden?.[name] ? [0, hidden[name]] : change.piles[name];
    }
  }
  const latest = node ? stepOf(view, node).change : view.start;
  return { ...latest, piles: { ...view.start.piles, ...piles } };
}

/** One arrow for all the moves from one node to another. A card still to be drawn is in the stock. */
function arrowFor(view: ReplayView, tree: Tree, from: number, to: number): Arrow {
  const { route } = stepOf(view, to);
  const card = tree.moves.labels[to].split(" ")[0];
  if (tree.parent[to] === from) return { route };
  if (card && route[0] === "W") return { route: ["S", 1, route[2]], label: `Draw to ${card}` };
  if (card) return { route, label: "Draw first" };
  return { route: stepOf(view, tree.path(to)[tree.depth[from] + 1]).route };
}

/** The plays from a node that are proved to lose, the most tempting first. */
export const trapsAt = (view: ReplayView, tree: Tree, node: number) =>
  view.traps.filter((trap) => tree.playStart[trap] === node);

/** A lost game opens on its obstacle. A play pointed out there would look like a way out. */
export const isAtObstacle = (view: ReplayView, { node, pace, isAside }: Cursor) =>
  Boolean(view.obstacle) && !node && pace === "plays" && !isAside;

export function arrowsAt(view: ReplayView, cursor: Cursor): Arrow[] {
  const { tree, node, next, nextPlay } = cursor;
  if (!next || isAtObstacle(view, cursor)) return [];
  const mark = cursor.isAside ? undefined : markAt(view.review, node);
  if (mark) return markArrows(mark);
  const traps = trapsAt(view, tree, node);
  const isTrap = traps.includes(nextPlay ?? 0);
  if (!isTrap && !((nextPlay ?? 0) in view.moments && tree.plays.has(node))) {
    return [arrowFor(view, tree, node, next)];
  }
  const losing = isTrap ? [nextPlay as number] : traps.slice(0, TRAP_ARROWS);
  const winning = tree.plays.get(node)?.filter((play) => tree.isOnMain(play)) ?? [];
  return [
    ...losing.map((play): Arrow => ({ ...arrowFor(view, tree, node, play), tone: "losing" })),
    ...winning.map((play): Arrow => ({ ...arrowFor(view, tree, node, play), tone: "winning" })),
  ];
}

/**
 * The cards that an obstacle names, wherever they can be seen. What it says of the piles holds
 * only once the blocked card is on top, so they and the cards above it are left alone until then.
 */
export function obstacleMarks({ obstacle }: ReplayView, piles: Piles): Marked[] {
  if (!obstacle) return [];
  const blocked = obstacle.blocked ?? -1;
  const isOnTop = blocked < 0 || blocked === piles.R.length - 1;
  return Object.entries(piles).flatMap(([pile, cards]) =>
    cards.flatMap((card, index): Marked[] => {
      if (pile === "R" && index === blocked) return [{ pile, index, tone: "losing" }];
      const matters = { F: false, T: isOnTop, R: isOnTop || index < blocked }[pile[0]] ?? true;
      return matters && obstacle.cards.includes(card) ? [{ pile, index }] : [];
    }),
  );
}
