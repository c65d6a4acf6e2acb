// The Replay widget: a player that gives way to a board after "Play from here".
import type { Link } from "../protocol/connection";
import { BUSY, LOST } from "../protocol/intents";
import type { Line } from "../protocol/types";
import { action } from "../ui/dialog";
import { setShown } from "../ui/dom";
import { mountGame } from "./game/game";
import { Viewer } from "./viewer/viewer";

export function mountReplay(root: HTMLElement, link: Link): void {
  let overdue = 0;
  let playing: AbortController | undefined;
  const line = () => link.get<Line>("_line");
  const player = new Viewer(root, line(), link, {
    onStep: (step) => link.set("step", step),
    onReveal: (reveal) => request({ type: "reveal", reveal }),
    onPlay: () => request({ type: "play", step: player.step }),
  });

  function request(message: object): void {
    clearTimeout(overdue);
    if (link.send(message)) overdue = setTimeout(() => player.say(BUSY), 1200);
    else player.say(LOST);
  }

  function update(): void {
    clearTimeout(overdue);
    player.load(line());
    const wanted = link.get<boolean>("_playing");
    if (wanted === Boolean(playing)) return;
    root.querySelector<HTMLElement>(":focus") && root.focus({ preventScroll: true });
    root.replaceChildren();
    setShown(player.element, !wanted);
    playing?.abort();
    playing = wanted ? new AbortController() : undefined;
    if (playing) {
      const board = mountGame(root, { ...link, signal: playing.signal });
      board.shell.extras.append(action("Back to the replay", () => link.send({ type: "resume" })));
    } else {
      root.append(player.element);
      player.show(player.step);
    }
  }

  const follow = () => link.get("step") === player.step || player.show(link.get("step"));
  link.watch(["step"], follow);
  link.watch(["_line", "_playing"], update);
  link.signal.addEventListener("abort", () => {
    clearTimeout(overdue);
    playing?.abort();
  });
  follow();
  update();
}
