// The Replay widget: a viewer that gives way to a board after "Play from here".
import type { Link } from "../protocol/connection";
import { action } from "../ui/dialog";
import { ignoreSecondClick, setShown } from "../ui/dom";
import { mountGame } from "./game/game";
import { mountViewer } from "./viewer/mount";

export function mountReplay(root: HTMLElement, link: Link): void {
  let playing: AbortController | undefined;
  const { viewer, request } = mountViewer(root, link, "_line", {
    onStep: (step) => link.set("step", step),
    onPlay: (node) => request({ type: "play", node }),
  });

  function resume(): void {
    ignoreSecondClick(root);
    // With no kernel the board is of no use, but the replay still steps.
    if (!link.send({ type: "resume" })) showBoard(false);
  }

  function showBoard(wanted: boolean): void {
    if (wanted === Boolean(playing)) return;
    if (root.matches(":focus-within")) root.focus({ preventScroll: true });
    root.replaceChildren();
    setShown(viewer.element, !wanted);
    playing?.abort();
    playing = wanted ? new AbortController() : undefined;
    if (playing) {
      const board = mountGame(root, { ...link, signal: playing.signal });
      board.shell.extras.append(action("Back to the replay", resume));
    } else {
      root.append(viewer.element);
    }
  }

  const followStep = () => viewer.setStep(link.get("step"));
  const followBoard = () => showBoard(link.get("_playing"));
  link.watch(["step"], followStep);
  link.watch(["_playing"], followBoard);
  link.signal.addEventListener("abort", () => playing?.abort());
  followStep();
  followBoard();
}
