// The outermost element, and its manners towards the notebook around it.
import type { Link } from "../protocol/connection";
import { FOUR_COLOURS } from "../table/pictures";
import { attributes, div } from "./dom";

const CONTROLS = "button,input,select,label,summary";

export function makeRoot(link: Link, label: string): HTMLElement {
  const root = attributes(div("canfield"), {
    role: "group",
    "aria-label": label,
    tabindex: -1,
    "data-lm-suppress-shortcuts": true,
  });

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

  const colour = () => {
    root.style.cssText = link.get("four_colour") ? FOUR_COLOURS : "";
  };
  link.watch(["four_colour"], colour);
  colour();
  return root;
}

/** Keep keys from the notebook. Escape, if nothing on the board wants it, is the way out. */
export function containKeys(host: HTMLElement, signal: AbortSignal): void {
  const contain = (event: KeyboardEvent) => {
    const target = event.target as HTMLElement;
    event.stopPropagation();
    if (event.key === " " && !target.closest(CONTROLS)) event.preventDefault();
    if (event.key !== "Escape" || event.defaultPrevented) return;
    target.blur();
    host.closest<HTMLElement>(".jp-Cell")?.focus({ preventScroll: true });
  };
  host.addEventListener("keydown", contain, { signal });
}
