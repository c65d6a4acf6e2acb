// Where a replay stands in its tree, and where its controls lead from there.

import type { Tree, Visit } from "./tree";

/** What one press of Forward does: a play, a single move, or the search's next step. */
export type Pace = "plays" | "moves" | "search";

export class Cursor {
  node = 0;
  /** The line being followed, from the start to its end. It passes through `node`. */
  line: number[] = [];
  private tour: Visit[] = [];
  private visit = 0;

  constructor(
    public tree: Tree,
    public pace: Pace,
  ) {
    this.setTree(tree);
  }

  /** Take a tree that has grown. The place in it is kept. */
  setTree(tree: Tree): void {
    const end = this.line.at(-1);
    const wasAside = end !== undefined && end !== this.tree.main;
    this.tree = tree;
    this.tour = tree.tour();
    this.goTo(this.node, wasAside ? end : this.node);
  }

  setPace(pace: Pace): void {
    this.pace = pace;
    this.goTo(this.node);
  }

  /** Stand at `node`, on the line that goes on through `towards`. */
  goTo(node: number, towards = node): void {
    const { tree } = this;
    this.node = this.pace === "search" ? tree.playOf(node) : node;
    this.line = tree.path(tree.endOf(this.pace === "search" ? this.node : towards));
    this.visit = this.tour.findIndex((visit) => visit.node === this.node);
  }

  /** The place on the slider: moves along the line, or steps of the search. */
  get index(): number {
    return this.pace === "search" ? this.visit : this.tree.depth[this.node];
  }

  get last(): number {
    return (this.pace === "search" ? this.tour : this.line).length - 1;
  }

  seek(index: number): void {
    const at = Math.max(0, Math.min(this.last, index));
    if (this.pace === "search") {
      this.goTo(this.tour[at].node);
      this.visit = at;
    } else {
      this.node = this.line[at];
    }
  }

  forward(): void {
    this.seek(this.pace === "plays" ? this.tree.depth[this.next ?? this.node] : this.index + 1);
  }

  /** Backing out of a side line returns to the main one. */
  back(): void {
    const { tree, node, pace } = this;
    this.seek(pace === "plays" ? tree.depth[tree.playStart[node]] : this.index - 1);
    if (pace !== "search" && tree.isOnMain(this.node)) this.goTo(this.node);
  }

  /** The node that Forward would play on to. There is none at an end, or before backing up. */
  get next(): number | undefined {
    if (this.pace === "moves") return this.line[this.index + 1];
    if (this.pace === "plays") return this.nextPlay;
    const visit = this.tour[this.visit + 1];
    return visit && !visit.back ? visit.node : undefined;
  }

  /** The play on this line that is about to be made or finished. */
  get nextPlay(): number | undefined {
    return this.line.slice(this.tree.depth[this.node] + 1).find((at) => this.tree.plays.has(at));
  }

  /** The dead end that the search has just left, if it backed up to get here. */
  get backedUpFrom(): number | undefined {
    const backed = this.pace === "search" && this.tour[this.visit].back;
    return backed ? this.tour[this.visit - 1].node : undefined;
  }

  /** The newest play that the search has made by now. */
  get newestTried(): number {
    return this.backedUpFrom ?? this.node;
  }

  get isAside(): boolean {
    return this.pace !== "search" && this.line.at(-1) !== this.tree.main;
  }
}
