// The lines tried in a game, as data. A node is a number: 0 is the start, and the rest are moves
// in the order tried. A play is some draws and the move after them, and is known by its last node.

import type { MoveTree, ReviewView } from "../../protocol/payloads";

export interface TreeOptions {
  /** The end of the main line. Without one, the newest move carries each line on. */
  main?: number;
  review?: ReviewView | null;
  /** Whether a play marked "??" is a plan's trap, which the list keeps folded away. */
  hasTraps?: boolean;
}

/** A place on the main line worth jumping to. */
export interface Stop {
  node: number;
  sign: string;
}

/** A play in the list of moves, and how many side lines deep it is. */
export interface Row {
  node: number;
  indent: number;
  startsLine: boolean;
}

/** A place on the walk through a search. `back` means that the search backed up to get there. */
export interface Visit {
  node: number;
  back: boolean;
}

export class Tree {
  readonly parent = [-1];
  readonly depth = [0];
  /** For each node, the end of the play before its own. */
  readonly playStart = [0];
  /** For the start and the end of each play, the plays tried from there, in the order tried. */
  readonly plays = new Map<number, number[]>([[0, []]]);
  /** The verdicts on moves, such as "!" and "??". */
  readonly signs: Record<number, string>;
  readonly traps = new Set<number>();
  readonly main?: number;
  private readonly newestChild: number[] = [];
  private readonly mainLine: number[] = [];

  constructor(
    readonly moves: MoveTree,
    { main, review, hasTraps }: TreeOptions = {},
  ) {
    this.main = main;
    this.signs = { ...moves.glyphs };
    const stops = new Set([main, ...moves.marked]);
    for (const { node, before, sign } of review?.marks ?? []) {
      this.signs[node] = sign;
      stops.add(before);
    }
    const { labels, branches, comments } = moves;
    const gone = new Set(moves.gone);
    for (let node = 1; node < labels.length; node++) {
      const parent = branches[node] ?? node - 1;
      this.parent.push(parent);
      this.depth.push(this.depth[parent] + 1);
      if (!gone.has(node)) this.newestChild[parent] = node;
    }
    for (let node = 1; node < labels.length; node++) {
      const parent = this.parent[node];
      const start = this.plays.has(parent) ? parent : this.playStart[parent];
      this.playStart.push(start);
      if (gone.has(node)) continue;
      // A draw is folded into the play after it, unless there is something to stop for.
      const isStop = !this.newestChild[node] || stops.has(node);
      if (hasTraps && this.signs[node] === "??") this.traps.add(node);
      if (labels[node] || comments[node] || this.signs[node] || isStop) {
        this.plays.set(node, []);
        this.plays.get(start)?.push(node);
      }
    }
    if (main !== undefined) this.mainLine = this.path(main);
  }

  /** The nodes from the start to this one, so that an index is a number of moves. */
  path(node: number): number[] {
    const path = [];
    for (let at = node; at >= 0; at = this.parent[at]) path.push(at);
    return path.reverse();
  }

  isOnMain(node: number): boolean {
    return this.mainLine[this.depth[node]] === node;
  }

  /** Where the line through a node ends. */
  endOf(node: number): number {
    if (this.isOnMain(node)) return this.main as number;
    let at = node;
    while (this.newestChild[at]) at = this.newestChild[at];
    return at;
  }

  /** The play that a node is part of. */
  playOf(node: number): number {
    let at = node;
    while (!this.plays.has(at)) {
      at = this.isOnMain(at) ? this.mainLine[this.depth[at] + 1] : this.newestChild[at];
    }
    return at;
  }

  /** How many of a play's moves are draws. */
  draws(play: number): number {
    const length = this.depth[play] - this.depth[this.playStart[play]];
    return this.moves.labels[play] ? length - 1 : length;
  }

  /** A node's comment, and the heading that a first line such as "# Title" gives it. */
  comment(node: number): [heading: string, text: string] {
    const [, heading = "", text = ""] =
      /^(?:# ([^\n]+)\n?)?(.*)/s.exec(this.moves.comments[node] ?? "") ?? [];
    return [heading, text];
  }

  /** The positions on the main line from which a move with a sign is played. */
  get keyMoments(): Stop[] {
    const signed = this.mainLine.filter((play) => play && this.signs[play]);
    return signed.map((play) => ({ node: this.playStart[play], sign: this.signs[play] }));
  }

  /** How many lines were tried to an end. */
  get lineCount(): number {
    return [...this.plays.values()].filter((plays) => !plays.length).length;
  }

  /**
   * Every play, with each side line just above the play that was made in its place. Traps are
   * left out unless they begin at the node `open`, or it lies in one.
   */
  rows(open: number): Row[] {
    const opened = new Set(this.path(open));
    const rows: Row[] = [];
    const waiting: Row[] = [{ node: 0, indent: 0, startsLine: false }];
    for (let row = waiting.pop(); row; row = waiting.pop()) {
      rows.push(row);
      const { node, indent } = row;
      const isTrap = (play: number) => this.traps.has(play);
      if (isTrap(node) && !opened.has(node)) continue;
      const plays = this.plays.get(node) ?? [];
      const onward =
        plays.find((play) => this.isOnMain(play)) ?? plays.findLast((play) => !isTrap(play));
      if (onward) waiting.push({ node: onward, indent, startsLine: false });
      const showsTraps = node === open || plays.some((play) => isTrap(play) && opened.has(play));
      for (const play of plays.toReversed()) {
        if (play === onward || (isTrap(play) && !showsTraps)) continue;
        waiting.push({ node: play, indent: indent + 1, startsLine: true });
      }
    }
    return rows;
  }

  /** The plays in the order tried, with a visit to each position that the search backed up to. */
  tour(): Visit[] {
    const visits: Visit[] = [];
    for (const node of this.plays.keys()) {
      const start = this.playStart[node];
      if (node && visits.at(-1)?.node !== start) visits.push({ node: start, back: true });
      visits.push({ node, back: false });
    }
    return visits;
  }
}
