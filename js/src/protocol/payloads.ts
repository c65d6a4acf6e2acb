// Written by `python -m tests.test_payloads`. The Python types have the comments.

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
