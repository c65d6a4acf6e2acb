// Everything that a table can be told to show.

import type { ArrowView, Shape } from "../protocol/payloads";

/** The cards on the table, bottom to top. An unseen card is "". */
export type Piles = Record<string, string[]>;

export type ArrowTone = "hint" | "winning" | "losing" | "forbidden";

export type Arrow = ArrowView;

/** A card, counted from the bottom of its pile. Without an index, the top card or the outline. */
export interface Marked {
  pile: string;
  index?: number;
  tone?: ArrowTone;
}

export interface Label extends Marked {
  text: string;
}

export interface TableState {
  shape: Shape;
  piles: Piles;
  passesLeft: number | null;
  fourColour: boolean;
  leftHanded: boolean;
  /** Be only as tall as the first position needs. */
  compact: boolean;
  /** Which of "S" and "W" are also laid out in order, at the foot of the felt. */
  spread: string[];
  /** The spread stock is grouped into draws of this size. */
  draw: number;
  arrows: Arrow[];
  marked: Marked[];
  labels: Label[];
}
