// A sheet over the board. It is modal for this board alone: the notebook stays usable.
import { attributes, button, div, element, focusRoot } from "./dom";
import { icon } from "./icons";

export const action = (name: string, onClick: () => void, primary = false) =>
  button(primary ? "cf-button cf-primary" : "cf-button", onClick, name);

/** Terms and their meanings, as a description list. */
export const definitions = (className: string, rows: [string, string][]) =>
  element(
    "dl",
    className,
    ...rows.map(([term, text]) => div("", element("dt", "", term), element("dd", "", text))),
  );

export class Dialogs {
  private veil?: HTMLElement;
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
    attributes(sheet, { role: "dialog", "aria-label": title, tabindex: -1 });
    const veil = div("cf-veil", sheet);
    // The second half of a double-click on the opening button must not dismiss it.
    veil.onclick = (event) => {
      if (event.target === veil && event.detail < 2) this.close();
    };
    veil.onmousedown = (event) => {
      if (event.target !== veil) return;
      event.preventDefault();
      event.stopPropagation();
    };
    veil.onkeydown = (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      event.stopPropagation();
      this.close();
    };
    this.veil = veil;
    this.board.after(veil);
    (actions.length > 1 ? actions[0] : sheet).focus({ preventScroll: true });
    this.board.inert = true;
  }

  close(): void {
    if (!this.veil) return;
    this.board.inert = false;
    focusRoot(this.board);
    this.opener?.focus({ preventScroll: true });
    this.veil.remove();
    this.veil = undefined;
  }
}
