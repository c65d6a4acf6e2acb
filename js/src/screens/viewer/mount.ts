// A viewer with Python behind it, which takes the player's own moves and does the longer work.

import type { Controls } from "../../input/controls";
import { enablePointer } from "../../input/drag";
import { enableKeyboard } from "../../input/keyboard";
import type { Link } from "../../protocol/connection";
import { type Action, busy, Intents, LOST } from "../../protocol/intents";
import type { Intent, Live, ReplayView, Reply } from "../../protocol/payloads";
import { celebrate } from "../../table/celebrate";
import { notation } from "../../table/piles";
import type { Grip } from "../../table/table";
import { action } from "../../ui/dialog";
import { attributes, focusRoot, ignoreSecondClick, setShown, setText, span } from "../../ui/dom";
import { followLook } from "../look";
import { placeOf } from "./scene";
import { Viewer } from "./viewer";

const NO_KERNEL = "This replay has lost its kernel. It still steps. For more, run the cell again.";
const OFFERS = { search: "Search longer", review: "Review" };
const WORK = { explain: "Analysing…", search: "Searching…", review: "Reviewing…" };

interface Hooks {
  onStep?(step: number): void;
  onPlay(node: number): void;
}

/** Show the replay that the trait `name` holds, until the link's signal is aborted. */
export function mountViewer(root: HTMLElement, link: Link, name: string, hooks: Hooks) {
  // A board puts an id and a stamp of its own on whatever it passes on.
  const send = (message: object) => link.send({ ...message, ticket: (message as Reply).id });
  const stamp = () => ({ game: 0, revision: 0, seconds: 0, running: false });
  const intents = new Intents({ ...link, send }, stamp, showTrouble);
  let afterMove: (() => void)[] = [];
  let stopCelebrating = () => {};
  /** Where the viewer stood when a review was asked for. */
  let askedAt: number | undefined;

  const viewer = new Viewer(root, link.get<ReplayView>(name), link.signal, {
    onStep(step) {
      stopCelebrating();
      for (const listener of afterMove) listener();
      hooks.onStep?.(step);
    },
    onPlay(node) {
      ignoreSecondClick(root);
      hooks.onPlay(node);
    },
    onReveal(reveal) {
      const intent = { type: "viewerReveal", reveal } as const;
      if (reveal && !viewer.view.hidden) request(intent);
      else link.send(intent);
    },
  });
  const { table, shell, element } = viewer;
  const live = () => viewer.view.live as Live;

  function showTrouble(): void {
    const { trouble, waiting } = intents;
    if (trouble) shell.say(trouble === LOST ? NO_KERNEL : busy("This will be done"), "refusal");
    attributes(root, { "data-waiting": waiting ? "python" : null });
  }

  function request(intent: Intent | Action, listener?: (reply: Reply) => void): void {
    intents.push(typeof intent === "function" ? intent : () => intent, listener);
    showTrouble();
  }

  /** Move some cards when it is their turn, if they are still where the player saw them. */
  function move(grip: Grip, how: Grip | { move: string }): void {
    const cards = () => `${table.piles[grip.pile].slice(-grip.count)}`;
    const seen = cards();
    let from = viewer.node;
    viewer.pause();
    const intent: Action = () => {
      from = viewer.node;
      if (grip.pile === "S" || cards() === seen) return { type: "viewerMove", node: from, ...how };
    };
    request(intent, ({ node, refusal = "" }) => {
      if (viewer.node !== from) return;
      if (node === undefined) {
        table.shake(grip);
        return shell.say(refusal, "refusal");
      }
      viewer.showPlayed(node);
      if (viewer.view.landmarks[node] === "Won") stopCelebrating = celebrate(table);
    });
  }

  const controls: Controls = {
    root,
    element,
    link,
    table,
    get view() {
      return { legal: live().legal[placeOf(viewer.view, viewer.node)] };
    },
    tap: ({ pile, count }) => move({ pile, count }, { pile, count: count || 1 }),
    drop: (grip, target) => move(grip, { move: notation([grip.pile, grip.count, target]) }),
    say: (text, tone) => shell.say(text, tone),
    shortcut: () => false,
    skipAhead: () => false,
  };
  afterMove = [enablePointer(controls), enableKeyboard(controls)];
  // After a click on a card, the arrow keys still step.
  table.element.addEventListener("click", ({ detail }) => detail && focusRoot(element));

  const work = attributes(span("cf-label"), { role: "status" });
  const accept = action("", () => {
    askedAt = viewer.node;
    request({ type: "viewerAccept" });
  });
  const stop = action("Stop", () => request({ type: "viewerStop" }));
  shell.extras.append(work, accept, stop);

  function update(): void {
    const view = link.get<ReplayView | null>(name);
    if (!view) return;
    const isReviewed = view.review && !viewer.view.review;
    if (view !== viewer.view) viewer.load(view);
    if (isReviewed && askedAt === viewer.node) viewer.showFirstMistake();
    const { working, offer, problem, reply } = live();
    setText(work, working ? WORK[working] : "");
    setText(accept, offer ? OFFERS[offer] : "");
    setShown(work, Boolean(working) && !link.isLost());
    setShown(accept, Boolean(offer));
    setShown(stop, Boolean(working) && working !== "explain");
    if (problem) shell.say(problem, "refusal");
    intents.settle(reply);
    intents.advance();
    showTrouble();
  }

  link.watch([name], update);
  link.signal.addEventListener("abort", () => stopCelebrating());
  update();
  followLook(table, link);
  return { viewer, request };
}
