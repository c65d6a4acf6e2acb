// The dialog of settings, with the player's record and the keys.

import { KEYS } from "../../input/keyboard";
import type { Menu, View } from "../../protocol/payloads";
import { action, type Dialogs, definitions } from "../../ui/dialog";
import { checkbox, div, ignoreSecondClick } from "../../ui/dom";
import type { Board } from "../board";
import { gradeField } from "./chooser";

const SETTINGS = [
  ["four_colour", "Four-colour deck"],
  ["left_handed", "Left-handed layout"],
  ["peek", "Hints may look at hidden cards"],
  ["winnable_light", "Show whether the game can still be won"],
  ["show_odds", "Show the odds, from the cards seen"],
  ["winnable_only", "Deal winnable games only"],
];

/** Ask before something that cannot be undone. The harmless button has the focus. */
export function confirm(
  dialogs: Dialogs,
  [title, text, no, yes]: [title: string, text: string, no: string, yes: string],
  act: () => void,
): void {
  const agree = () => {
    dialogs.close();
    act();
  };
  dialogs.open(
    title,
    [div("", text)],
    [action(no, () => dialogs.close()), action(yes, agree, true)],
  );
}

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
  const section = (heading: string, ...body: Node[]) =>
    div("", div("cf-section", heading), ...body);

  return () => {
    const { title, record } = link.get<Menu>("_menu");
    const warning = `Your wins, streak and bests at ${title} will be erased for good.`;
    const reset = action("Reset record", () => {
      ignoreSecondClick(board.root);
      confirm(dialogs, ["Reset your record?", warning, "Keep it", "Reset"], () =>
        board.ask({ type: "resetRecord" }),
      );
    });
    dialogs.open("Options", [
      div("cf-settings", ...switches, gradeField(board)),
      ...(record
        ? [section(`Your record at ${title}`, definitions("cf-record", record), reset)]
        : []),
      section("Keys", definitions("cf-rules cf-keys", KEYS)),
    ]);
  };
}
