// The whole game: a board with every tool, its endings, and the solver's help.

import type { Link } from "../../protocol/connection";
import type { Menu, PlainIntent, View } from "../../protocol/payloads";
import { celebrate } from "../../table/celebrate";
import { action, Dialogs, definitions } from "../../ui/dialog";
import { attributes, button, div, plural, refill, setShown, setText, span } from "../../ui/dom";
import { icon } from "../../ui/icons";
import { Board } from "../board";
import { formatTime } from "../clock";
import { openChooser } from "./chooser";
import { makeOptions } from "./options";
import { mountSolution } from "./solution";

const WELCOME = "Tap a card to send it to its best spot, or drag it. Tap the stock to draw.";

const LIGHTS = {
  winnable: "Winnable",
  unwinnable: "Not winnable",
  unknown: "Too hard to tell",
  checking: "Checking…",
};

export function mountGame(root: HTMLElement, link: Link): Board {
  const board = new Board(root, link);
  const dialogs = new Dialogs(board.element);
  const menu = () => link.get<Menu>("_menu");
  const ask = (type: PlainIntent["type"] | "new") => () => board.ask({ type });
  const inProgress = () => {
    const { status, canUndo, canRedo } = board.view;
    return status !== "won" && (canUndo || canRedo);
  };

  function newGame(): void {
    if (!inProgress()) {
      board.ask({ type: "new" });
      return;
    }
    const deal = () => {
      dialogs.close();
      board.ask({ type: "new" });
    };
    dialogs.open(
      "Leave this game?",
      [div("", "You have not won it yet, and a new deal cannot be undone.")],
      [action("Keep playing", () => dialogs.close()), action("Deal again", deal, true)],
    );
  }

  const title = span("");
  const choose = () => openChooser(board, dialogs, inProgress());
  const chooser = button("cf-title", choose, title, icon("more"));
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

  const light = attributes(span("cf-light"), { role: "status" });
  const rewind = action("Back to winnable", ask("rewind"));
  const stop = action("Stop", ask("stop"), true);
  const solution = action("Show solution", ask("solution"));
  board.shell.extras.append(light, rewind, stop, solution);

  const showEnding = mountEndings(board, menu, ask("new"));
  const showSolution = mountSolution(board);

  function show(view: View): void {
    const { title: name, deal } = menu();
    setText(title, name);
    attributes(chooser, { "aria-label": `${name}: games, rules and deal number` });
    board.toolbar.figure("Deal", deal);
    const lit = Boolean(view.settings.winnable_light) && view.status !== "won";
    const verdict = (board.predicted ? null : view.light) ?? "checking";
    setShown(attributes(light, { "data-light": verdict }), lit);
    setText(light, LIGHTS[verdict]);
    setShown(rewind, lit && verdict === "unwinnable" && view.canUndo);
    setShown(stop, Boolean(view.watching));
    setShown(solution, !view.watching && view.status === "playing" && Boolean(rewind.hidden));
    showEnding(view);
    showSolution();
  }
  board.onShown = show;
  link.watch(["_menu", "_solution"], () => board.refresh());
  // Any message makes Python load the solver, and this one comes ahead of the first move.
  board.element.addEventListener("pointermove", () => link.send({ type: "hello" }), { once: true });
  board.start();
  const { moveCount, note, status } = board.view;
  if (!moveCount && !note && status === "playing") board.say(WELCOME);
  return board;
}

function mountEndings(board: Board, menu: () => Menu, newGame: () => void) {
  const banner = attributes(div("cf-banner"), { role: "status" });
  board.table.felt.append(banner);
  let drawn: string | undefined;
  let revision = board.view.revision;
  let stopCelebrating = () => {};

  return (view: View) => {
    const { status } = view;
    if (view.revision !== revision) {
      stopCelebrating();
      if (status === "won") stopCelebrating = celebrate(board.table);
      revision = view.revision;
    }
    const { record } = menu();
    const wanted = `${status} ${view.game} ${view.canUndo} ${record}`;
    if (wanted === drawn) return;
    drawn = wanted;
    attributes(banner, { "data-ending": status });
    const again = action("Deal again", newGame, true);
    if (status === "won") {
      refill(
        banner,
        div("cf-banner-title", "You won!"),
        div("", `${plural(view.moveCount, "move")} in ${formatTime(board.clock.seconds)}`),
        record ? definitions("cf-record", record) : "",
        div("cf-actions", again),
      );
    } else if (status === "stuck") {
      const undo = action("Take back a move", () => board.ask({ type: "undo" }));
      refill(
        banner,
        div("cf-banner-title", "You are stuck"),
        div("", "No card can go home, or leave the reserve or the waste."),
        div("cf-actions", view.canUndo ? undo : "", again),
      );
    } else {
      refill(banner);
    }
  };
}
