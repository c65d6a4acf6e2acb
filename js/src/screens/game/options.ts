// The dialog of settings, with the player's record and the keys.

import { KEYS } from "../../input/keyboard";
import type { Menu, View } from "../../protocol/payloads";
import { type Dialogs, definitions } from "../../ui/dialog";
import { checkbox, div } from "../../ui/dom";
import type { Board } from "../board";

const SETTINGS = [
  ["four_colour", "Four-colour deck"],
  ["peek", "Hints may look at hidden cards"],
  ["winnable_light", "Show whether the game can still be won"],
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
  const section = (heading: string, list: Node) => div("", div("cf-section", heading), list);
  return () => {
    const { title, record } = link.get<Menu>("_menu");
    dialogs.open("Options", [
      div("cf-settings", ...switches),
      ...(record ? [section(`Your record at ${title}`, definitions("cf-record", record))] : []),
      section("Keys", definitions("cf-rules cf-keys", KEYS)),
    ]);
  };
}
