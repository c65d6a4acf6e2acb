// Joins a viewer to a widget, which supplies the replay and does the work that needs Python.

import type { Link } from "../../protocol/connection";
import type { ReplayView } from "../../protocol/payloads";
import { action } from "../../ui/dialog";
import { attributes, setShown, setText, span } from "../../ui/dom";
import { Viewer, type ViewerHooks } from "./viewer";

const PATIENCE_MS = 1200;
const BUSY = "Python is busy or not answering. This will be done when it is free.";
const LOST = "This replay has lost its kernel. It still steps. For more, run the cell again.";
const OFFERS = { search: "Search longer", review: "Review" };
const WORK = { explain: "Analysing…", search: "Searching…", review: "Reviewing…" };

/** The second click of a double-click must not land on whatever replaces the button. */
export function ignoreSecondClick(root: HTMLElement): void {
  const ignore = (event: MouseEvent) => {
    if (event.detail < 2) {
      root.removeEventListener("click", ignore, true);
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  };
  root.addEventListener("click", ignore, true);
}

/** Show the replay that the trait `name` holds, until the link's signal is aborted. */
export function mountViewer(root: HTMLElement, link: Link, name: string, hooks: ViewerHooks) {
  let overdue = 0;
  const answered = () => clearTimeout(overdue);

  /** Send a message, and say so if nothing comes of it. */
  function request(message: object): void {
    answered();
    const complain = (text: string) => viewer.shell.say(text, "refusal");
    if (link.send(message)) overdue = setTimeout(complain, PATIENCE_MS, BUSY);
    else complain(LOST);
  }

  const viewer = new Viewer(root, link.get<ReplayView>(name), link.signal, {
    onStep: hooks.onStep,
    onPlay(node) {
      ignoreSecondClick(root);
      hooks.onPlay?.(node);
    },
    onReveal(reveal) {
      const message = { type: "viewerReveal", reveal };
      if (reveal && !viewer.view.hidden) request(message);
      else link.send(message);
    },
  });
  const work = attributes(span("cf-label"), { role: "status" });
  const accept = action("", () => request({ type: "viewerAccept" }));
  const stop = action("Stop", () => request({ type: "viewerStop" }));
  viewer.shell.extras.append(work, accept, stop);

  function update(): void {
    const view = link.get<ReplayView | null>(name);
    if (!view) return;
    answered();
    if (view !== viewer.view) viewer.load(view);
    const { working, offer, problem } = view;
    setText(work, working ? WORK[working] : "");
    setText(accept, offer ? OFFERS[offer] : "");
    setShown(work, Boolean(working) && !link.isLost());
    setShown(accept, Boolean(offer));
    setShown(stop, Boolean(working) && working !== "explain");
    if (problem) viewer.shell.say(problem, "refusal");
  }

  const dress = () =>
    viewer.table.set({ fourColour: link.get("four_colour"), leftHanded: link.get("left_handed") });
  link.watch([name], update);
  link.watch(["four_colour", "left_handed"], dress);
  link.signal.addEventListener("abort", answered);
  update();
  dress();
  return { viewer, request, answered };
}
