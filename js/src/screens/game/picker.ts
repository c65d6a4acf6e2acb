// A game on a real table: asking for each card that comes up, and correcting a name.

import type { Answer, Picker, View } from "../../protocol/payloads";
import { cardName, pileName, rankIndex, SUIT_NAMES, SUITS } from "../../table/piles";
import { action } from "../../ui/dialog";
import {
  attributes,
  button,
  div,
  element,
  ignoreSecondClick,
  refill,
  setEnabled,
  setShown,
  setText,
  span,
} from "../../ui/dom";
import { icon } from "../../ui/icons";
import { isTyping } from "../../ui/keys";
import type { Board } from "../board";

export const RANKS = [..."A23456789TJQK"];
const WHOLE_CARD = /^(10|[2-9tjqka])[shcd]$/i;
const symbol = (suit: number) => `${"♠♥♣♦"[suit]}\ufe0e`;

/** A button for each card. Each keeps its place, so that the hand learns where it is. */
export function cardGrid(board: Board, pick: (card: string) => void) {
  const keys = new Map<string, HTMLButtonElement>();
  const rows = [...SUITS].map((suit, index) =>
    div(
      "cf-ranks",
      ...RANKS.map((rank) => {
        const face = `${rankIndex(rank)}${symbol(index)}`;
        const key = button(`cf-suit-${suit}`, () => pick(rank + suit), face);
        keys.set(rank + suit, key);
        return attributes(key, { "aria-label": cardName(rank + suit) });
      }),
    ),
  );
  // A phone shows one suit at a time, or the buttons would hide the table.
  const tabs = [...SUITS].map((suit, index) =>
    attributes(
      button(`cf-suit-${suit}`, () => showSuit(index), symbol(index)),
      { "aria-label": SUIT_NAMES[index] },
    ),
  );
  function showSuit(chosen: number): void {
    for (const [index, row] of rows.entries()) {
      row.classList.toggle("cf-chosen", index === chosen);
      attributes(tabs[index], { "aria-pressed": `${index === chosen}` });
    }
  }
  showSuit(0);
  const grid = div("cf-grid", div("cf-suits", ...tabs), ...rows);
  const offer = (isOffered: (card: string) => boolean) => {
    grid.classList.toggle("cf-four", Boolean(board.view.settings.four_colour));
    for (const [card, key] of keys) setEnabled(key, isOffered(card));
  };
  return { grid, offer };
}

/** Returns a function to call with each view. An ordinary board's page names no hidden card. */
export function mountPicker(board: Board): (view: View) => void {
  let show: ((view: View) => void) | undefined;
  return (view) => {
    if (view.picker) show ??= buildPicker(board);
    show?.(view);
  };
}

function buildPicker(board: Board): (view: View) => void {
  /** The name that is being corrected, as far as it has been chosen. */
  let fixing: { wrong?: string; pile?: string } | undefined;
  const question = attributes(div("cf-question"), { role: "status" });
  const field = attributes(element("input"), {
    "aria-label": "Type a card",
    placeholder: "7h",
    autocapitalize: "off",
    autocomplete: "off",
  });
  const { grid, offer } = cardGrid(board, pick);
  const piles = div("cf-actions");
  const cancel = action("Cancel", () => fix(undefined));
  const sheet = div("cf-picker", div("cf-picker-head", question, field, cancel), grid, piles);
  attributes(sheet, { role: "group", "aria-label": "Card picker", hidden: "" });
  board.table.felt.append(sheet);
  const name = "Correct a card";
  const correct = button(
    "cf-small",
    () => fix(fixing ? undefined : {}),
    icon("pen"),
    span("", name),
  );
  board.shell.extras.append(attributes(correct, { "aria-label": name, title: name }));

  function fix(next: typeof fixing): void {
    fixing = next;
    show(board.view);
  }

  function pick(card: string): void {
    const { picker } = board.view;
    if (!fixing) {
      // One tap too many is dropped, and not refused.
      board.askLater(() => {
        const now = board.view.picker;
        return now?.question ? { type: "name", cards: card } : undefined;
      });
    } else if (fixing.wrong) {
      const { wrong, pile } = fixing;
      const done = ({ refusal }: Answer) => refusal || fix(undefined);
      board.ask({ type: "rename", wrong, right: card, pile }, done);
    } else if (picker?.named[card]) {
      const [pile, twin] = picker.named[card];
      fix({ wrong: card, pile: twin ? undefined : pile });
    } else {
      board.say(`No card has been named ${card}.`, "refusal");
    }
  }

  function takeTyped(): void {
    const text = field.value.trim().toUpperCase().replace("10", "T");
    field.value = "";
    if (text) pick(text);
  }
  field.oninput = () => WHOLE_CARD.test(field.value.trim()) && takeTyped();
  field.onkeydown = ({ key }) => void (key === "Enter" && takeTyped());
  // The field is not focused ahead of time, since a phone would then show its keyboard.
  const startTyping = (event: KeyboardEvent) => {
    if (sheet.hidden || board.element.inert || isTyping(event)) return;
    if (event.ctrlKey || event.metaKey || !/^[1-9tjqka]$/i.test(event.key)) return;
    field.focus({ preventScroll: true });
    field.value = event.key;
    event.preventDefault();
  };
  board.root.addEventListener("keydown", startTyping, { capture: true, signal: board.link.signal });

  function ask({ question: next, possible, named }: Picker): string {
    const { wrong, pile } = fixing ?? {};
    const twins = wrong && !pile ? (named[wrong] ?? []) : [];
    const choose = (pile: string) =>
      action(pileName(pile, board.view.shape), () => fix({ wrong, pile }));
    if (piles.childElementCount !== twins.length) refill(piles, ...twins.map(choose));
    setShown(grid, !twins.length);
    offer((card) => (!fixing ? possible.includes(card) : wrong ? card !== wrong : card in named));
    if (!fixing) return next ?? "";
    if (!wrong) return "Which name is wrong?";
    return pile ? `What is the ${cardName(wrong)} really?` : `Which ${cardName(wrong)}?`;
  }

  let game = board.view.game;
  function show(view: View): void {
    const picker = view.disabled ? undefined : view.picker;
    if (!picker || view.game !== game) fixing = undefined;
    game = view.game;
    const text = picker ? ask(picker) : "";
    setText(question, text);
    if (text && sheet.hidden) {
      field.value = "";
      // It may open under a double-click on the reserve.
      ignoreSecondClick(board.root);
    }
    setShown(sheet, Boolean(text));
    setShown(cancel, Boolean(fixing));
    setShown(correct, Boolean(picker && Object.keys(picker.named).length));
  }
  return show;
}
