// The felt and the cards on it. It shows the state that it is given, and needs no kernel.

import type { Shape } from "../protocol/payloads";
import { attributes, div, mayAnimate } from "../ui/dom";
import { Annotations, arrowSource } from "./annotations";
import { type Look, reassign, Sprite } from "./cards";
import {
  chooseLayout,
  compactHeight,
  covers,
  type Layout,
  type Needs,
  type Point,
  spots,
} from "./geometry";
import { FOUR_COLOURS } from "./pictures";
import { isTableau } from "./piles";
import { labelSlot, labelStock, makeSlot } from "./slots";
import { Spread } from "./spread";
import type { Piles, TableState } from "./state";

/** The top `count` cards of a pile. */
export interface Grip {
  pile: string;
  count: number;
}

export type Mark = "target" | "aimed" | "picked" | "cursor" | "held";
export type Motion = "none" | "glide" | "deal";

export class Table {
  readonly element = div("cf-table");
  private readonly spread = new Spread();
  /** Fills the room that the table may use; banners are laid over it. */
  readonly felt = div("cf-felt", this.element, this.spread.element);
  layout!: Layout;
  /** The cards as they lie: the stock and the depths of the waste are face down. */
  piles: Piles = {};
  sprites: Record<string, Sprite[]> = {};
  slots: Record<string, HTMLElement> = {};
  /** Cards under the pointer, which keep their place while the rest are laid out. */
  held: Sprite[] = [];
  private state: TableState = {
    shape: undefined as unknown as Shape,
    piles: {},
    passesLeft: null,
    fourColour: false,
    leftHanded: false,
    compact: false,
    spread: [],
    draw: 1,
    arrows: [],
    marked: [],
    labels: [],
  };
  private readonly playable: boolean;
  private readonly annotations = new Annotations();
  private readonly marks = new Map<Mark, HTMLElement[]>();
  private ringed: HTMLElement[] = [];
  private readonly look: Look = { fourColour: false, scale: 1 };
  /** A guess, until the table has been measured. */
  private room = { width: 900, height: 430 };
  /** The length of pile that a compact table has room for. */
  private rows = 0;
  private fitted = "";

  constructor({ playable, signal }: { playable: boolean; signal: AbortSignal }) {
    this.playable = playable;
    attributes(this.element, { role: playable ? "application" : "group", "aria-label": "Table" });
    const observer = new ResizeObserver(([{ contentRect }]) => {
      const { width, height } = contentRect;
      // A cell that is out of sight measures nothing.
      if (!width || !height) return;
      const widthChanged = width !== this.room.width;
      this.room = { width, height };
      this.set({}, "none");
      // Changing the height from inside the observer would be reported as a resize loop.
      if (widthChanged) requestAnimationFrame(() => this.setHeight());
    });
    observer.observe(this.element);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  get shape(): Shape {
    return this.state.shape;
  }

  /** Change what is shown. Whatever is left out stays as it was. */
  set(change: Partial<TableState>, motion: Motion = "glide"): void {
    const old = this.state;
    this.state = { ...old, ...change };
    const { shape, piles, passesLeft, fourColour, compact } = this.state;
    if (!shape) return;
    const fresh = motion === "deal" || JSON.stringify(shape) !== JSON.stringify(old.shape);
    const lengths = Object.keys(piles).map((name) => (isTableau(name) ? piles[name].length : 0));
    const longest = Math.max(...lengths);
    if (fresh || compact !== old.compact) {
      this.rows = longest + 2;
      this.setHeight();
    }
    const { leftHanded } = this.state;
    const moved = this.fit({ leftHanded, longest, rows: compact ? this.rows : undefined }) || fresh;
    this.restyle({ fourColour, scale: this.layout.scale });
    if (fresh) this.build();
    if (moved) this.laySlots();
    if (moved || change.piles || "passesLeft" in change) {
      const before = fresh ? {} : this.piles;
      const buried = piles.W.length - shape.wasteFan;
      const W = piles.W.map((card, i) => (i < buried ? "" : card));
      this.piles = { ...piles, S: piles.S.map(() => ""), W };
      this.sprites = reassign(this.sprites, this.piles);
      const dealing = motion === "deal";
      this.layCards(mayAnimate() && (dealing || (motion === "glide" && !fresh)), dealing);
      for (const [name, cards] of Object.entries(this.piles)) {
        if (name === "S") labelStock(this.slots.S, piles, shape, passesLeft);
        else if (`${cards}` !== `${before[name]}`) labelSlot(this.slots[name], cards, shape);
      }
    }
    this.spread.draw(this.state);
    this.annotations.draw(this.state, this.layout);
    this.ring();
  }

  /** Choose the layout. Returns whether it has changed. */
  private fit(needs: Needs): boolean {
    const asked = JSON.stringify([this.shape, this.room, needs]);
    if (asked === this.fitted) return false;
    this.fitted = asked;
    const layout = chooseLayout(this.shape, this.room, needs);
    if (JSON.stringify(layout) === JSON.stringify(this.layout)) return false;
    this.layout = layout;
    return true;
  }

  private restyle({ fourColour, scale }: Look): void {
    if (fourColour === this.look.fourColour && scale === this.look.scale) return;
    Object.assign(this.look, { fourColour, scale });
    this.felt.style.cssText = `--unit:${scale}px;${fourColour ? FOUR_COLOURS : ""}`;
    for (const sprite of Object.values(this.sprites).flat()) sprite.redraw();
  }

  private setHeight(): void {
    const { shape, compact } = this.state;
    this.spread.shrink();
    this.element.style.height =
      shape && compact ? `${compactHeight(shape, this.room.width, this.rows)}px` : "";
  }

  /** Start again with every card face down on the stock. */
  private build(): void {
    const focused = Object.values(this.slots).some((slot) => slot.matches(":focus"));
    this.slots = {};
    this.sprites = {};
    for (const name of Object.keys(this.layout.slots)) {
      this.slots[name] = makeSlot(name, this.shape, this.playable);
      this.sprites[name] = [];
    }
    this.element.replaceChildren(...Object.values(this.slots), this.annotations.element);
    const stock = this.layout.slots.S;
    this.sprites.S = Object.values(this.state.piles)
      .flat()
      .map((_, i) => {
        const sprite = new Sprite(this.look);
        sprite.moveTo(stock, "S", stock, i + 1, false, 0);
        return sprite;
      });
    if (focused) this.slots.S.focus({ preventScroll: true });
  }

  private laySlots(): void {
    const { slots, scale, unnamed } = this.layout;
    for (const [name, { x, y }] of Object.entries(slots)) {
      this.slots[name].classList.toggle("cf-unnamed", unnamed.includes(name));
      this.slots[name].style.left = `${Math.round(x * scale)}px`;
      this.slots[name].style.top = `${Math.round(y * scale)}px`;
    }
  }

  layCards(animate = mayAnimate(), dealing = false): void {
    let dealt = 0;
    for (const [name, sprites] of Object.entries(this.sprites)) {
      const places = spots(this.layout, this.shape, name, sprites.length);
      let drawn = 0;
      let inOrder = true;
      sprites.forEach((sprite, i) => {
        let delay = 0;
        if (dealing && name !== "S") {
          delay = Math.min(700, dealt);
          dealt += name === "R" ? 14 : 55;
        } else if (name === "W" && sprite.pile === "S") {
          delay = Math.min(3, drawn++) * 40;
        }
        const before = sprites[i - 1]?.element;
        inOrder &&=
          sprite.element.parentNode === this.slots[name] &&
          !(before && before.nextSibling !== sprite.element);
        if (!inOrder) this.slots[name].append(sprite.element);
        const visibly = animate && !(sprite.covered && places[i].covered);
        sprite.turn(this.piles[name][i], name, visibly, delay);
        sprite.dress(places[i]);
        if (sprite.pile === name && this.held.includes(sprite)) return;
        sprite.moveTo(places[i], name, this.layout.slots[name], i + 1, visibly, delay);
      });
    }
  }

  gripped({ pile, count }: Grip): Sprite[] {
    return count ? (this.sprites[pile]?.slice(-count) ?? []) : [];
  }

  /** The elements of these cards, or the pile's outline where it has none. */
  private elements(pile: string, sprites: Sprite[]): HTMLElement[] {
    const outline = this.slots[pile].firstChild as HTMLElement;
    return sprites.length ? sprites.map((sprite) => sprite.element) : [outline];
  }

  /** Mark these cards for the pointer or the keyboard, and unmark the rest. */
  mark(mark: Mark, grips: Grip[]): void {
    const marked = grips.flatMap((grip) => this.elements(grip.pile, this.gripped(grip)));
    for (const old of this.marks.get(mark) ?? []) old.classList.remove(`cf-${mark}`);
    for (const each of marked) each.classList.add(`cf-${mark}`);
    this.marks.set(mark, marked);
  }

  /** Draw a ring round the state's marked cards, and those that an arrow starts from. */
  private ring(): void {
    for (const old of this.ringed.splice(0)) delete old.dataset.mark;
    const add = (pile: string, sprites: Sprite[], tone = "hint") => {
      for (const each of this.elements(pile, sprites)) {
        // A card with both a winning and a losing move is neither.
        each.dataset.mark = (each.dataset.mark ?? tone) === tone ? tone : "hint";
        this.ringed.push(each);
      }
    };
    // Among marked cards, one more ring would seem to be one of them.
    for (const arrow of this.state.marked.length ? [] : this.state.arrows) {
      const grip = arrowSource(arrow);
      add(grip.pile, this.gripped(grip), arrow.tone);
    }
    for (const { pile, index = -1, tone } of this.state.marked) {
      const sprites = this.sprites[pile].slice(index).slice(0, 1);
      const isInSpread = index >= 0 && this.state.spread.includes(pile) && !sprites[0]?.card;
      if (!isInSpread) add(pile, sprites, tone);
    }
  }

  shake(grip: Grip): void {
    if (!mayAnimate()) return;
    for (const sprite of this.gripped(grip)) {
      sprite.element.animate({ translate: ["0", "-5%", "5%", "-3%", "2%", "0"] }, 320);
    }
  }

  /** A pointer's place in table units. */
  locate({ clientX, clientY }: MouseEvent): Point {
    const box = this.element.getBoundingClientRect();
    const scale = this.layout.width / box.width;
    return { x: (clientX - box.left) * scale, y: (clientY - box.top) * scale };
  }

  /** What lies at a point, taking cards in flight as already landed. */
  gripAt(point: Point): Grip | undefined {
    for (const [pile, sprites] of Object.entries(this.sprites)) {
      const index = sprites.findLastIndex((sprite) => covers(sprite.at, point));
      // The edges of a squared pile are part of its top card.
      if (index >= 0) return { pile, count: sprites[index].card ? sprites.length - index : 1 };
      if (covers(this.layout.slots[pile], point)) return { pile, count: 0 };
    }
  }
}
