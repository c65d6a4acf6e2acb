// The banner over a game that is won or stuck.

import type { Menu, View } from "../../protocol/payloads";
import { celebrate } from "../../table/celebrate";
import { action, definitions } from "../../ui/dialog";
import { attributes, control, div, element, refill, setText } from "../../ui/dom";
import type { Board } from "../board";

interface Ways {
  newGame(): void;
  review(): void;
}

/** A button that copies the line. Where the page may not copy, it shows the line, selected. */
function copier(line: string): HTMLElement {
  const copy = action("Copy result", async () => {
    try {
      await navigator.clipboard.writeText(line);
      setText(copy, "Copied");
    } catch {
      const field = attributes(element("input", "cf-share"), { "aria-label": "Your result" });
      Object.assign(field, { value: line, readOnly: true });
      copy.after(field);
      field.focus({ preventScroll: true });
      field.select();
      copy.remove();
    }
  });
  return attributes(copy, { title: line });
}

/** Returns a function to call with each view. `isAside` keeps the banner off a game under review. */
export function mountEndings(board: Board, { newGame, review }: Ways) {
  const banner = attributes(div("cf-banner"), { role: "status" });
  board.table.felt.append(banner);
  let drawn: string | undefined;
  let revision = board.view.revision;
  let stopCelebrating = () => {};

  return (view: View, isAside: boolean) => {
    const { win, canUndo } = view;
    const ending = isAside ? "playing" : view.status;
    if (view.revision !== revision || isAside) {
      stopCelebrating();
      stopCelebrating = ending === "won" && win?.isOwn ? celebrate(board.table) : () => {};
      revision = view.revision;
    }
    const { record } = board.link.get<Menu>("_menu");
    const wanted = JSON.stringify([ending, view.game, canUndo, record, win]);
    if (wanted === drawn) return;
    drawn = wanted;
    attributes(banner, { "data-ending": ending });
    const again = control("new game", action("Deal again", newGame, true));
    const lookBack = canUndo ? control("moves", action("Review the game", review)) : "";
    if (ending === "won" && win) {
      refill(
        banner,
        div("cf-banner-title", win.title),
        div("", win.text),
        record ? definitions("cf-record", record) : "",
        div("cf-actions", win.share ? copier(win.share) : "", lookBack, again),
      );
    } else if (ending === "stuck") {
      const undo = control(
        "undo",
        action("Take back a move", () => board.ask({ type: "undo" })),
      );
      const why = control(
        "show solution",
        action("Why?", () => board.ask({ type: "solution" })),
      );
      refill(
        banner,
        div("cf-banner-title", "You are stuck"),
        div("", "However you draw, no card can go home or leave the reserve or the waste."),
        div("cf-actions", why, lookBack, canUndo ? undo : "", again),
      );
    } else {
      refill(banner);
    }
  };
}
