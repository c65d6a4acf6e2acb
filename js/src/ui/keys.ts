// Which keys belong to the board, and which to the notebook around it.
import { isFull, toggleFullScreen } from "./fullscreen";

export const CONTROLS = "button,input,select,textarea,label,summary,a";
const FIELDS = "textarea,select,input:not([type=checkbox],[type=range])";

/** Saving the notebook works wherever the focus is, and running a cell outside our fields. */
export const isForNotebook = (event: KeyboardEvent) =>
  event.key === "Enter"
    ? event.shiftKey && !isTyping(event)
    : (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s";

/** Whether the key is going into a field, where a letter is only a letter. */
export const isTyping = (event: KeyboardEvent) =>
  (event.composedPath()[0] as Element).matches?.(FIELDS);

/** Keep keys from the notebook. Escape, if nothing on the board wants it, is the way out. */
export function containKeys(host: HTMLElement, root: HTMLElement, signal: AbortSignal): void {
  const suppress = (wanted: boolean) =>
    wanted
      ? root.setAttribute("data-lm-suppress-shortcuts", "true")
      : root.removeAttribute("data-lm-suppress-shortcuts");
  suppress(true);
  // JupyterLab reads the attribute for each key, and some versions listen before the board does.
  addEventListener("keydown", (event) => suppress(!isForNotebook(event)), {
    capture: true,
    signal,
  });
  addEventListener("keyup", () => suppress(true), { capture: true, signal });

  const contain = (event: KeyboardEvent) => {
    if (isForNotebook(event)) {
      // A focused button must not be pressed as well.
      if (event.key === "Enter") root.focus({ preventScroll: true });
      return;
    }
    const target = event.target as HTMLElement;
    event.stopPropagation();
    if (event.key === " " && !target.closest(CONTROLS)) event.preventDefault();
    if (event.key !== "Escape" || event.defaultPrevented) return;
    if (isTyping(event)) return root.focus({ preventScroll: true });
    if (isFull(root)) {
      event.preventDefault();
      toggleFullScreen(root);
      return;
    }
    target.blur();
    host.closest<HTMLElement>(".jp-Cell")?.focus({ preventScroll: true });
  };
  host.addEventListener("keydown", contain, { signal });
}
