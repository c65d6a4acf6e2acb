// An exercise: a board with its prompt above it, and what it has to say just under the prompt.

import type { Link } from "../protocol/connection";
import type { PlainIntent, Task } from "../protocol/payloads";
import { rankIndex } from "../table/piles";
import { attributes, div, plural, setShown, setText, span } from "../ui/dom";
import { Board } from "./board";

export function mountExercise(root: HTMLElement, link: Link): Board {
  const board = new Board(root, link);
  const ask = (type: PlainIntent["type"]) => () => board.ask({ type });
  const task = () => ({ ...board.view, ...(board.view.task as Task) });
  const prompt = div("cf-prompt");
  const allowance = span("cf-allowance");
  const base = span("cf-base-rank", `Base ${rankIndex(board.view.shape.base)}`);
  const badge = span("cf-solved");
  const feedback = attributes(div("cf-feedback"), { role: "status" });
  root.classList.add("cf-exercise");
  board.toolbar.heading.append(div("", prompt, base, " ", badge, " ", allowance));
  board.table.set({ compact: true });
  board.toolbar.element.after(div("cf-words", feedback, board.speech));

  const canUndo = () => task().canUndo && ["trying", "failed"].includes(task().outcome);
  const canRestart = () => task().canUndo || task().outcome !== "trying";
  const undo = board.addTool("Undo", "undo", "U", ask("undo"), canUndo);
  const finish = board.addTool("Finish", "finish", "", ask("finish"));
  finish.classList.add("cf-finish");
  const again = board.addTool("Try again", "restart", "N", ask("again"), canRestart);
  const { hasHint } = task();
  if (hasHint) board.addTool("Hint", "hint", "H", ask("hint"), () => task().outcome === "trying");
  board.addTool("Show me", "solution", hasHint ? "A" : "H", ask("show"));

  board.toolbar.tools.append(board.shell.corner);

  board.onShown = () => {
    const { outcome, within, moveCount, canFinish, spread, draw, ...texts } = task();
    if (spread.length) board.table.set({ spread, draw });
    attributes(root, { "data-outcome": outcome });
    setText(prompt, texts.prompt);
    setText(allowance, within ? `${plural(within - moveCount, "move")} left` : "");
    // While Show me points out a move, the board's message tells of it.
    const isPointing = outcome === "shown" && board.view.note?.tone === "hint";
    setText(feedback, isPointing ? "" : texts.feedback);
    setText(badge, outcome === "solved" ? "Solved" : "Solved before");
    setShown(badge, link.get<boolean>("solved"));
    setShown(finish, canFinish && outcome === "trying" && texts.offersFinish);
    undo.classList.toggle("cf-next", Boolean(texts.isCutOff));
    again.classList.toggle("cf-next", outcome === "failed" || outcome === "shown");
  };
  link.watch(["solved"], () => board.refresh());
  board.start();
  return board;
}
