// What every screen is made of: a bar, the table, a panel beside it, and a footer with a message.
import { attributes, button, control, div, isOff, setText, span } from "./dom";
import { isFull, toggleFullScreen } from "./fullscreen";
import { icon } from "./icons";
import { isTyping } from "./keys";
import { Panel, type PanelOptions } from "./panel";
import { Toolbar } from "./toolbar";

export type Tone = "plain" | "hint" | "refusal";

interface ShellOptions {
  className: string;
  table: { felt: HTMLElement };
  /** The labels of the figures in the bar. */
  figures: string[];
  signal: AbortSignal;
}

export class Shell {
  readonly element: HTMLElement;
  readonly toolbar: Toolbar;
  readonly message = attributes(div("cf-message"), { role: "status" });
  /** Beside the message: the light and small buttons. */
  readonly extras = div("cf-extras");
  /** A row under the message, which takes no room while it is empty. */
  readonly controls = div("cf-controls");
  readonly corner = div("cf-corner");
  private readonly stage: HTMLElement;
  private readonly signal: AbortSignal;
  private panel?: Panel;

  constructor(root: HTMLElement, { className, table, figures, signal }: ShellOptions) {
    this.signal = signal;
    this.toolbar = new Toolbar(figures);
    this.stage = div("cf-stage", table.felt);
    const said = div("cf-said", this.message);
    const footer = div("cf-footer", said, this.extras, this.controls, this.corner);
    this.element = div(`cf-shell ${className}`, this.toolbar.element, this.stage, footer);
    root.append(this.element);

    const full = control(
      "full screen",
      button("cf-small", () => toggleFullScreen(root)),
    );
    const showFull = () => {
      const name = isFull(root) ? "Leave full screen" : "Full screen";
      attributes(full, { "aria-label": name, title: `${name} (Z)`, "aria-keyshortcuts": "Z" });
      full.replaceChildren(icon(isFull(root) ? "shrink" : "enlarge"), span("cf-narrow", name));
    };
    showFull();
    root.addEventListener("cf-full", showFull, { signal });
    this.corner.append(full);

    const onKey = (event: KeyboardEvent) => {
      const { hidden, inert, isConnected } = this.element;
      if (hidden || inert || !isConnected || isTyping(event)) return;
      if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
      const pressed = { z: full, m: this.panel?.button }[event.key.toLowerCase()];
      if (!pressed || pressed.hidden || isOff(pressed)) return;
      event.preventDefault();
      pressed.click();
    };
    root.addEventListener("keydown", onKey, { signal });
  }

  say(text: string, tone: Tone = "plain"): void {
    setText(this.message, text);
    attributes(this.message, { "data-tone": tone });
  }

  /** Give the shell its one panel, with a button of this name that opens and closes it. */
  addPanel(name: string, content: HTMLElement, options: PanelOptions = {}): Panel {
    const panel = new Panel(name, content, options);
    this.panel = panel;
    this.stage.append(panel.element);
    this.corner.prepend(control(name, panel.button));
    const observer = new ResizeObserver(([{ contentRect }]) => panel.suit(contentRect.width));
    observer.observe(this.element);
    this.signal.addEventListener("abort", () => observer.disconnect());
    return panel;
  }
}
