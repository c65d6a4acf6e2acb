// The script of an exported page. It starts every replay there, with no Python behind it.

import "../styles/table.css";
import "../styles/annotations.css";
import "../styles/controls.css";
import "../styles/shell.css";
import "../styles/moves.css";
import "../styles/replay.css";
import { Viewer } from "../screens/viewer/viewer";
import { makeRoot } from "../ui/root";

function start(): void {
  const { signal } = new AbortController();
  for (const host of document.querySelectorAll<HTMLElement>("[data-canfield-replay]")) {
    const data = host.querySelector("script");
    if (!data) continue;
    const { view, step, fourColour } = JSON.parse(data.text);
    data.remove();
    const root = makeRoot(host, "Canfield replay", signal);
    const viewer = new Viewer(root, view, signal);
    viewer.table.set({ fourColour });
    viewer.setStep(step);
    // On a page of its own, the keys work at once.
    if (host.closest("[data-canfield-page]")) root.focus({ preventScroll: true });
  }
}

if (document.readyState === "loading") addEventListener("DOMContentLoaded", start);
else start();
