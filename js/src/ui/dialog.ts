// A sheet over the board. It is modal for this board alone: the notebook stays usable.
import { attributes, button, div, element, focusRoot } from "./dom";
import { icon } from "./icons";
import { bringIntoView } from "./pane";

export const action = (name: string, onClick: () => void, primary = false) =>
  button(primary ? "cf-button cf-primary" : "cf-button", onClick, name);

/** Terms and their meanings, as a description list. */
export const definitions = (className: string, rows: [string, string][]) =>
  element(
    "dl",
    className,
    ...rows.map(([term, text]) => div("", element("dt", "", term), element("dd", "", text))),
  );

const STOPS = ":is(button,input,select,textarea,summary,a[href],[tabindex='0']):not(:disabled)";

/** Tab goes round a dialog's controls, and never out to the notebook. */
function tabWithin(sheet: HTMLElement, event: KeyboardEvent): void {
  const stops = [...sheet.querySelectorAll<HTMLElement>(STOPS)].filter((each) => each.offsetWidth);
  const at = stops.indexOf(event.target as HTMLElement);
  const next = event.shiftKey ? Math.max(at, 0) - 1 : (at + 1) % stops.length;
  stops.at(next)?.focus();
}

export class Dialogs {
  private veil?: HTMLElement;
  private closing?: AbortController;
  private opener?: HTMLElement | null;

  constructor(private readonly board: HTMLElement) {}

  open(title: string, body: Node[], actions: HTMLElement[] = []): void {
    this.close();
    this.opener = this.board.querySelector<HTMLElement>(":focus");
    const close = button("cf-close", () => this.close(), icon("cross"));
    const sheet = div(
      "cf-dialog",
      div("cf-dialog-title", title, attributes(close, { "aria-label": "Close" })),
      attributes(div("cf-dialog-body", ...body), { tabindex: actions.length > 1 ? null : 0 }),
    );
    if (actions.length) sheet.append(div("cf-actions", ...actions));
    attributes(sheet, { role: "dialog", "aria-label": title, "aria-modal": true, tabindex: -1 });
    const veil = div("cf-veil", sheet);
    // The second half of a double-click on the opening button must not dismiss it.
    veil.onclick = (event) => {
      if (event.target === veil && event.detail < 2) this.close();
    };
    // The notebook must not take the focus, as it would after a click with Shift held.
    veil.onmousedown = (event) => {
      if (event.target === veil) event.preventDefault();
      event.stopPropagation();
    };
    const onKey = (event: KeyboardEvent) => {
      if (event.key === "Escape") this.close();
      else if (event.key === "Tab") tabWithin(sheet, event);
      else return;
      event.preventDefault();
      event.stopPropagation();
    };
    // The root gets the focus, and so the keys, whenever a focused control goes away.
    const root = this.board.closest(".canfield") as HTMLElement;
    this.closing = new AbortController();
    const { signal } = this.closing;
    root.addEventListener("keydown", onKey, { capture: true, signal });
    root.addEventListener("focus", () => sheet.focus({ preventScroll: true }), { signal });
    this.veil = veil;
    this.board.after(veil);
    bringIntoView(root);
    (actions.length > 1 ? actions[0] : sheet).focus({ preventScroll: true });
    this.board.inert = true;
  }

  close(): void {
    if (!this.veil) return;
    this.closing?.abort();
    this.board.inert = false;
    focusRoot(this.board);
    this.opener?.focus({ preventScroll: true });
    this.veil.remove();
    this.veil = undefined;
  }
}
