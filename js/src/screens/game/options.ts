// The dialog of settings, with the player's record and the keys.

import { KEYS } from "../../input/keyboard";
import type { Menu, View } from "../../protocol/payloads";
import { action, type Dialogs, definitions } from "../../ui/dialog";
import { checkbox, div, ignoreSecondClick } from "../../ui/dom";
import type { Board } from "../board";
import { gradeField } from "./chooser";
import { resultsChart, section } from "./record";

const SETTINGS = [
  ["four_colour", "Four-colour deck"],
  ["left_handed", "Left-handed layout"],
  ["peek", "Hints may look at hidden cards"],
  ["winnable_light", "Show whether the game can still be won"],
  ["show_odds", "Show the odds, from the cards seen"],
  ["winnable_only", "Deal winnable games only"],
];

/** Returns a function that opens the dialog. */
export function makeOptions(board: Board, dialogs: Dialogs): () => void {
  const { link } = board;
  const switches = SETTINGS.map(([name, label]) => {
    const box = checkbox(label, (value) => board.ask({ type: "set", name, value }));
    let known: unknown;
    const follow = () => {
      const value = link.get<View>("_view").settings[name];
      if (value !== known) box.input.checked = Boolean(value);
      known = value;
    };
    link.watch(["_view"], follow);
    follow();
    return box.label;
  });

  function askToReset(title: string): void {
    ignoreSecondClick(board.root);
    const reset = () => {
      dialogs.close();
      board.ask({ type: "resetRecord" });
    };
    const warning = `Your wins, streak and bests at ${title} start again. Your games are kept.`;
    // The harmless button has the focus.
    const answers = [action("Keep it", () => dialogs.close()), action("Reset", reset, true)];
    dialogs.open("Reset your record?", [div("", warning)], answers);
  }

  return () => {
    const { title, record, results } = link.get<Menu>("_menu");
    const reset = action("Reset record", () => askToReset(title));
    const grade = gradeField(board.view.settings.difficulty, (value) =>
      board.ask({ type: "set", name: "difficulty", value }),
    );
    dialogs.open("Options", [
      div("cf-settings", ...switches, grade),
      ...(record
        ? [
            section(
              `Your record at ${title}`,
              definitions("cf-record", record),
              resultsChart(results),
              reset,
            ),
          ]
        : []),
      section("Keys", definitions("cf-rules cf-keys", KEYS)),
    ]);
  };
}
