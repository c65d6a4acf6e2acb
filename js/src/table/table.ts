// The felt and the cards on it: shared by the board, the replay and the exercise.

import type { Link } from "../protocol/connection";
import type { Piles, Route, Shape } from "../protocol/types";
import { attributes, div, mayAnimate } from "../ui/dom";
import { arrowMarkup } from "./arrow";
import { type Look, reassign, Sprite } from "./cards";
import {
  CARD_HEIGHT,
  CARD_WIDTH,
  chooseLayout,
  covers,
  type Layout,
  type Point,
  spots,
} from "./geometry";
import { SVG } from "./pictures";
import { labelSlot, labelStock, makeSlot } from "./slots";

/** The top `count` cards of a pile. */
export interface Grip {
  pile: string;
  count: number;
}

export type Mark = "target" | "aimed" | "picked" | "cursor" | "pointed" | "held";
export type Motion = "none" | "glide" | "deal";

export class Table {
  readonly element = div("cf-table");
  /** Fills the width that the table may use; banners are laid over it. */
  readonly felt = div("cf-felt", this.element);
  shape!: Shape;
  layout!: Layout;
  piles: Piles = {};
  sprites: Record<string, Sprite[]> = {};
  slots: Record<string, HTMLElement> = {};
  /** Cards under the pointer, which keep their place while the rest are laid out. */
  held: Sprite[] = [];
  private readonly arrow = document.createElementNS(SVG, "svg");
  private readonly marks = new Map<Mark, HTMLElement[]>();
  private pointing: Route | null = null;
  private pixels = 900;
  private readonly look: Look;

  constructor(
    private readonly playable: boolean,
    link: Link,
  ) {
    attributes(this.element, { role: playable ? "application" : "group", "aria-label": "Table" });
    attributes(this.arrow, { class: "cf-arrow", "aria-hidden": true });
    this.look = { fourColour: link.get("four_colour"), scale: 1 };
    link.watch(["four_colour"], () => this.restyle({ fourColour: link.get("four_colour") }));
    let frame = 0;
    const observer = new ResizeObserver((entries) => {
      for (const { target, contentRect } of entries) {
        // A cell that is out of sight measures nothing.
        if (!contentRect.width) return;
        if (target === this.element) {
          this.restyle({ scale: contentRect.width / this.layout.width });
        } else if (contentRect.width !== this.pixels) {
          this.pixels = contentRect.width;
          // Changing the height from inside the observer would be reported as a resize loop.
          cancelAnimationFrame(frame);
          frame = requestAnimationFrame(() => this.resize());
        }
      }
    });
    observer.observe(this.felt);
    observer.observe(this.element);
    link.signal.addEventListener("abort", () => observer.disconnect());
  }

  private restyle(change: Partial<Look>): void {
    if (Object.entries(change).every(([key, value]) => this.look[key as keyof Look] === value))
      return;
    Object.assign(this.look, change);
    for (const sprite of Object.values(this.sprites).flat()) sprite.redraw();
  }

  show(shape: Shape, piles: Piles, passesLeft: number | null, motion: Motion = "glide"): void {
    const fresh = motion === "deal" || JSON.stringify(shape) !== JSON.stringify(this.shape);
    if (fresh) this.build(shape, piles);
    const animate = mayAnimate() && (motion === "deal" || (motion === "glide" && !fresh));
    const before = fresh ? {} : this.piles;
    this.piles = piles;
    this.sprites = reassign(this.sprites, piles);
    this.layCards(animate, motion === "deal");
    for (const [name, cards] of Object.entries(piles)) {
      if (name === "S") labelStock(this.slots.S, piles, shape, passesLeft);
      else if (`${cards}` !== `${before[name]}`) labelSlot(this.slots[name], cards, shape);
    }
  }

  /** Start again with every card face down on the stock. */
  private build(shape: Shape, piles: Piles): void {
    const focused = Object.keys(this.slots).find((name) => this.slots[name].matches(":focus"));
    this.shape = shape;
    this.layout = chooseLayout(shape, this.pixels);
    this.slots = {};
    this.sprites = {};
    for (const name of Object.keys(this.layout.slots)) {
      this.slots[name] = makeSlot(name, shape, this.playable);
      this.sprites[name] = [];
    }
    this.element.replaceChildren(...Object.values(this.slots), this.arrow);
    this.laySlots();
    const stock = this.layout.slots.S;
    this.sprites.S = Object.values(piles)
      .flat()
      .map((_, i) => {
        const sprite = new Sprite(this.look);
        sprite.moveTo(stock, "S", stock, i + 1, false, 0);
        return sprite;
      });
    if (focused) this.slots.S.focus({ preventScroll: true });
  }

  private resize(): void {
    if (!this.shape) return;
    this.layout = chooseLayout(this.shape, this.pixels);
    this.laySlots();
    this.layCards(false, false);
    this.point(this.pointing);
  }

  private laySlots(): void {
    const { width, height, slots, stacked, unnamed } = this.layout;
    this.element.classList.toggle("cf-stacked", stacked);
    this.element.style.setProperty("--cf-width", `${width}`);
    this.element.style.setProperty("--cf-height", `${height}`);
    attributes(this.arrow, { viewBox: `0 0 ${width} ${height}` });
    for (const [name, { x, y }] of Object.entries(slots)) {
      this.slots[name].classList.toggle("cf-unnamed", unnamed.includes(name));
      this.slots[name].style.left = `${(100 * x) / width}%`;
      this.slots[name].style.top = `${(100 * y) / height}%`;
    }
    const pixels = this.element.offsetWidth;
    if (pixels) this.restyle({ scale: pixels / width });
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

  /** Mark these cards, or a pile's outline where it has none, and unmark the rest. */
  mark(mark: Mark, grips: Grip[]): void {
    const marked = grips.flatMap((grip) => {
      const cards = this.gripped(grip).map((sprite) => sprite.element);
      return cards.length ? cards : [this.slots[grip.pile].firstChild as HTMLElement];
    });
    for (const old of this.marks.get(mark) ?? []) old.classList.remove(`cf-${mark}`);
    for (const each of marked) each.classList.add(`cf-${mark}`);
    this.marks.set(mark, marked);
  }

  /** Draw an arrow for a move that is about to be made, or remove it. */
  point(route: Route | null): void {
    if (!route && !this.pointing) return;
    this.pointing = route;
    this.arrow.innerHTML = "";
    if (!route) {
      this.mark("pointed", []);
      return;
    }
    const [source, count, target] = route;
    const isDraw = source === "S" || target === "S";
    this.mark("pointed", [isDraw ? { pile: "S", count: 1 } : { pile: source, count }]);
    const centre = (pile: string, fromTop: number, down = CARD_HEIGHT / 2) => {
      const all = spots(this.layout, this.shape, pile, this.piles[pile].length);
      const { x, y } = all.at(-fromTop) ?? this.layout.slots[pile];
      return { x: x + CARD_WIDTH / 2, y: y + down };
    };
    const from = isDraw || count === 1 ? centre(source, 1, 85) : centre(source, count, 20);
    this.arrow.innerHTML = arrowMarkup(from, centre(target, 1, 85));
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
