// Written by `python -m tests.test_payloads`. The Python types have the comments.

// canfield_widget.view.review

export interface PlayArrow {
  route: [string, number, string];
  label: string;
}

export interface ReviewMark {
  node: number;
  before: number;
  kind: "mistake" | "blunder" | "unlucky";
  text: string;
  played: PlayArrow;
  better: PlayArrow | null;
}

export interface ReviewView {
  nodes: Array<number>;
  chances: Array<number>;
  summary: string;
  marks: Array<ReviewMark>;
}

// canfield_widget.view.table

export type Route = [string, number, string];

export interface Shape {
  piles: number;
  decks: number;
  base: string;
  reserve: number;
  openReserve: boolean;
  wasteFan: number;
}

export interface Frame {
  piles: Record<string, [number, string]>;
  passesLeft: number | null;
  score: number | null;
}

// canfield_widget.view.tree

export interface MoveTree {
  labels: Array<string>;
  branches: Record<string, number>;
  comments: Record<string, string>;
  complete: boolean;
}
