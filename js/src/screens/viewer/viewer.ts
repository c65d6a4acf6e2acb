// Steps through a line or a tree. All of it is here in the browser, so it needs no kernel.

import type { ReplayView } from "../../protocol/payloads";
import { rankIndex, unpack } from "../../table/piles";
import { Table } from "../../table/table";
import { action } from "../../ui/dialog";
import { attributes, checkbox, div, mayAnimate, setShown, setText, span } from "../../ui/dom";
import type { Panel } from "../../ui/panel";
import { Shell } from "../../ui/shell";
import { Cursor } from "./cursor";
import { MoveList } from "./moves";
import { narrate, sideVerdict } from "./narration";
import { TreePicture } from "./picture";
import { markNear, ReviewPanel } from "./review";
import { arrowsAt, frameAt, highlightsAt, isAtObstacle, verdictAt } from "./scene";
import { Transport } from "./transport";
import { Tree } from "./tree";

const DRAW_MS = 130;
/** Of a longer run of draws, only the last are shown. */
const DRAWS_SHOWN = 6;
const RETRY = "Find a better play from here. Your first line stays in the list.";

export interface ViewerHooks {
  onStep?(step: number): void;
  /** Asked for the hidden cards, or told that they are no longer wanted. */
  onReveal?(reveal: boolean): void;
  /** With this, cards can be moved, and there is a button to take over at a node. */
  onPlay?(node: number): void;
}

export class Viewer {
  readonly table: Table;
  readonly shell: Shell;
  view!: ReplayView;
  private cursor!: Cursor;
  /** The nodes that `step` counts. */
  private counted: number[] = [];
  private drawing = 0;
  /** The position before a mistake that is being tried again. Its answer is kept out of sight. */
  private retried?: number;
  private readonly transport: Transport;
  private readonly title = span("cf-title");
  private readonly verdict = span("cf-light");
  private readonly reveal = checkbox("Show hidden cards", (reveal) => {
    this.show();
    this.hooks.onReveal?.(reveal);
  });
  private readonly picture = new TreePicture((node) => this.goTo(node));
  private readonly list = new MoveList({ goTo: (play) => this.pick(play) });
  private readonly review = new ReviewPanel({ goTo: (node) => this.goTo(node) });
  private readonly panel: Panel;
  private readonly whyNot = action("Show the trap", () => this.goTo(this.trapsHere[0]));
  private readonly retry = action("Try it again", () => this.tryAgain(), true);
  private readonly rejoin = action("Main line", () => this.leaveSideLine());

  constructor(
    root: HTMLElement,
    view: ReplayView,
    signal: AbortSignal,
    private readonly hooks: ViewerHooks = {},
  ) {
    const { onPlay } = hooks;
    const takeOver = (node: number) => {
      this.pause();
      onPlay?.(node);
    };
    this.table = new Table({ playable: Boolean(onPlay), signal });
    const figures = ["Base", "Move", "Tried", "Score"];
    this.shell = new Shell(root, { className: "cf-replay", table: this.table, figures, signal });
    const { toolbar, extras, controls, message } = this.shell;
    this.transport = new Transport(
      { cursor: () => this.cursor, move: (change, quickly) => this.move(change, quickly) },
      message,
      signal,
    );
    toolbar.heading.append(this.title, this.verdict);
    toolbar.tools.append(
      this.reveal.label,
      onPlay ? action("Play from here", () => takeOver(this.cursor.node), true) : "",
    );
    extras.append(this.whyNot, onPlay ? this.retry : "", this.rejoin);
    controls.append(this.transport.element);
    const parts = [this.review.element, this.picture.element, this.list.element];
    this.panel = this.shell.addPanel("Moves", div("cf-replay-panel", ...parts), {
      open: true,
      onToggle: () => this.show(),
    });
    const onKey = (event: KeyboardEvent) => {
      if (this.element.isConnected && !this.element.hidden) this.transport.onKey(event);
    };
    root.addEventListener("keydown", onKey, { signal });
    signal.addEventListener("abort", () => clearTimeout(this.drawing));
    this.load(view);
  }

  get element(): HTMLElement {
    return this.shell.element;
  }

  get node(): number {
    return this.cursor.node;
  }

  /** How many moves of the replay's own line have been played. A side line adds none. */
  get step(): number {
    const { tree, node } = this.cursor;
    return tree.path(node).findLastIndex((at, depth) => this.counted[depth] === at);
  }

  setStep(step: number): void {
    if (step === this.step || !(step in this.counted)) return;
    const node = this.counted[step];
    if (this.cursor.pace === "search" && !this.cursor.tree.plays.has(node)) {
      this.cursor.setPace("plays");
    }
    this.cursor.goTo(node);
    this.show();
  }

  /** Take a replay. If it is this one with more known about it, the place in it is kept. */
  load(view: ReplayView): void {
    const old = this.view;
    const { followed: main, review, verdict } = view;
    const tree = new Tree(view.tree, { main, review, hasTraps: verdict === "winnable" });
    this.view = view;
    if (view.serial === old?.serial) this.cursor.setTree(tree);
    else this.cursor = new Cursor(tree, view.isSearch ? "search" : "plays");
    if (view.review && !old?.review && this.cursor.pace === "search") this.cursor.setPace("plays");
    if (view.revealed !== old?.revealed) this.reveal.input.checked = view.revealed;
    this.counted = tree.path(view.end);
    setText(this.title, view.title);
    attributes(this.element, { "data-verdict": verdict });
    const hasSearch = view.isSearch || (!verdict && tree.lineCount > 1);
    this.transport.load(tree.keyMoments, hasSearch);
    this.show();
  }

  pause(): void {
    this.transport.setPlaying(false);
  }

  /** Go to where the player's own move has led. */
  showPlayed(node: number): void {
    if (this.cursor.pace === "search") this.cursor.setPace("plays");
    this.goTo(node);
  }

  showFirstMistake(): void {
    const mistake = this.view.review?.marks.find(({ sign }) => sign !== "~");
    if (mistake) this.goTo(mistake.before);
  }

  private tryAgain(): void {
    this.retried = markNear(this.view.review, this.node)?.before;
    this.goTo(this.retried ?? 0);
  }

  private get isRetrying(): boolean {
    return this.retried === this.node;
  }

  private get trapsHere(): number[] {
    const { tree, node } = this.cursor;
    return tree.plays.get(node)?.filter((play) => tree.traps.has(play)) ?? [];
  }

  private move(change: (cursor: Cursor) => void, quickly = false): void {
    const from = this.cursor.node;
    change(this.cursor);
    const { tree, node } = this.cursor;
    if (!tree.path(node).includes(this.retried ?? 0)) this.retried = undefined;
    this.show(quickly ? from : undefined);
    this.hooks.onStep?.(this.step);
  }

  private goTo(node: number, towards = node): void {
    this.pause();
    this.move((cursor) => cursor.goTo(node, towards));
  }

  /** A row of the list shows its play about to be made. Picked again, the play is made. */
  private pick(play: number): void {
    const { tree, node, pace, nextPlay } = this.cursor;
    const start = tree.playStart[play];
    const isReady = node === start && nextPlay === play;
    this.goTo(pace === "search" || isReady ? play : start, play);
  }

  private leaveSideLine(): void {
    const { tree, line } = this.cursor;
    this.retried = undefined;
    this.goTo(line.findLast((at) => tree.isOnMain(at) && tree.plays.has(at)) ?? 0);
  }

  /** Show where the cursor stands. Coming from the node `from`, the draws are seen on the way. */
  private show(from?: number): void {
    const { view, cursor } = this;
    const { tree, node, pace, index, last, nextPlay, isAside } = cursor;
    const isSearch = pace === "search";
    const path = from === undefined || !mayAnimate() ? [] : tree.path(node);
    const isOnward = from !== undefined && path[tree.depth[from]] === from;
    const passing = isOnward ? path.slice(tree.depth[from] + 1, -1) : [];
    this.showCards(passing.slice(-DRAWS_SHOWN));

    const isWarned =
      tree.plays.has(node) && !isSearch && Boolean(tree.signs[nextPlay ?? -1]?.includes("!"));
    const [remarked, remark] = view.live?.remark ?? [];
    const coaching = this.isRetrying ? RETRY : remarked === node && remark;
    const said = coaching || narrate(view, cursor, this.panel.isOpen);
    this.shell.say(said, coaching || isWarned ? "hint" : "plain");
    const isOff = !isSearch && !tree.isOnMain(node);
    const verdict = isOff ? verdictAt(view, tree, node) : view.verdict;
    attributes(this.verdict, { "data-light": verdict ?? null });
    setText(this.verdict, isOff ? sideVerdict(view, tree, node) : view.summary);
    const { toolbar } = this.shell;
    toolbar.figure("Base", rankIndex(view.shape.base));
    toolbar.figure("Move", isSearch ? null : `${index} of ${last}`);
    const tried = isSearch ? [...tree.plays.keys()] : [];
    const triedSoFar = `${tried.indexOf(cursor.newestTried)} of ${tried.length - 1}`;
    toolbar.figure("Tried", isSearch ? triedSoFar : null);
    attributes(this.element, { "data-step": this.step, "data-node": node, "data-pace": pace });
    attributes(this.element, { "data-retrying": this.retried === undefined ? null : "" });
    setShown(this.whyNot, isWarned && this.trapsHere.length > 0);
    setShown(this.rejoin, isAside);
    setShown(this.retry, !this.isRetrying && Boolean(markNear(view.review, node)?.arrows[1]));
    this.transport.show();
    this.review.show(view.review, node);
    setShown(this.picture.element, isSearch);
    const isWon = (at: number) => view.landmarks[at] === "Won";
    if (isSearch) this.picture.show(tree, node, cursor.newestTried, isWon);
    const isAhead = !isSearch && !isAtObstacle(view, cursor);
    this.list.show(tree, (isAhead && nextPlay) || node, node, view.landmarks);
  }

  private showCards([passing, ...later]: (number | undefined)[]): void {
    const { view, cursor } = this;
    const isThere = passing === undefined;
    const reveal = this.reveal.input.checked && Boolean(view.hidden);
    const frame = frameAt(view, cursor.tree, passing ?? cursor.node, reveal);
    const piles = unpack(frame);
    this.table.set({
      shape: { ...view.shape, openReserve: reveal || view.shape.openReserve },
      piles,
      passesLeft: frame.passesLeft,
      spread: reveal ? ["S", "W"] : [],
      draw: view.draw,
      arrows: isThere && !this.isRetrying ? arrowsAt(view, cursor) : [],
      marked: highlightsAt(view, passing ?? cursor.node, piles),
    });
    this.shell.toolbar.figure("Score", frame.score);
    attributes(this.element, { "data-drawing": isThere ? null : "" });
    clearTimeout(this.drawing);
    if (isThere) return;
    this.drawing = setTimeout(() => this.showCards(later), DRAW_MS / this.transport.rate);
  }
}
