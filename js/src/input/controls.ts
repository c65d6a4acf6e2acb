import type { Link } from "../protocol/connection";
import type { Tone, View } from "../protocol/payloads";
import { isFoundation } from "../table/piles";
import type { Grip, Table } from "../table/table";

/** What the pointer and the keyboard need of a board. */
export interface Controls {
  readonly root: HTMLElement;
  readonly element: HTMLElement;
  readonly link: Link;
  readonly table: Table;
  readonly view: Pick<View, "legal"> & { disabled?: boolean };
  /** Whether the table shows a move that Python has yet to confirm. */
  readonly predicted?: boolean;
  tap(grip: Grip): void;
  drop(grip: Grip, target: string): void;
  say(text: string, tone?: Tone): void;
  /** Press the control that has this key. Returns whether there is one. */
  shortcut(key: string): boolean;
  /** End a Finish that is playing out. Returns whether there was one. */
  skipAhead(): boolean;
}

export function canLift({ table, view }: Controls, { pile, count }: Grip): boolean {
  if (view.disabled || !count || !table.piles[pile].at(-count) || isFoundation(pile)) return false;
  return count === 1 || (pile !== "W" && pile !== "R");
}

export function targets({ predicted, view }: Controls, { pile, count }: Grip): string[] {
  const transfers = predicted ? [] : view.legal;
  return transfers
    .filter(([from, n]) => from === pile && n === count)
    .map((transfer) => transfer[2]);
}

export function markTargets(board: Controls, grip: Grip): void {
  const tops = targets(board, grip).map((pile) => ({ pile, count: 1 }));
  board.table.mark("target", tops);
}
