// The script of an exported page. It starts every replay and exercise there, with no Python behind it.

import "../styles/table.css";
import "../styles/annotations.css";
import "../styles/controls.css";
import "../styles/shell.css";
import "../styles/dialogs.css";
import "../styles/moves.css";
import "../styles/board.css";
import "../styles/replay.css";
import "../styles/exercise.css";
import { clearWork, offlineLink, unpackCourse } from "../offline/course";
import { exerciseLink, mountCourse } from "../screens/course";
import { mountExercise } from "../screens/exercise";
import { Viewer } from "../screens/viewer/viewer";
import { action } from "../ui/dialog";
import { makeRoot } from "../ui/root";

const { signal } = new AbortController();

async function startCourse(host: HTMLElement): Promise<void> {
  const stored = await unpackCourse(host.querySelector("script")?.text ?? "");
  const link = offlineLink(stored, signal);
  const root = makeRoot(host, stored.results ? "Canfield course" : "Canfield exercise", signal);
  if (stored.results)
    mountCourse(
      root,
      link,
      action("Clear", () => clearWork(stored)),
    );
  else mountExercise(root, exerciseLink(link, signal));
  if (host.closest("[data-canfield-page]")) root.focus({ preventScroll: true });
}

function start(): void {
  document.querySelectorAll<HTMLElement>("[data-canfield-course]").forEach(startCourse);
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
