// Steps through a line of play. All of it is here in the browser, so the kernel may be busy.

import type { Link } from "../../protocol/connection";
import type { Frame, Line } from "../../protocol/types";
import { applyChange, unpack } from "../../table/piles";
import { Table } from "../../table/table";
import { action } from "../../ui/dialog";
import {
  attributes,
  button,
  checkbox,
  clamp,
  div,
  element,
  setEnabled,
  setText,
  span,
} from "../../ui/dom";
import { type Icon, icon } from "../../ui/icons";
import { Shell } from "../../ui/shell";
import type { Toolbar } from "../../ui/toolbar";
import { followLook } from "../look";
import { MoveList } from "./line";

const SPEEDS = [0.5, 1, 2, 4, 8];
const STEP_MS = 1000;

interface Hooks {
  onStep?(step: number): void;
  onReveal(reveal: boolean): void;
  onPlay(): void;
}

export class Viewer {
  readonly element: HTMLElement;
  line!: Line;
  step = 0;
  private frames: Frame[] = [];
  private timer = 0;
  private readonly table: Table;
  private readonly list: MoveList;
  private readonly toolbar: Toolbar;
  private readonly sentence: HTMLElement;
  private readonly slider = attributes(element("input"), { type: "range", "aria-label": "Step" });
  private readonly speed = attributes(element("select"), { "aria-label": "Speed" });
  private readonly reveal: HTMLInputElement;
  private readonly transport: HTMLButtonElement[];

  constructor(
    root: HTMLElement,
    line: Line,
    link: Link,
    private readonly hooks: Hooks,
  ) {
    const { signal } = link;
    const end = line.steps.length;
    this.table = new Table({ playable: false, signal });
    followLook(this.table, link);
    const figures = ["Base", "Move", "Score"];
    const shell = new Shell(root, { className: "cf-replay", table: this.table, figures, signal });
    this.element = shell.element;
    this.toolbar = shell.toolbar;
    this.sentence = shell.message;
    this.list = new MoveList(line.steps, (step) => this.seek(step));
    const control = (name: string, picture: Icon, onClick: () => void) =>
      attributes(button("cf-tool", onClick, icon(picture)), { "aria-label": name, title: name });
    this.transport = [
      control("First", "first", () => this.seek(0)),
      control("Back", "back", () => this.seek(this.step - 1)),
      control("Play", "play", () => this.setPlaying(!this.timer)),
      control("Forward", "forward", () => this.seek(this.step + 1)),
      control("Last", "last", () => this.seek(end)),
    ];
    this.slider.max = `${end}`;
    this.slider.oninput = () => this.seek(this.slider.valueAsNumber);
    this.speed.append(...SPEEDS.map((n) => new Option(`${n}×`, `${n}`, n === 1, n === 1)));
    const reveal = checkbox("Show hidden cards", hooks.onReveal);
    this.reveal = reveal.input;
    const verdict = attributes(span("cf-light", line.summary), { "data-light": line.verdict });
    this.toolbar.heading.append(span("cf-title", line.title), verdict);
    this.toolbar.tools.append(
      reveal.label,
      action(
        "Play from here",
        () => {
          this.setPlaying(false);
          hooks.onPlay();
        },
        true,
      ),
    );
    shell.controls.append(div("cf-transport", ...this.transport, this.slider, this.speed));
    const onToggle = () => this.list.show(this.step);
    shell.addPanel("Moves", this.list.element, { open: true, onToggle });
    root.addEventListener("keydown", (event) => this.onKey(event), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.timer));
    this.load(line);
  }

  addAction(control: HTMLElement): void {
    this.toolbar.tools.append(control);
  }

  say(text: string): void {
    setText(attributes(this.sentence, { "data-tone": "refusal" }), text);
  }

  /** Take the same line again, with its hidden cards shown or not. */
  load(line: Line): void {
    if (line.revealed === this.line?.revealed) return;
    this.line = line;
    this.reveal.checked = line.revealed;
    this.frames = [line.start];
    for (const { change } of line.steps) {
      this.frames.push(applyChange(this.frames.at(-1) as Frame, change));
    }
    this.show(this.step);
  }

  show(step: number): void {
    const { shape, steps, ending, revealed } = this.line;
    this.step = clamp(step, 0, steps.length);
    const frame = this.frames[this.step];
    const next = steps[this.step];
    this.table.set({
      shape,
      piles: unpack(frame),
      passesLeft: frame.passesLeft,
      arrows: next ? [{ route: next.route }] : [],
      spread: revealed ? ["S", "W"] : [],
    });
    setText(
      attributes(this.sentence, { "data-tone": null }),
      next ? `${this.step + 1}. ${next.text}` : ending,
    );
    this.toolbar.figure("Base", shape.base.replace("T", "10"));
    this.toolbar.figure("Move", `${this.step} of ${steps.length}`);
    this.toolbar.figure("Score", frame.score);
    this.slider.value = `${this.step}`;
    this.transport.forEach((control, i) => {
      setEnabled(control, i < 2 ? this.step > 0 : i > 2 ? Boolean(next) : steps.length > 0);
    });
    attributes(this.element, { "data-step": this.step });
    this.list.show(this.step);
  }

  private go(step: number): void {
    this.show(step);
    this.hooks.onStep?.(this.step);
  }

  private seek(step: number): void {
    this.setPlaying(false);
    this.go(step);
  }

  private setPlaying(playing: boolean): void {
    clearTimeout(this.timer);
    this.timer = 0;
    const name = playing ? "Pause" : "Play";
    attributes(this.transport[2], { "aria-label": name, title: name });
    this.transport[2].replaceChildren(icon(playing ? "pause" : "play"));
    // Reading out every move of a running replay would bury the controls.
    attributes(this.sentence, { "aria-live": playing ? "off" : null });
    if (playing) this.advance(this.step < this.line.steps.length ? this.step + 1 : 0);
  }

  private advance(step: number): void {
    this.go(step);
    const next = this.line.steps[this.step];
    if (!next) {
      this.setPlaying(false);
      return;
    }
    const pause = (next.route[0] === "S" ? STEP_MS / 2 : STEP_MS) / Number(this.speed.value);
    this.timer = setTimeout(() => this.advance(this.step + 1), pause);
  }

  private onKey(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    if (this.element.hidden || target === this.speed || event.altKey || event.metaKey) return;
    const steps: Record<string, number> = {
      ArrowLeft: this.step - 1,
      ArrowRight: this.step + 1,
      Home: 0,
      End: this.line.steps.length,
    };
    if (event.key in steps) this.seek(steps[event.key]);
    else if (event.key === " " && !target.matches("button,[type=checkbox]")) {
      this.setPlaying(!this.timer);
    } else return;
    event.preventDefault();
  }
}
