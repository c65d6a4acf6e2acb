// How a mark on a move is shown. Each has a sign as well as a colour.

import { attributes, span } from "../../ui/dom";
import type { MarkKind } from "./tree";

export const MARKS: Record<MarkKind, [sign: string, name: string]> = {
  mistake: ["?", "Mistake"],
  blunder: ["??", "Blunder"],
  unlucky: ["~", "Unlucky"],
  losing: ["×", "Lost the game"],
  trap: ["×", "Loses"],
  key: ["!", "Key moment"],
  only: ["!!", "Only win"],
};

export function markSign(kind: MarkKind): HTMLElement {
  const [sign, name] = MARKS[kind];
  const values = { "data-kind": kind, role: "img", "aria-label": name, title: name };
  return attributes(span("cf-mark", sign), values);
}
