// The viewer that takes the board's place after "Show solution".

import type { Intent, ReplayView } from "../../protocol/payloads";
import { action } from "../../ui/dialog";
import { ignoreSecondClick, setShown } from "../../ui/dom";
import type { Board } from "../board";
import { mountViewer } from "../viewer/mount";
import type { Viewer } from "../viewer/viewer";

/** Returns a function that opens or closes the viewer, as Python's latest payload says. */
export function mountSolution(board: Board): () => void {
  const { link, root } = board;
  let viewer: Viewer | undefined;
  let closing = new AbortController();
  // Closed here at once, so that a busy kernel cannot hold the player in the replay.
  let dismissed: number | undefined;
  link.signal.addEventListener("abort", () => closing.abort());

  function leave(intent: Intent): void {
    dismissed = viewer?.view.serial;
    board.ask(intent);
    show();
  }

  function open(): Viewer {
    closing = new AbortController();
    const send = (intent: object) => {
      board.ask(intent as Intent);
      return !link.isLost();
    };
    const onPlay = (node: number) => leave({ type: "follow", node });
    const ownLink = { ...link, send, signal: closing.signal };
    const { viewer } = mountViewer(root, ownLink, "_solution", { onPlay });
    const back = () => {
      ignoreSecondClick(root);
      leave({ type: "dismiss" });
    };
    viewer.shell.toolbar.tools.append(action("Back to the game", back));
    return viewer;
  }

  function show(): void {
    const sent = link.get<ReplayView | null>("_solution");
    const wanted = Boolean(sent) && sent?.serial !== dismissed;
    if (wanted && !viewer) {
      viewer = open();
      setShown(board.element, false);
      // Out of the document, so that each pile and card is in it only once.
      board.element.remove();
    } else if (viewer && !wanted) {
      setShown(viewer.element, false);
      viewer.element.remove();
      viewer = undefined;
      closing.abort();
      root.append(board.element);
      setShown(board.element, true);
    }
  }
  return show;
}
