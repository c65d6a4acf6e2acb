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
import { clearWork, offlineLink } from "../offline/course";
import type { StoredCourse } from "../protocol/payloads";
import { exerciseLink, mountCourse } from "../screens/course";
import { mountExercise } from "../screens/exercise";
import { Viewer } from "../screens/viewer/viewer";
import { action } from "../ui/dialog";
import { makeRoot } from "../ui/root";

const { signal } = new AbortController();

/** What `packed_data` in view/export.py stored in this element. */
function unpack(host: HTMLElement) {
  const text = host.querySelector("script")?.text ?? "";
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const packed = new Response(bytes).body as ReadableStream;
  return new Response(packed.pipeThrough(new DecompressionStream("gzip"))).json();
}

function openRoot(host: HTMLElement, name: string): HTMLElement {
  const root = makeRoot(host, name, signal);
  // On a page of its own, the keys work at once.
  if (host.closest("[data-canfield-page]")) root.focus({ preventScroll: true });
  return root;
}

async function startReplay(host: HTMLElement): Promise<void> {
  const { view, step, fourColour } = await unpack(host);
  const viewer = new Viewer(openRoot(host, "Canfield replay"), view, signal);
  viewer.table.set({ fourColour });
  viewer.setStep(step);
}

async function startCourse(host: HTMLElement): Promise<void> {
  const stored: StoredCourse = await unpack(host);
  const link = offlineLink(stored, signal);
  const root = openRoot(host, stored.results ? "Canfield course" : "Canfield exercise");
  if (stored.results)
    mountCourse(
      root,
      link,
      action("Clear", () => clearWork(stored)),
    );
  else mountExercise(root, exerciseLink(link, signal));
}

function start(): void {
  document.querySelectorAll<HTMLElement>("[data-canfield-course]").forEach(startCourse);
  document.querySelectorAll<HTMLElement>("[data-canfield-replay]").forEach(startReplay);
}

if (document.readyState === "loading") addEventListener("DOMContentLoaded", start);
else start();
