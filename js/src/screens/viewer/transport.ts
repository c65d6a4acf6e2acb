// The replay's controls: the buttons, the slider with its marks, and playing by itself.

import { attributes, button, div, element, setEnabled, setShown, span } from "../../ui/dom";
import { type Icon, icon } from "../../ui/icons";
import { isForNotebook, isTyping } from "../../ui/keys";
import type { Cursor, Pace } from "./cursor";
import type { Stop } from "./tree";

const SPEEDS = [0.5, 1, 2, 4, 8];
const PAUSE_MS: Record<Pace, number> = { plays: 1800, moves: 900, search: 900 };
const PACES: Record<Pace, string> = { plays: "Plays", moves: "Moves", search: "As tried" };

interface Hooks {
  cursor(): Cursor;
  /** Move the cursor, and show the result. With `quickly`, draws on the way are shown too. */
  move(change: (cursor: Cursor) => void, quickly?: boolean): void;
}

/** A finger gets no tooltip, so each icon has its name under it, or a word of that name. */
const control = (name: string, picture: Icon, key: string, onClick: () => void, word = name) =>
  attributes(button("cf-tool", onClick, icon(picture), span("", word)), {
    "aria-label": name,
    title: `${name} (${key})`,
  });

export class Transport {
  private readonly first = control("First", "first", "Home", () => this.seek(0));
  private readonly back = control("Back", "back", "←", () => this.step(-1));
  private readonly play = control("Play", "play", "Space", () => this.setPlaying(!this.timer));
  private readonly forward = control("Forward", "forward", "→", () => this.step(1));
  private readonly last = control("Last", "last", "End", () => this.seek(Infinity));
  private readonly earlier = control(
    "Previous key moment",
    "keyBack",
    "P",
    () => this.jump(-1),
    "Key",
  );
  private readonly later = control("Next key moment", "keyForward", "N", () => this.jump(1), "Key");
  private readonly slider = attributes(element("input"), { type: "range", "aria-label": "Step" });
  private readonly ticks = div("cf-ticks");
  private readonly pace = attributes(element("select"), { "aria-label": "Pace" });
  private readonly speed = attributes(element("select"), { "aria-label": "Speed" });
  readonly element = div(
    "cf-transport",
    div("cf-buttons", this.first, this.back, this.play, this.forward, this.last),
    div("cf-track", this.earlier, div("cf-slider", this.slider, this.ticks), this.later),
    this.pace,
    this.speed,
  );
  private stops: Stop[] = [];
  private timer = 0;

  constructor(
    private readonly hooks: Hooks,
    private readonly message: HTMLElement,
    signal: AbortSignal,
  ) {
    this.play.classList.add("cf-play");
    this.slider.oninput = () => this.seek(this.slider.valueAsNumber);
    this.speed.append(...SPEEDS.map((n) => new Option(`${n}×`, `${n}`, n === 1, n === 1)));
    this.pace.title = "What one step is";
    this.pace.onchange = () => hooks.move((cursor) => cursor.setPace(this.pace.value as Pace));
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }

  /** How many times faster than usual it plays. */
  get rate(): number {
    return this.timer ? Number(this.speed.value) : 1;
  }

  load(stops: Stop[], hasSearch: boolean): void {
    const { tree } = this.hooks.cursor();
    this.stops = stops;
    const paces = Object.entries(PACES).slice(0, hasSearch ? 3 : 2);
    if (paces.length !== this.pace.length) {
      this.pace.replaceChildren(...paces.map(([value, name]) => new Option(name, value)));
    }
    this.ticks.replaceChildren(
      ...stops.map(({ node, sign }) => {
        const tick = attributes(div(""), { "data-sign": sign });
        tick.style.left = `${(100 * tree.depth[node]) / tree.depth[tree.main ?? 0]}%`;
        return tick;
      }),
    );
  }

  show(): void {
    const { index, last, pace, isAside } = this.hooks.cursor();
    this.slider.max = `${last}`;
    this.slider.value = `${index}`;
    this.pace.value = pace;
    for (const each of [this.first, this.back]) setEnabled(each, index > 0);
    for (const each of [this.forward, this.last]) setEnabled(each, index < last);
    setEnabled(this.play, last > 0);
    const hasStops = this.stops.length > 0 && pace !== "search";
    for (const [each, way] of [[this.earlier, -1] as const, [this.later, 1] as const]) {
      setShown(each, hasStops);
      setEnabled(each, Boolean(this.stopTowards(way)));
    }
    setShown(this.ticks, hasStops && !isAside);
  }

  setPlaying(playing: boolean): void {
    if (!playing && !this.timer) return;
    clearTimeout(this.timer);
    this.timer = 0;
    const name = playing ? "Pause" : "Play";
    attributes(this.play, { "aria-label": name, title: `${name} (Space)` });
    this.play.replaceChildren(icon(playing ? "pause" : "play"), span("", name));
    // Reading out every move of a running replay would bury the controls.
    attributes(this.message, { "aria-live": playing ? "off" : null });
    if (playing) this.advance();
  }

  onKey(event: KeyboardEvent): void {
    const { key, altKey, ctrlKey, metaKey } = event;
    if (isTyping(event) || isForNotebook(event) || altKey || ctrlKey || metaKey) return;
    // With the focus on a pile, these keys choose and move cards.
    if ((event.target as HTMLElement).dataset.pile) return;
    // Space presses a button that was reached by Tab. After a click in the list, it plays.
    const presses = "button:not(.cf-move,.cf-tool),[type=checkbox],.cf-tool:focus-visible";
    const isPress = (event.target as Element).matches(presses);
    const act = {
      arrowleft: () => this.step(-1),
      arrowright: () => this.step(1),
      home: () => this.seek(0),
      end: () => this.seek(Infinity),
      p: () => this.jump(-1),
      n: () => this.jump(1),
      " ": isPress ? undefined : () => this.setPlaying(!this.timer),
    }[key.toLowerCase()];
    if (!act) return;
    event.preventDefault();
    act();
  }

  private seek(index: number): void {
    this.setPlaying(false);
    this.hooks.move((cursor) => cursor.seek(index));
  }

  private step(way: number): void {
    this.setPlaying(false);
    this.hooks.move((cursor) => (way > 0 ? cursor.forward() : cursor.back()), way > 0);
  }

  private stopTowards(way: number): Stop | undefined {
    const { tree, node } = this.hooks.cursor();
    const fork = tree.path(node).findLast((at) => tree.isOnMain(at)) ?? 0;
    // From inside a side line, the key moment at which it began is behind.
    const here = tree.depth[fork] + (fork === node ? 0 : 0.5);
    const ahead = this.stops.filter((stop) => way * (tree.depth[stop.node] - here) > 0);
    return ahead.at(way > 0 ? 0 : -1);
  }

  private jump(way: number): void {
    const stop = this.stopTowards(way);
    this.setPlaying(false);
    if (stop) this.hooks.move((cursor) => cursor.goTo(stop.node));
  }

  private advance(): void {
    const cursor = this.hooks.cursor();
    const pause = PAUSE_MS[cursor.pace] / Number(this.speed.value);
    this.timer = setTimeout(() => this.advance(), pause);
    this.hooks.move(() => (cursor.index < cursor.last ? cursor.forward() : cursor.seek(0)), true);
    if (cursor.index === cursor.last) this.setPlaying(false);
  }
}
