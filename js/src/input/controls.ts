import type { Link } from "../protocol/connection";
import type { Tone, View } from "../protocol/payloads";
import type { Grip, Table } from "../table/table";

/** What the pointer and the keyboard need of a board. */
export interface Controls {
  readonly root: HTMLElement;
  readonly element: HTMLElement;
  readonly link: Link;
  readonly table: Table;
  readonly view: View;
  canLift(grip: Grip): boolean;
  targets(grip: Grip): string[];
  markTargets(grip: Grip): void;
  tap(grip: Grip): void;
  drop(grip: Grip, target: string): void;
  say(text: string, tone?: Tone): void;
  /** Press the control that has this key. Returns whether there is one. */
  shortcut(key: string): boolean;
  /** End a Finish that is playing out. Returns whether there was one. */
  skipAhead(): boolean;
}
