// The dialog that begins a game on a real table, at the deal or under way.

import type { RuleFields } from "../../protocol/payloads";
import { rankIndex } from "../../table/piles";
import { action, type Dialogs } from "../../ui/dialog";
import { attributes, div, element, setText } from "../../ui/dom";
import type { Board } from "../board";
import { cardGrid, RANKS } from "./picker";

export const REAL_TABLE = "A game on a real table";

export function openSetup(board: Board, dialogs: Dialogs, rules: RuleFields): void {
  const refusal = attributes(div("cf-refusal"), { role: "alert" });
  const begin = (table: Record<string, string>) =>
    board.ask({ type: "realTable", rules, table }, (answer) =>
      answer.refusal ? setText(refusal, answer.refusal) : dialogs.close(),
    );

  function underWay(): void {
    const fields = new Map<string, HTMLInputElement | HTMLSelectElement>();
    const piles: HTMLInputElement[] = [];
    const labelled = (name: string, label: string, field: HTMLInputElement | HTMLSelectElement) => {
      fields.set(name, field);
      return element("label", "cf-field", label, attributes(field, { "aria-label": label }));
    };
    const number = (name: string, label: string) =>
      labelled(name, label, attributes(element("input"), { inputmode: "numeric" }));
    const pile = (name: string, label: string) => {
      // On a phone the cards below are its keyboard.
      const field = attributes(element("input"), { inputmode: "none", autocomplete: "off" });
      field.onfocus = () => fill(field);
      field.oninput = () => fill(field);
      piles.push(field);
      return labelled(name, label, field);
    };
    const words = (field: HTMLInputElement) =>
      field.value
        .toUpperCase()
        .replaceAll("10", "T")
        .split(/[\s,]+/)
        .filter(Boolean);
    const write = (cards: string[]) => {
      filling.value = cards.join(" ");
      fill(filling);
    };
    const { grid, offer } = cardGrid(board, (card) => write([...words(filling), card]));
    let filling: HTMLInputElement;
    function fill(field: HTMLInputElement): void {
      filling = field;
      for (const each of piles) each.classList.toggle("cf-filling", each === field);
      const used = piles.flatMap(words);
      offer((card) => used.filter((each) => each === card).length < Number(rules.decks));
    }

    const ranks = RANKS.map((rank, index) => new Option(rankIndex(rank), `${index + 1}`));
    const table = div(
      "cf-fields cf-piles",
      pile("F", "Top cards home"),
      rules.base ? "" : labelled("base", "Base rank", element("select", "", ...ranks)),
      rules.passes ? number("pass", "Pass") : "",
      pile("R", "Reserve shows"),
      number("reserve", "Cards in reserve"),
      pile("W", "Waste shows"),
      number("waste", "Cards in waste"),
      ...Array.from({ length: Number(rules.piles) }, (_, i) => pile(`T${i + 1}`, `Pile ${i + 1}`)),
    );
    fill(piles[0]);
    const start = () => begin(Object.fromEntries([...fields].map(([n, { value }]) => [n, value])));
    const erase = action("Erase", () => write(words(filling).slice(0, -1)));
    dialogs.open(
      REAL_TABLE,
      [div("cf-aside", "Choose a pile, then its cards, with the top one last."), table, grid],
      [div("cf-confirm", refusal, erase, action("Start", start, true))],
    );
  }

  const { grid, offer } = cardGrid(board, (card) => begin({ F: card }));
  offer(() => true);
  dialogs.open(
    REAL_TABLE,
    [
      div(
        "",
        "Deal your own cards. The board asks for each that comes up, and gives the best play.",
      ),
      ...(rules.base ? [] : [div("cf-section", "Which card starts the foundations?"), grid]),
    ],
    [
      div(
        "cf-confirm",
        refusal,
        action("It is under way", underWay),
        rules.base ? action("Start", () => begin({}), true) : "",
      ),
    ],
  );
}
