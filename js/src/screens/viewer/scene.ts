// What the table shows at a place in a replay: the cards, their marks and what comes next.

import type { ArrowView, Frame, ReplayView } from "../../protocol/payloads";
import type { Marked, Piles } from "../../table/state";
import type { Cursor } from "./cursor";
import type { Tree } from "./tree";

export const stepOf = (view: ReplayView, node: number) => view.steps[view.stepOf[node - 1]];

/** A node's place in the lists that have the start, and then each step. */
export const placeOf = (view: ReplayView, node: number) => (view.stepOf[node - 1] ?? -1) + 1;

/** A position, put together from the latest change to each pile on the way to it. */
export function frameAt(view: ReplayView, tree: Tree, node: number, reveal: boolean): Frame {
  const piles: Frame["piles"] = {};
  for (let at = node; at >= 0; at = tree.parent[at]) {
    const hidden = reveal ? view.hidden?.[placeOf(view, at)] : undefined;
    for (const [name, pile] of Object.entries(at ? stepOf(view, at)[3] : view.start.piles)) {
      piles[name] ??= hidden?.[name] ? [0, hidden[name]] : pile;
    }
  }
  const { start } = view;
  const [passesLeft, score] = node ? stepOf(view, node).slice(4) : [start.passesLeft, start.score];
  return { piles: { ...start.piles, ...piles }, passesLeft, score } as Frame;
}

/** What is proved of a position. */
export function verdictAt({ verdicts }: ReplayView, tree: Tree, node: number) {
  return tree.path(node).some((at) => verdicts[at] === "unwinnable")
    ? "unwinnable"
    : verdicts[node];
}

/** A lost game opens on its obstacle. A play pointed out there would look like a way out. */
export const isAtObstacle = (view: ReplayView, { node, pace, isAside }: Cursor) =>
  view.verdict === "unwinnable" && !node && pace === "plays" && !isAside;

/** The position's own arrows, or else one for what comes next. A side line has both. */
export function arrowsAt(view: ReplayView, cursor: Cursor): ArrowView[] {
  const { tree, node, next, nextPlay = 0, isAside } = cursor;
  const own = view.marks[node]?.arrows ?? [];
  if (!next || isAtObstacle(view, cursor) || (own.length && !isAside)) return own;
  const [first] = stepOf(view, tree.path(next)[tree.depth[node] + 1]);
  const coming = (tree.parent[next] !== node && stepOf(view, next)[2]) || { transfer: first };
  if (tree.traps.has(nextPlay)) {
    const others = own.filter(({ tone }) => tone !== "losing");
    return [{ ...coming, tone: "losing", meaning: "Loses" }, ...others];
  }
  return own.some(({ transfer }) => `${transfer}` === `${coming.transfer}`)
    ? own
    : [...own, coming];
}

/** The highlights on cards that can be seen, and the cross on an obstacle's blocked card. */
export function highlightsAt({ marks, blocked }: ReplayView, node: number, piles: Piles): Marked[] {
  const seen = (marks[node]?.marked ?? []).filter(
    ({ pile, index }) =>
      index === undefined || (piles[pile][index] && !(pile === "R" && index === blocked)),
  );
  return blocked === null ? seen : [...seen, { pile: "R", index: blocked, tone: "losing" }];
}
