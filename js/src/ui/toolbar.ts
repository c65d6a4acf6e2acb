import { attributes, button, control, div, setText, span } from "./dom";
import { type Icon, icon } from "./icons";

export const toolButton = (name: string, picture: Icon, key: string, onClick: () => void) =>
  attributes(control(name, button("cf-tool", onClick, icon(picture), span("", name))), {
    title: key ? `${name} (${key})` : null,
    "aria-keyshortcuts": key || null,
  });

/** The top bar: a heading, figures and tools. */
export class Toolbar {
  readonly heading = div("cf-heading");
  readonly tools = div("cf-tools");
  private readonly figures = div("cf-figures");
  readonly element = div("cf-bar", this.heading, this.figures, this.tools);
  private readonly values: Record<string, HTMLElement> = {};

  constructor(labels: string[]) {
    for (const label of labels) {
      this.values[label] = attributes(span("cf-value"), { "data-figure": label.toLowerCase() });
      this.figures.append(div("cf-figure", span("cf-label", label), " ", this.values[label]));
      this.figure(label, null);
    }
  }

  /** Show a figure, or hide it with null. */
  figure(label: string, value: string | number | null): void {
    const shown = this.values[label];
    attributes(shown.parentElement as HTMLElement, { hidden: value === null ? "" : null });
    shown.classList.toggle("cf-long", `${value}`.length > 10);
    setText(shown, `${value ?? ""}`.replace("-", "−"));
  }
}
