// One element for each card, reused from position to position so that it can glide and flip.

import { attributes, clamp, div, picture } from "../ui/dom";
import { rankIcon, suitIcon } from "./art";
import { CARD_HEIGHT, type Point, type Spot } from "./geometry";
import { BACK_IMAGE, faceImage } from "./pictures";
import type { Piles } from "./state";

const IN_FLIGHT = 300;
const FLIP_MS = 240;

/** A card's rank and suit, on one line. */
export const cardIndex = (className: string, card: string) =>
  attributes(picture(className, rankIcon(card[0]) + suitIcon(card[1])), { "data-suit": card[1] });

/** What all the cards on one table share. */
export interface Look {
  fourColour: boolean;
  /** Pixels to a table unit. */
  scale: number;
}

export class Sprite {
  private readonly face = div("cf-face");
  private readonly back = div("cf-back");
  readonly element = div("cf-card cf-down", this.back, this.face);
  card = "";
  pile = "";
  covered = true;
  /** Where the card lies, or is going. */
  at: Point = { x: 0, y: 0 };
  private origin: Point = { x: 0, y: 0 };
  private from: Point = this.at;
  private depth = 0;
  private painted = "";
  private faceUp = false;
  private index?: HTMLElement;
  private flight?: Animation;

  constructor(private readonly look: Look) {
    this.back.style.backgroundImage = BACK_IMAGE;
  }

  /** Catch up with a change of look. */
  redraw(): void {
    this.face.style.backgroundImage = this.painted && faceImage(this.painted, this.look.fourColour);
    this.element.style.transform = this.transform(this.at);
  }

  /** Become this card. One buried in the waste keeps its face, so as not to flip on the way. */
  turn(card: string, pile: string, animate: boolean, delay: number): void {
    const wasSeen = Boolean(this.card);
    if (card === this.card && pile === this.pile) return;
    this.card = card;
    attributes(this.element, { "data-card": card || null, "data-in": card ? pile : null });
    if (card) this.paint(card);
    const faceUp = Boolean(card) || (pile === "W" && this.faceUp);
    if (faceUp === this.faceUp) return;
    this.faceUp = faceUp;
    this.element.classList.toggle("cf-down", !faceUp);
    const forget = () => this.faceUp || this.paint("");
    if (!animate || !(card || wasSeen)) {
      forget();
      return;
    }
    const [leaving, arriving] = faceUp ? [this.back, this.face] : [this.face, this.back];
    const timing = { duration: FLIP_MS, delay, fill: "backwards", easing: "ease-out" } as const;
    const edge = "scale(0,1.08)";
    leaving.animate({ transform: ["scale(1)", edge, edge] }, timing).onfinish = forget;
    arriving.animate({ transform: [edge, edge, "scale(1)"] }, timing);
  }

  private paint(card: string): void {
    if (card === this.painted) return;
    this.painted = card;
    this.face.style.backgroundImage = card && faceImage(card, this.look.fourColour);
    this.squeeze(undefined);
  }

  dress({ sliver, flat = false, covered = false }: Spot): void {
    this.covered = covered;
    this.element.classList.toggle("cf-flat", flat);
    this.element.classList.toggle("cf-covered", covered);
    this.squeeze(sliver);
  }

  /** In a squeezed pile, repeat the index in the sliver that still shows. */
  private squeeze(sliver: number | undefined): void {
    if (sliver && this.card) {
      this.index ??= this.face.appendChild(cardIndex("cf-sliver", this.card));
      this.index.style.height = `calc(${(100 * sliver) / CARD_HEIGHT}% - 1px)`;
    } else {
      this.index?.remove();
      this.index = undefined;
    }
  }

  /** Go to a spot in a pile whose own corner is at `origin`. */
  moveTo(spot: Spot, pile: string, origin: Point, depth: number, animate: boolean, delay: number) {
    const moved = spot.x !== this.at.x || spot.y !== this.at.y;
    const travels = pile !== this.pile || Number(this.element.style.zIndex) >= IN_FLIGHT;
    const same = !moved && pile === this.pile && origin === this.origin && depth === this.depth;
    if (same) return;
    const from = animate ? this.seenAt() : spot;
    this.pile = pile;
    this.origin = origin;
    this.depth = depth;
    this.put(spot, depth);
    const distance = Math.hypot(spot.x - from.x, spot.y - from.y);
    if (distance < 1) return;
    this.from = from;
    this.element.classList.add("cf-moving");
    if (travels) this.element.style.zIndex = `${IN_FLIGHT + depth}`;
    this.flight = this.element.animate(
      { transform: [this.transform(from), this.transform(spot)] },
      {
        duration: clamp(170 + distance / 4, 0, 340),
        easing: "cubic-bezier(.25,.6,.3,1)",
        fill: "backwards",
        delay,
      },
    );
    this.flight.onfinish = () => this.put(spot, depth);
  }

  /** Follow the pointer. The element stays in its pile, or pointer capture would be lost. */
  hold(at: Point): void {
    this.put(at, 2 * IN_FLIGHT + this.depth);
  }

  private put(at: Point, depth: number): void {
    this.flight?.cancel();
    this.flight = undefined;
    this.element.classList.remove("cf-moving");
    this.at = at;
    this.element.style.transform = this.transform(at);
    this.element.style.zIndex = `${depth}`;
  }

  // A card that rests between the screen's pixels is blurred.
  transform({ x, y }: Point): string {
    const snap = (units: number) =>
      Math.round(units * this.look.scale * devicePixelRatio) / devicePixelRatio;
    return `translate(${snap(x - this.origin.x)}px,${snap(y - this.origin.y)}px)`;
  }

  private seenAt(): Point {
    const progress = this.flight?.effect?.getComputedTiming().progress;
    if (progress == null) return this.at;
    const between = (from: number, to: number) => from + (to - from) * progress;
    return { x: between(this.from.x, this.at.x), y: between(this.from.y, this.at.y) };
  }
}

/** Deal the old sprites out to new piles, so that as few cards as possible have to move. */
export function reassign(old: Record<string, Sprite[]>, piles: Piles): Record<string, Sprite[]> {
  const fits = (sprite: Sprite, card: string) => !card || !sprite.card || sprite.card === card;
  const next: Record<string, (Sprite | undefined)[]> = {};
  const loose: Sprite[] = [];
  for (const [name, cards] of Object.entries(piles)) {
    const sprites = old[name];
    let kept = 0;
    while (kept < Math.min(cards.length, sprites.length) && fits(sprites[kept], cards[kept]))
      kept++;
    next[name] = cards.map((_, i) => (i < kept ? sprites[i] : undefined));
    loose.push(...sprites.slice(kept).reverse());
  }
  const sameCard = (sprite: Sprite, card: string) => Boolean(card) && sprite.card === card;
  for (const suits of [sameCard, fits, () => true]) {
    for (const [name, cards] of Object.entries(piles)) {
      cards.forEach((card, i) => {
        const found = next[name][i] ? -1 : loose.findIndex((sprite) => suits(sprite, card));
        if (found >= 0) next[name][i] = loose.splice(found, 1)[0];
      });
    }
  }
  return next as Record<string, Sprite[]>;
}
