// The dialog for choosing a game, its options and a deal, and for reading its rules.

import type { Answer, Menu, RuleFields } from "../../protocol/types";
import { action, type Dialogs, definitions } from "../../ui/dialog";
import { attributes, checkbox, div, element, setText } from "../../ui/dom";
import type { Board } from "../board";

type Choice = [label: string, value: unknown];

const numbers = (...values: number[]) => values.map((value): Choice => [`${value}`, value]);

// biome-ignore format: a table
const OPTIONS: [field: string, label: string, choices: Choice[]][] = [
  ["draw", "Cards in a draw", numbers(1, 2, 3)],
  ["passes", "Passes", [["Unlimited", null], ...numbers(1, 2, 3)]],
  ["moves", "Between piles", [["Any run", "runs"], ["Top or whole", "top-or-whole"], ["Whole piles", "whole"], ["Single cards", "single"]]],
  ["build", "Build down", [["Alternating", "alternate"], ["In suit", "suit"], ["In any suit", "any"]]],
  ["spaces", "Late spaces take", [["Any card", "any"], ["Waste only", "waste"]]],
];

const SWITCHES = [
  ["build_on_base", "Build on the base rank"],
  ["auto_fill", "Reserve fills spaces"],
  ["open_reserve", "Open reserve"],
];

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

function select(label: string, choices: Choice[], value: unknown, pick: (value: unknown) => void) {
  const list = element("select");
  const show = (current: unknown, otherwise = [current].flat().join(", ")) => {
    const known = choices.some((choice) => same(choice[1], current));
    const all: Choice[] = known ? choices : [...choices, [otherwise, current]];
    list.replaceChildren(...all.map(([text]) => new Option(text)));
    list.selectedIndex = all.findIndex((choice) => same(choice[1], current));
    list.onchange = () => pick(all[list.selectedIndex][1]);
  };
  show(value, label === "Game" ? "This game" : undefined);
  return {
    show,
    label: element("label", "cf-field", label, attributes(list, { "aria-label": label })),
  };
}

export function openChooser(board: Board, dialogs: Dialogs, inProgress: boolean): void {
  const { link } = board;
  const menu = link.get<Menu>("_menu");
  let rules = menu.rules;
  const table = div("", definitions("cf-rules", menu.table));
  const refusal = attributes(div("cf-refusal"), { role: "alert" });
  const showAnswer = (answer: Answer) => {
    setText(refusal, answer.refusal ?? "");
    if (answer.rules) table.replaceChildren(definitions("cf-rules", answer.rules));
  };
  const change = (fields: RuleFields) => {
    rules = { ...rules, ...fields };
    OPTIONS.forEach(([field], i) => {
      lists[i].show(rules[field]);
    });
    SWITCHES.forEach(([field], i) => {
      switches[i].input.checked = Boolean(rules[field]);
    });
    board.ask({ type: "describe", rules }, showAnswer);
  };
  const game = select("Game", menu.presets, rules, (preset) => change(preset as RuleFields));
  const lists = OPTIONS.map(([field, label, choices]) =>
    select(label, choices, rules[field], (value) => change({ [field]: value })),
  );
  const switches = SWITCHES.map(([field, label]) => {
    const box = checkbox(label, (checked) => change({ [field]: checked }));
    box.input.checked = Boolean(rules[field]);
    return box;
  });
  const number = attributes(element("input"), { inputmode: "numeric", placeholder: "Random" });
  const deal = () =>
    board.ask({ type: "new", rules, deal: number.value }, (answer) =>
      answer.refusal ? showAnswer(answer) : dialogs.close(),
    );
  number.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    // Or the same key press would go on to click the button that gets the focus next.
    event.preventDefault();
    deal();
  };
  if (inProgress) refusal.append(div("cf-aside", "Dealing ends the game in progress."));
  dialogs.open(
    "Games and rules",
    [
      div("cf-fields cf-lead", game.label, element("label", "cf-field", "Deal number", number)),
      div("cf-fields", ...lists.map((list) => list.label)),
      div("cf-switches", ...switches.map((box) => box.label)),
      table,
    ],
    [div("cf-confirm", refusal, action("Deal", deal, true))],
  );
}
