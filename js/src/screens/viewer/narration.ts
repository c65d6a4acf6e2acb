// The sentence under the table of a replay.

import type { ReplayView } from "../../protocol/payloads";
import { plural } from "../../ui/dom";
import type { Cursor } from "./cursor";
import { playLabel } from "./moves";
import { markAt } from "./review";
import { isAtObstacle, stepOf, verdictAt } from "./scene";
import type { Tree } from "./tree";

/** A longer comment is cut short here, after a sentence if it can be. The list has all of it. */
const COMMENT_LENGTH = 280;
const VERDICTS = {
  winnable: "This side line can still win",
  unwinnable: "This side line loses",
  unknown: "This side line is too hard to tell",
};

/** A comment's lines as sentences: all of them, or those from one index up to another. */
function commentOn(tree: Tree, node: number, from = 0, to?: number, most = COMMENT_LENGTH): string {
  const lines = tree.comment(node)[1].split("\n").filter(Boolean).slice(from, to);
  const text = [...lines.map((line) => line.replace(/[\p{L}\d]$/u, "$&.")).join(" ")];
  if (text.length <= most) return text.join("");
  const start = text.slice(0, most).join("");
  return `${start.slice(0, start.lastIndexOf(". ") + 2) || start}…`;
}

const joined = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join(" ");

/** The verdict on a position off the main line, in a few words. */
export function sideVerdict(view: ReplayView, tree: Tree, node: number): string {
  if (view.landmarks[node] === "Won") return "This side line wins";
  const verdict = verdictAt(view, tree, node);
  if (verdict) return VERDICTS[verdict];
  return view.live?.unjudged.includes(node) ? "Checking this side line" : "A side line";
}

export function narrate(view: ReplayView, cursor: Cursor, isPanelOpen: boolean): string {
  if (cursor.pace === "search") return narrateSearch(view, cursor);
  const { tree, node, next, nextPlay = 0, isAside } = cursor;
  if (isAtObstacle(view, cursor)) {
    if (!isPanelOpen) return commentOn(tree, 0, 0, Infinity, Infinity) || view.opening;
    const onward = Boolean(next) && "Step forward to see how far play can get.";
    return joined(view.opening, commentOn(tree, 0, 0, 1), onward);
  }
  // The comment there has the play's reason, and then the obstacle on the table that it leaves.
  const endsInObstacle = (at: number) =>
    view.verdict && !tree.plays.get(at)?.length && verdictAt(view, tree, at) === "unwinnable";
  const reasonFor = (at: number) => commentOn(tree, at, 0, endsInObstacle(at) ? 1 : undefined);
  // Having stepped into a trap, hear what is wrong with it before following it.
  if (tree.traps.has(node)) return commentOn(tree, node);
  if (!next) {
    const ending = node === view.followed ? view.ending : `${sideVerdict(view, tree, node)}.`;
    return joined(ending, commentOn(tree, node, Number(node > 0 && endsInObstacle(node))));
  }
  const mark = isAside ? undefined : markAt(view.review, node);
  if (mark) return mark.text;
  const opening = !node && joined(view.opening, commentOn(tree, 0));
  const rule = view.texts[stepOf(view, next)[1]];
  if (cursor.pace === "moves") {
    const about = view.verdict && tree.plays.has(node) ? nextPlay : next;
    return joined(opening, `${cursor.index + 1}. ${rule}`, reasonFor(about));
  }
  const comment = reasonFor(next);
  // In a solution, the comment says what to do as well as why.
  if (view.verdict && comment) return joined(opening, comment);
  const moves = tree.depth[next] - cursor.index;
  const draws = tree.moves.labels[next] ? moves - 1 : moves;
  const drawn = moves > 1 && `Draw ${draws === 1 ? "once" : `${draws} times`}.`;
  return joined(opening, drawn, (!drawn || draws < moves) && rule, comment);
}

function narrateSearch(view: ReplayView, cursor: Cursor): string {
  const { tree, node, next, backedUpFrom } = cursor;
  const coming = next && `Next: ${playLabel(tree, next)}.`;
  if (backedUpFrom !== undefined) {
    const left = tree.path(backedUpFrom).slice(tree.depth[node] + 1);
    const plays = left.filter((at) => tree.plays.has(at)).length;
    const isAbove = tree.path(backedUpFrom)[tree.depth[node]] === node;
    return joined(
      isAbove ? `Back up ${plural(plays, "play")}.` : "On to another line.",
      coming || "",
    );
  }
  const isWon = view.landmarks[node] === "Won";
  const isDeadEnd = !isWon && node > 0 && !tree.plays.get(node)?.length;
  return joined(
    commentOn(tree, node) || (isWon && "Every card is home.") || (isDeadEnd && "This line ends."),
    coming || (cursor.index === cursor.last && !isWon && "That was the last line tried."),
  );
}
