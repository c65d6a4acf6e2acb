// What Python sends.
import type { Frame, Route, Shape } from "./payloads";

export type { Frame, Route, Shape };

export interface Answer {
  id: string;
  refusal?: string;
  stale?: boolean;
  rules?: RuleTable;
}

export interface Note {
  id: number;
  text: string;
  tone: Tone;
  route: Route | null;
}

export type Tone = "plain" | "hint" | "refusal";
export type RuleTable = [topic: string, sentence: string][];
export type RuleFields = Record<string, unknown>;

export interface View {
  game: number;
  revision: number;
  shape: Shape;
  frame: Frame;
  legal: Route[];
  taps: Route[];
  status: "playing" | "won" | "stuck";
  moveCount: number;
  canUndo: boolean;
  canRedo: boolean;
  canFinish: boolean;
  seconds: number;
  ticking: boolean;
  /** A sentence about the last change. */
  said: string;
  /** The changes that Finish went through to get here. */
  trail: Frame[];
  answer: Answer | null;
  note: Note | null;
  /** A failed save, or an error in Python. */
  problem: string | null;
  light?: "winnable" | "unwinnable" | "unknown" | null;
  watching?: boolean;
}

export interface Menu {
  title: string;
  deal: string | null;
  rules: RuleFields;
  table: RuleTable;
  presets: [title: string, rules: RuleFields][];
  record: [label: string, value: string][] | null;
}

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

export interface Intent {
  type: string;
  [detail: string]: unknown;
}
