// What sits beside the message: safe cards home, the odds, the light and the solver's buttons.

import type { PlainIntent, View } from "../../protocol/payloads";
import { action } from "../../ui/dialog";
import { attributes, button, control, setShown, setText, span } from "../../ui/dom";
import { type Icon, icon } from "../../ui/icons";
import type { Board } from "../board";

const LIGHTS = {
  winnable: "Winnable",
  unwinnable: "Not winnable",
  unknown: "Too hard to tell",
  checking: "Checking…",
};

/** Returns a function to call with each view. */
export function mountExtras(board: Board): (view: View) => void {
  // On a narrow board these show only their names.
  const small = (name: string, picture: Icon, type: PlainIntent["type"], title = name) =>
    attributes(
      control(
        name,
        button("cf-small", () => board.ask({ type }), icon(picture), span("", name)),
      ),
      { "aria-label": name, title },
    );
  const safe = small("Safe cards home", "home", "safe", "Send home the cards that are safe (A)");
  board.addShortcut("A", attributes(safe, { "aria-keyshortcuts": "A" }));
  const rewind = small("Back to winnable", "undo", "rewind");
  const solution = small("Show solution", "solution", "solution");
  const why = control("show solution", small("Why?", "question", "solution"));
  const stop = control(
    "stop",
    action("Stop", () => board.ask({ type: "stop" }), true),
  );
  const light = attributes(span("cf-light"), { role: "status" });
  const band = span("");
  const chance = span("cf-value");
  const explain = () => board.view.odds && board.say(board.view.odds.summary);
  const others = span("cf-label");
  const gauge = button("cf-gauge", explain, span("cf-gauge-bar", band), chance, others);
  board.shell.extras.append(safe, gauge, light, why, rewind, stop, solution);

  return (view) => {
    const { status, settings, watching, picker } = view;
    const lit = Boolean(settings.winnable_light) && status !== "won";
    const verdict = (board.predicted ? null : view.light) ?? "checking";
    const isLost = lit && verdict === "unwinnable";
    const isOpen = !watching && status === "playing";
    setShown(attributes(light, { "data-light": verdict }), lit);
    setText(light, picker?.unknown ? `${picker.unknown} cards unknown` : LIGHTS[verdict]);
    setShown(safe, isOpen && view.hasSafeCards && !view.canFinish && !isLost);
    setShown(why, isOpen && isLost);
    setShown(rewind, isLost && view.canUndo);
    setShown(stop, Boolean(watching));
    setShown(solution, isOpen && !isLost);

    const odds = board.predicted ? null : view.odds;
    const [low, high] = odds?.interval ?? [0, 0];
    const name = `Odds: ${odds?.summary ?? "not yet known"} ${odds?.others ?? ""}`.trim();
    // A game can be stuck before its stock has been seen, and then the odds would still give hope.
    const wantsOdds = picker ? !picker.question : settings.show_odds;
    setShown(gauge, Boolean(wantsOdds) && status === "playing");
    setText(chance, odds?.text ?? "…");
    setText(others, odds?.others || "Odds of a win");
    attributes(gauge, { "aria-label": name, title: name });
    attributes(band, { style: `--cf-low:${100 * low}%;width:${100 * high}%` });
  };
}
