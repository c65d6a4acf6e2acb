// The course of a review's mistakes, which takes the board's place after "Practise these".

import { action } from "../../ui/dialog";
import { ignoreSecondClick, setShown } from "../../ui/dom";
import type { Board } from "../board";
import { mountCourse } from "../course";

export function mountPractice(board: Board): void {
  const { link, root } = board;
  let open: AbortController | undefined;
  const back = () => {
    ignoreSecondClick(root);
    board.ask({ type: "endPractice" });
  };

  function show(): void {
    const isWanted = Boolean(link.get("_course"));
    if (isWanted === Boolean(open)) return;
    open?.abort();
    open = isWanted ? new AbortController() : undefined;
    setShown(board.element, !open);
    if (!open) return void root.append(board.element);
    board.element.remove();
    mountCourse(root, { ...link, signal: open.signal }, action("Back to the game", back));
  }
  link.watch(["_course"], show);
  link.signal.addEventListener("abort", () => open?.abort());
  show();
}
