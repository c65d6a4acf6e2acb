// The player's record: its figures, and a chart of the last games.

import type { KeptGame } from "../../protocol/payloads";
import { attributes, div, span } from "../../ui/dom";

export const section = (heading: string, ...body: Node[]) =>
  div("", div("cf-section", heading), ...body);

/** A date in the player's own time zone, with the year only if it is another. */
export function when(iso: string): string {
  const date = new Date(iso);
  const now = new Date();
  if (date.toDateString() === now.toDateString()) {
    return date.toLocaleTimeString([], { timeStyle: "short" });
  }
  const year = date.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString([], { day: "numeric", month: "short", year });
}

/** A bar for each game, oldest first, as tall as its moves. A win's is filled. */
export function resultsChart(games: KeptGame[]): HTMLElement {
  if (games.length < 2) return div("");
  const most = Math.max(1, ...games.map((game) => game.moves));
  const bars = games.map(({ name, date, text, isWon, moves }) =>
    attributes(span(isWon ? "cf-won" : ""), {
      style: `height:${(100 * moves) / most}%`,
      title: `${name}. ${text} · ${when(date)}`,
    }),
  );
  const wins = games.filter((game) => game.isWon).length;
  const summary = `Moves in your last ${games.length} games. Filled bars are wins.`;
  const [first, last] = [games[0], games[games.length - 1]].map(({ date }) => span("", when(date)));
  return div(
    "cf-results",
    div("cf-aside", summary),
    attributes(div("cf-results-bars", ...bars), { role: "img", "aria-label": `${wins} won` }),
    div("cf-aside", first, last),
  );
}
