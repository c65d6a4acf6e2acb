// The sentence under the table of a replay.

import type { ReplayView } from "../../protocol/payloads";
import { plural } from "../../ui/dom";
import type { Cursor } from "./cursor";
import { playLabel } from "./moves";
import { markAt } from "./review";
import { isAtObstacle, stepOf } from "./scene";

/** A longer comment is cut short here, after a sentence if it can be. The list has all of it. */
const COMMENT_LENGTH = 220;

function commentOn(view: ReplayView, node: number): string {
  const text = [...(view.tree.comments[node] ?? "")];
  if (text.length <= COMMENT_LENGTH) return text.join("");
  const start = text.slice(0, COMMENT_LENGTH).join("");
  return `${start.slice(0, start.lastIndexOf(". ") + 2) || start}…`;
}

const joined = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join(" ");

export function narrate(view: ReplayView, cursor: Cursor, isPanelOpen: boolean): string {
  if (cursor.pace === "search") return narrateSearch(view, cursor);
  const { tree, node, next, nextPlay = 0 } = cursor;
  if (view.obstacle && isAtObstacle(view, cursor)) {
    const { headline, reasons } = view.obstacle;
    const onward = Boolean(next) && "Step forward to see how far play can get.";
    return isPanelOpen
      ? joined(view.opening, onward, commentOn(view, 0))
      : joined(headline, ...reasons);
  }
  // Having stepped into a trap, hear what is wrong with it before following it.
  if (view.traps.includes(node)) return commentOn(view, node);
  if (!next) {
    const comment = commentOn(view, node);
    if (node === view.followed) return joined(view.ending, comment);
    return comment || (view.landmarks[node] === "Won" ? "This line wins." : "This line ends here.");
  }
  const mark = cursor.isAside ? undefined : markAt(view.review, node);
  if (mark) return mark.text;
  if (view.traps.includes(next)) return commentOn(view, next);
  const opening = !node && joined(view.opening, commentOn(view, 0));
  const warning = tree.plays.has(node) && view.moments[nextPlay]?.warning;
  const rule = view.texts[stepOf(view, next).text];
  if (cursor.pace === "moves") {
    return joined(opening, warning, `${cursor.index + 1}. ${rule}`, commentOn(view, next));
  }
  const moves = tree.depth[next] - cursor.index;
  const draws = tree.moves.labels[next] ? moves - 1 : moves;
  const plain =
    moves === 1
      ? rule
      : joined(`Draw ${draws === 1 ? "once" : `${draws} times`}.`, draws < moves && rule);
  return joined(opening, warning, view.reasons[next] ?? plain, commentOn(view, next));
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
    commentOn(view, node) || (isWon && "Every card is home.") || (isDeadEnd && "This line ends."),
    coming || (cursor.index === cursor.last && !isWon && "That was the last line tried."),
  );
}
