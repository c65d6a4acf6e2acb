// The dialog for choosing a game, its options and a deal, and for reading its rules.

import type { Answer, Menu, RuleFields } from "../../protocol/payloads";
import { action, type Dialogs, definitions } from "../../ui/dialog";
import { attributes, checkbox, div, element, refill, setText } from "../../ui/dom";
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

// biome-ignore format: a table
const GRADES: Choice[] = [["Any deal", null], ["Easy", "easy"], ["Medium", "medium"], ["Hard", "hard"]];

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** A labelled list. A value that is not among its choices is shown under the name `otherwise`. */
function select<T>(label: string, choices: [string, T][], pick: (value: T) => void) {
  const list = attributes(element("select"), { "aria-label": label });
  const show = (value: T, otherwise = [value].flat().join(", ")) => {
    const known = choices.some((choice) => same(choice[1], value));
    const all = known ? choices : [[otherwise, value] as [string, T], ...choices];
    list.replaceChildren(...all.map(([text]) => new Option(text)));
    list.selectedIndex = all.findIndex((choice) => same(choice[1], value));
    list.onchange = () => pick(all[list.selectedIndex][1]);
  };
  return { show, label: element("label", "cf-field", label, list) };
}

/** The list that sets how hard a random deal is. */
export function gradeField(board: Board): HTMLElement {
  const field = select("Difficulty", GRADES, (value) =>
    board.ask({ type: "set", name: "difficulty", value }),
  );
  field.show(board.view.settings.difficulty);
  return field.label;
}

export function openChooser(board: Board, dialogs: Dialogs): void {
  const { link } = board;
  const menu = link.get<Menu>("_menu");
  let rules = menu.rules;
  const table = div("", definitions("cf-rules", menu.table));
  const refusal = attributes(div("cf-refusal"), { role: "alert" });
  const showAnswer = (answer: Answer) => {
    setText(refusal, answer.refusal ?? "");
    if (answer.rules) table.replaceChildren(definitions("cf-rules", answer.rules));
  };

  const game = select("Game", menu.presets, change);
  const lists = OPTIONS.map(([field, label, choices]) =>
    select(label, choices, (value) => change({ [field]: value })),
  );
  const switches = SWITCHES.map(([field, label]) =>
    checkbox(label, (checked) => change({ [field]: checked })),
  );
  const number = attributes(element("input"), { inputmode: "numeric", placeholder: "Random" });
  number.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    // Or the same key press would go on to click the button that gets the focus next.
    event.preventDefault();
    deal();
  };
  number.oninput = () => offerDeal();
  const actions = div("cf-confirm");

  /** The preset last shown, after which changed rules are named. */
  let preset = "";
  function showRules(): void {
    preset = menu.presets.find(([, each]) => same(each, rules))?.[0] ?? preset;
    game.show(rules, preset ? `${preset}, changed` : menu.title);
    for (const [i, [field]] of OPTIONS.entries()) lists[i].show(rules[field]);
    for (const [i, [field]] of SWITCHES.entries()) switches[i].input.checked = !!rules[field];
    offerDeal();
  }

  function change(fields: RuleFields): void {
    rules = { ...rules, ...fields };
    showRules();
    board.ask({ type: "describe", rules }, showAnswer);
  }

  function offerDeal(): void {
    const resumes = !number.value.trim() && menu.kept.some((each) => same(each, rules));
    refill(actions, refusal, action(resumes ? "Resume" : "Deal", deal, true));
  }

  function askFirst(text: string): void {
    const keep = action("Keep playing", () => dialogs.close());
    const question = attributes(div("", text), { role: "alert" });
    // The harmless button takes Deal's place and the focus, so a second click or Enter is safe.
    actions.replaceChildren(
      question,
      action("End it and deal", () => deal(true)),
      keep,
    );
    keep.focus({ preventScroll: true });
  }

  function deal(agreed = false): void {
    board.ask({ type: "new", rules, deal: number.value, agreed }, (answer) => {
      if (answer.question) return askFirst(answer.question);
      if (!answer.refusal) return dialogs.close();
      offerDeal();
      showAnswer(answer);
    });
  }

  showRules();
  dialogs.open(
    "Games and rules",
    [
      div(
        "cf-fields cf-lead",
        game.label,
        element("label", "cf-field", "Deal number", number),
        gradeField(board),
      ),
      div("cf-fields", ...lists.map((list) => list.label)),
      div("cf-switches", ...switches.map((box) => box.label)),
      table,
    ],
    [actions],
  );
}
