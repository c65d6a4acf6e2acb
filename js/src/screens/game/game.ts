// The whole game: a board with every tool, its endings, and the solver's help.

import type { Link } from "../../protocol/connection";
import type { Menu, PlainIntent, View } from "../../protocol/payloads";
import { Dialogs } from "../../ui/dialog";
import { attributes, button, control, setText, span } from "../../ui/dom";
import { icon } from "../../ui/icons";
import { Board } from "../board";
import { openChooser } from "./chooser";
import { mountEndings } from "./endings";
import { mountExtras } from "./extras";
import { MovesPanel } from "./moves";
import { makeOptions } from "./options";
import { mountPicker } from "./picker";
import { mountPractice } from "./practice";
import { mountSolution } from "./solution";

const WELCOME = "Tap a card to send it to its best spot, or drag it. Tap the stock to draw.";

export function mountGame(root: HTMLElement, link: Link): Board {
  const board = new Board(root, link);
  const dialogs = new Dialogs(board.element);
  const menu = () => link.get<Menu>("_menu");
  const ask = (type: PlainIntent["type"]) => () => board.ask({ type });
  board.isBrief = true;

  const newGame = () => board.ask({ type: "new" });

  const title = span("");
  const choose = () => openChooser(board, dialogs);
  const chooser = control("new game", button("cf-title", choose, title, icon("more")));
  board.toolbar.heading.append(attributes(chooser, { title: "Games, rules and deal number" }));
  board.addTool("Undo", "undo", "U", ask("undo"), (view) => view.canUndo);
  board.addTool("Redo", "redo", "Y", ask("redo"), (view) => view.canRedo);
  board.addTool("Hint", "hint", "H", ask("hint"), (view) => view.status !== "won");
  board
    .addTool("Finish", "finish", "F", ask("finish"), (view) => view.canFinish)
    .classList.add("cf-finish");
  board.addTool("Restart", "restart", "", ask("restart"), (view) => view.canUndo);
  board.addTool("New game", "deal", "N", newGame);
  board.addTool("Options", "options", "O", makeOptions(board, dialogs));

  const moves = new MovesPanel(board);
  const showExtras = mountExtras(board);
  const showPicker = mountPicker(board);
  const showEnding = mountEndings(board, { newGame, review: () => moves.review() });
  const showSolution = mountSolution(board);

  let steering = "";
  function show(view: View): void {
    board.element.classList.toggle("cf-bare", view.controls?.length === 0);
    // A dialog must not outstay the control that opened it.
    if (steering !== `${view.disabled} ${view.controls}`) dialogs.close();
    steering = `${view.disabled} ${view.controls}`;
    const { title: name, deal } = menu();
    setText(title, name);
    attributes(chooser, { "aria-label": `${name}: games, rules and deal number` });
    board.toolbar.figure("Deal", deal);
    showExtras(view);
    showPicker(view);
    showEnding(view, moves.isReviewing);
    const labels = view.status === "playing" ? view.odds?.figures : [];
    board.annotate({ arrows: moves.show(view), labels });
    showSolution();
  }
  board.onShown = show;
  link.watch(["_menu", "_solution", "_tree", "_review"], () => board.refresh());
  // Any message makes Python load the solver, and this one comes ahead of the first move.
  board.element.addEventListener("pointermove", () => link.send({ type: "hello" }), { once: true });
  board.start();
  mountPractice(board);
  const { moveCount, note, comment, status, controls, disabled } = board.view;
  if (
    !(moveCount || note || comment || board.view.picker || controls || disabled) &&
    status === "playing"
  )
    board.say(WELCOME);
  return board;
}
