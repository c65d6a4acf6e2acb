// Joins a viewer to a widget, which supplies the replay and does the work that needs Python.

import type { Link } from "../../protocol/connection";
import { busy, PATIENCE_MS } from "../../protocol/intents";
import type { ReplayView } from "../../protocol/payloads";
import { action } from "../../ui/dialog";
import { attributes, ignoreSecondClick, setShown, setText, span } from "../../ui/dom";
import { followLook } from "../look";
import { Viewer, type ViewerHooks } from "./viewer";

const BUSY = busy("This will be done");
const LOST = "This replay has lost its kernel. It still steps. For more, run the cell again.";
const OFFERS = { search: "Search longer", review: "Review" };
const WORK = { explain: "Analysing…", search: "Searching…", review: "Reviewing…" };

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

  link.watch([name], update);
  link.signal.addEventListener("abort", answered);
  update();
  followLook(viewer.table, link);
  return { viewer, request, answered };
}
