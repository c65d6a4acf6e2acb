// The outermost element, and how it shares the focus with the notebook around it.
import { attributes, div } from "./dom";
import { CONTROLS, containKeys } from "./keys";
import { bringIntoView, fitPane } from "./pane";

/** Add the `.canfield` element to `host`, until the signal is aborted. */
export function makeRoot(host: HTMLElement, label: string, signal: AbortSignal): HTMLElement {
  const root = attributes(div("canfield"), { role: "group", "aria-label": label, tabindex: -1 });
  host.classList.add("canfield-host");
  host.append(root);
  signal.addEventListener("abort", () => (root.closest(".canfield-page") ?? root).remove());
  containKeys(host, root, signal);
  fitPane(root, signal);

  // Left alone, the notebook would take the focus back after a click with Shift held.
  root.addEventListener("mousedown", (event) => {
    const target = event.target as Element;
    if (target.closest(".cf-dialog")) return;
    if (target.closest(CONTROLS) && !event.shiftKey) {
      // Safari does not focus a button that is clicked.
      if (!root.matches(":focus-within")) root.focus({ preventScroll: true });
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    root.focus({ preventScroll: true });
  });

  // A moment after a click that comes from outside the notebook, JupyterLab focuses the cell.
  let keepsFocus = false;
  let arriving = false;
  root.addEventListener("pointerdown", () => {
    keepsFocus = arriving = !root.matches(":focus-within");
  });
  const release = () => {
    keepsFocus = false;
  };
  root.addEventListener("pointerleave", release);
  root.addEventListener("keydown", release, true);
  root.addEventListener("focusout", ({ target, relatedTarget: next }) => {
    if (!keepsFocus || next === root || !(next as Node | null)?.contains(root)) return;
    release();
    queueMicrotask(() => (target as HTMLElement).focus({ preventScroll: true }));
  });

  // Whoever takes up the board should see all of it. Scrolling waits for the end of a click,
  // so that nothing moves under a pointer that is still down.
  const arrive = () => {
    if (arriving) bringIntoView(root);
    arriving = false;
  };
  root.addEventListener("click", arrive);
  // No click follows a tap that sends its card to another pile.
  root.addEventListener("pointerup", ({ target }) => {
    if ((target as Element).closest(".cf-table")) arrive();
  });
  root.addEventListener("keyup", ({ key }) => key === "Tab" && bringIntoView(root));
  root.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
    if (!(ctrlKey || metaKey || altKey || ["Shift", "Escape"].includes(key))) bringIntoView(root);
  });
  return root;
}
