// A panel that sits beside the table where there is width, and under it where there is not.
import { attributes, button, div, setShown, span } from "./dom";
import { icon } from "./icons";

/** The narrowest board, in pixels, with a panel beside its table. shell.css has it too. */
const WIDE = 720;

export interface PanelOptions {
  /** Begin open, if there is room beside the table. */
  open?: boolean;
  onToggle?(open: boolean): void;
}

export class Panel {
  readonly element: HTMLElement;
  readonly button: HTMLButtonElement;
  /** Whether it has been opened or closed on purpose, after which the width does not decide. */
  private chosen = false;

  constructor(
    name: string,
    content: HTMLElement,
    private readonly options: PanelOptions,
  ) {
    this.element = attributes(div("cf-panel", content), { hidden: "" });
    this.button = attributes(
      button("cf-small", () => this.show(!this.isOpen), icon("panel"), span("", name)),
      {
        "aria-label": name,
        title: `${name} (M)`,
        "aria-keyshortcuts": "M",
        "aria-expanded": false,
      },
    );
  }

  get isOpen(): boolean {
    return !this.element.hidden;
  }

  show(open: boolean): void {
    this.chosen = true;
    this.setOpen(open);
  }

  /** Open or fold away to suit a board of this width. */
  suit(width: number): void {
    if (!this.chosen && width) this.setOpen(Boolean(this.options.open) && width >= WIDE);
  }

  private setOpen(open: boolean): void {
    if (open === this.isOpen) return;
    setShown(this.element, open);
    attributes(this.button, { "aria-expanded": open });
    this.element.closest(".cf-shell")?.classList.toggle("cf-panel-open", open);
    this.options.onToggle?.(open);
  }
}
