// The dialog of settings, with the player's record and the keys.

import { KEYS } from "../../input/keyboard";
import type { Link } from "../../protocol/connection";
import type { Menu } from "../../protocol/types";
import { type Dialogs, definitions } from "../../ui/dialog";
import { checkbox, div } from "../../ui/dom";

const SETTINGS = [
  ["four_colour", "Four-colour deck"],
  ["peek", "Hints may look at hidden cards"],
  ["winnable_light", "Show whether the game can still be won"],
  ["winnable_only", "Deal winnable games only"],
];

/** Returns a function that opens the dialog. */
export function makeOptions(link: Link, dialogs: Dialogs): () => void {
  const switches = SETTINGS.map(([trait, label]) => {
    const box = checkbox(label, (checked) => link.set(trait, checked));
    const follow = () => {
      box.input.checked = link.get<boolean>(trait);
    };
    link.watch([trait], follow);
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
