// What Python sends.
import type { Frame, Route, Shape } from "./payloads";

export type { Frame, Route, Shape };

export interface Step {
  name: string;
  route: Route;
  text: string;
  landmark: string | null;
  /** Only the piles that this move changed. */
  change: Frame;
}

/** A whole line of play, so that stepping through it needs no kernel. */
export interface Line {
  id: number;
  title: string;
  verdict: string | null;
  summary: string;
  ending: string;
  revealed: boolean;
  shape: Shape;
  start: Frame;
  steps: Step[];
}
