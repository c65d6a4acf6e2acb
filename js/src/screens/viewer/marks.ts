// How a mark on a move is shown. Each has a sign as well as a colour.

import { attributes, span } from "../../ui/dom";

export const SIGNS: Record<string, string> = {
  "!": "Key moment",
  "!!": "Decisive play",
  "!?": "Bold",
  "?!": "Doubtful",
  "?": "Mistake",
  "??": "Blunder",
  "~": "Unlucky",
  "×": "Lost the game",
};

export function markSign(sign: string): HTMLElement {
  const values = { "data-sign": sign, role: "img", "aria-label": SIGNS[sign], title: SIGNS[sign] };
  return attributes(span("cf-mark", sign), values);
}
