// The dialog for choosing a game, its options and a deal, going back to one, and reading the rules.

import type { Answer, Daily, Intent, KeptGame, Menu, RuleFields } from "../../protocol/payloads";
import { action, type Dialogs, definitions } from "../../ui/dialog";
import { attributes, checkbox, div, element, ignoreSecondClick, setText, span } from "../../ui/dom";
import type { Board } from "../board";
import { section, when } from "./record";
import { openSetup, REAL_TABLE } from "./setup";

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
export function gradeField(value: unknown, pick: (value: unknown) => void): HTMLElement {
  const field = select("Difficulty", GRADES, pick);
  field.show(value);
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
  // Like the rest of this dialog, it takes effect only with Deal.
  let difficulty = board.view.settings.difficulty;
  const grade = gradeField(difficulty, (value) => {
    difficulty = value;
  });

  /** The preset last shown, after which changed rules are named. */
  let preset = "";
  function showRules(): void {
    preset = menu.presets.find(([, each]) => same(each, rules))?.[0] ?? preset;
    game.show(rules, preset ? `${preset}, changed` : menu.title);
    for (const [i, [field]] of OPTIONS.entries()) lists[i].show(rules[field]);
    for (const [i, [field]] of SWITCHES.entries()) switches[i].input.checked = !!rules[field];
  }

  function change(fields: RuleFields): void {
    rules = { ...rules, ...fields };
    showRules();
    board.ask({ type: "describe", rules }, showAnswer);
  }

  function choose(intent: Intent): void {
    ignoreSecondClick(board.root);
    board.ask(intent, (answer) => (answer.refusal ? showAnswer(answer) : dialogs.close()));
  }

  const deal = () => choose({ type: "new", rules, deal: number.value, difficulty });

  function daily({ title, rules, streak, isWon }: Daily): HTMLElement {
    const made = action(`Today’s ${title}`, () => choose({ type: "daily", rules }));
    const notes = [isWon && "Won", streak > 1 && `${streak} days in a row`].filter(Boolean);
    made.append(span("cf-aside", notes.join(" · ") || "Can be won"));
    return made;
  }

  function recent({ id, name, date, text, isWon }: KeptGame): HTMLElement {
    const tool = (label: string, type: "reopen" | "rewatch") =>
      attributes(
        action(label, () => choose({ type, kept: id })),
        { "aria-label": `${label} ${name}` },
      );
    const about = div("", div("", name), div("cf-aside", `${text} · ${when(date)}`));
    return element(
      "li",
      "",
      about,
      tool(isWon ? "Open" : "Resume", "reopen"),
      tool("Replay", "rewatch"),
    );
  }

  showRules();
  dialogs.open(
    "Games and rules",
    [
      div(
        "cf-fields cf-lead",
        game.label,
        element("label", "cf-field", "Deal number", number),
        grade,
      ),
      div("cf-dailies", ...menu.dailies.map(daily)),
      ...(menu.recent.length
        ? [section("Recent games", element("ul", "cf-recent", ...menu.recent.map(recent)))]
        : []),
      section("Rules", div("cf-fields", ...lists.map((list) => list.label))),
      div("cf-switches", ...switches.map((box) => box.label)),
      table,
    ],
    [
      div(
        "cf-confirm",
        refusal,
        action(REAL_TABLE, () => openSetup(board, dialogs, rules)),
        action("Deal", deal, true),
      ),
    ],
  );
}
