// A table that can be played on. The full game and the exercise each add their own controls.

import { targets } from "../input/controls";
import { enablePointer } from "../input/drag";
import { enableKeyboard } from "../input/keyboard";
import type { Link } from "../protocol/connection";
import { type Action, Intents, LOST } from "../protocol/intents";
import type { Answer, Frame, Intent, Stamp, Tone, Transfer, View } from "../protocol/payloads";
import { applyChange, isFoundation, notation, predict, rankIndex, unpack } from "../table/piles";
import type { Arrow, Label } from "../table/state";
import { type Grip, type Motion, Table } from "../table/table";
import {
  attributes,
  button,
  clamp,
  div,
  isOff,
  mayAnimate,
  setEnabled,
  setOff,
  setShown,
  setText,
} from "../ui/dom";
import { type Icon, icon } from "../ui/icons";
import { Shell } from "../ui/shell";
import { type Toolbar, toolButton } from "../ui/toolbar";
import { Clock, formatTime } from "./clock";
import { followLook } from "./look";

const FINISH_MS = 3600;
const BLANK = { arrows: [], marked: [], labels: [] };
const NOTHING = JSON.stringify(BLANK);

interface Tool {
  control: HTMLButtonElement;
  key: string;
  enabled: (view: View) => boolean;
}

export class Board {
  readonly table: Table;
  readonly shell: Shell;
  readonly toolbar: Toolbar;
  readonly clock: Clock;
  private readonly alert = attributes(div("cf-alert"), { role: "alert" });
  private readonly dismiss = button("cf-close", () => this.putNoticeAway(), icon("cross"));
  /** A notice from Python that the player has put away. */
  private dismissed: View["problem"] = null;
  /** For a screen reader, what the board says only in brief. */
  private readonly spoken = attributes(div("cf-spoken"), { "aria-live": "polite" });
  private readonly comment = attributes(div("cf-remark"), { role: "status" });
  /** The position's comment, with the message under it. */
  readonly speech = div("cf-speech", this.comment);
  readonly element: HTMLElement;
  view: View;
  /** Whether the table shows a move that Python has yet to confirm. */
  predicted = false;
  /** Whether a move is told in a few words or none, and not with its rule. */
  isBrief = false;
  /** Called after each update, once any Finish has played out. */
  onShown = (_view: View) => {};
  private readonly intents: Intents;
  private readonly tools: Tool[] = [];
  private readonly afterMove: (() => void)[];
  private shown?: View;
  private noted?: number;
  private finishing = 0;
  private annotations = NOTHING;
  private extras: { arrows?: Arrow[]; labels?: Label[] } = {};

  constructor(
    readonly root: HTMLElement,
    readonly link: Link,
  ) {
    this.view = link.get<View>("_view");
    this.table = new Table({ playable: true, signal: link.signal });
    followLook(this.table, link);
    attributes(this.table.element, {
      "data-jp-suppress-context-menu": "",
      "aria-description": "Arrow keys choose a card, Enter plays it, Space picks it up, D draws.",
    });
    const figures = ["Deal", "Base", "Moves", "Time", "Score"];
    const { table } = this;
    this.shell = new Shell(root, { className: "cf-board", table, figures, signal: link.signal });
    this.toolbar = this.shell.toolbar;
    this.element = this.shell.element;
    this.shell.message.before(this.speech);
    this.speech.append(this.shell.message);
    attributes(this.dismiss, { "aria-label": "Dismiss" });
    this.element.append(div("cf-notice", this.alert, this.dismiss), this.spoken);
    this.intents = new Intents(
      link,
      () => this.stamp,
      () => this.update(),
    );
    this.clock = new Clock(
      this.element,
      () => this.toolbar.figure("Time", formatTime(this.clock.seconds)),
      () => this.tell({ type: "clock" }),
      link.signal,
    );
    this.afterMove = [enablePointer(this), enableKeyboard(this)];
    link.signal.addEventListener("abort", () => clearInterval(this.finishing));
  }

  /** Draw the board and keep it up to date. Call once the controls are in place. */
  start(): void {
    let frame = 0;
    this.link.watch(["_view"], () => {
      cancelAnimationFrame(frame);
      // A fast player's moves are drawn once a frame at most, so that a slow page keeps up.
      const canWait = this.link.get<View>("_view").watching && !this.intents.waiting;
      if (canWait) frame = requestAnimationFrame(() => this.link.signal.aborted || this.update());
      else this.update();
    });
    this.update();
    // JupyterLab marks a view as disconnected only after it has been drawn.
    const observer = new MutationObserver(() => this.refresh());
    if (this.root.parentElement) observer.observe(this.root.parentElement, { attributes: true });
    this.link.signal.addEventListener("abort", () => observer.disconnect());
  }

  addTool(name: string, icon: Icon, key: string, act: () => void, enabled = (_: View) => true) {
    const control = toolButton(name, icon, key, act);
    this.addShortcut(key, control, enabled);
    return this.toolbar.tools.appendChild(control);
  }

  addShortcut(key: string, control: HTMLButtonElement, enabled = (_: View) => true): void {
    this.tools.push({ control, key: key.toLowerCase(), enabled });
  }

  shortcut(key: string): boolean {
    const tool = this.tools.find((each) => each.key === key && !isOff(each.control));
    if (this.view.disabled) return Boolean(tool);
    // Undo pressed just after a move must count, though its button is not yet enabled.
    if (tool && (this.intents.waiting || !tool.control.disabled)) {
      tool.control.onclick?.(new PointerEvent("click"));
    }
    return Boolean(tool);
  }

  say(text: string, tone: Tone = "plain"): void {
    this.shell.say(text, tone);
  }

  private get stamp(): Stamp {
    const { game, revision } = this.view;
    return { game, revision, seconds: this.clock.seconds, running: this.clock.isRunning };
  }

  /** Tell Python something that needs no answer, and so need not wait its turn. */
  tell(message: object): void {
    this.link.send({ ...message, ...this.stamp });
  }

  /** Ask Python for something. It reaches the session's handler for its type. */
  ask(intent: Intent, listener?: (answer: Answer) => void): void {
    this.askLater(() => intent, listener);
  }

  /** The same, for an intent that is decided when its turn comes. */
  askLater(action: Action, listener?: (answer: Answer) => void): void {
    this.intents.push(action, listener);
    this.showWaiting();
  }

  /** Draw the position's marks with these, until a card moves. A hint's arrow stands alone. */
  annotate(extras = this.extras): void {
    this.extras = extras;
    const { marks, note } = this.view;
    const arrows = note?.arrow ? [note.arrow] : [...marks.arrows, ...(extras.arrows ?? [])];
    const still = { arrows, marked: marks.marked, labels: extras.labels ?? [] };
    const wanted = this.predicted || this.finishing ? BLANK : still;
    if (JSON.stringify(wanted) !== this.annotations) this.table.set(wanted);
    this.annotations = JSON.stringify(wanted);
  }

  tap(grip: Grip): void {
    const { pile, count } = grip;
    if (this.view.disabled) return;
    if (pile !== "S" && !this.table.gripped(grip).length) return;
    this.act(grip, () => {
      const transfer = this.view.taps.find(([from, n, to]) =>
        pile === "S" ? from === "S" || to === "S" : from === pile && n === count && to !== "S",
      );
      if (transfer) return this.play(transfer);
      this.table.shake(grip);
      return { type: "tap", pile, count: count || 1 };
    });
  }

  drop(grip: Grip, target: string): void {
    this.act(grip, () => {
      const fits = (pile: string) =>
        pile === target || (isFoundation(pile) && isFoundation(target));
      const legal = targets(this, grip).find(fits);
      if (legal) return this.play([grip.pile, grip.count, legal]);
      // Python will refuse it, and its reason is what the player needs.
      return { type: "move", move: notation([grip.pile, grip.count, target]) };
    });
  }

  /** Act on some cards when it is their turn, if they are still where the player saw them. */
  private act({ pile, count }: Grip, decide: () => Intent): void {
    const cards = () => `${this.table.piles[pile]?.slice(-count)}`;
    const seen = cards();
    this.askLater(() => (pile === "S" || cards() === seen ? decide() : undefined));
  }

  private play(transfer: Transfer): Intent {
    const { frame } = this.view;
    this.predicted = true;
    this.annotate();
    // Still within this frame, but after the message has left.
    queueMicrotask(() => {
      if (!this.predicted) return;
      this.table.set({ piles: predict(unpack(frame), transfer) });
      this.onShown(this.view);
    });
    return { type: "move", move: notation(transfer) };
  }

  /** End a Finish that is playing out. Returns whether there was one. */
  skipAhead(): boolean {
    if (!this.finishing) return false;
    this.showPosition("glide");
    this.refresh();
    return true;
  }

  private update(): void {
    const old = this.shown;
    const view = this.link.get<View>("_view");
    this.view = this.shown = view;
    this.clock.follow(view);
    const answer = this.intents.settle(view.answer);
    const changed = view.revision !== old?.revision;
    if (changed) {
      this.extras = {};
      this.say(this.isBrief ? view.brief : view.said);
      if (this.isBrief) setText(this.spoken, view.said);
    }
    // Arrows belong to the old position, so they go before the cards move.
    if (changed && this.annotations !== NOTHING) this.table.set(BLANK);
    if (changed) this.annotations = NOTHING;
    if (old && changed && view.trail.length && mayAnimate()) this.playOut(view.trail);
    else if (changed) this.showPosition(!old ? "none" : view.game !== old.game ? "deal" : "glide");
    else if (this.predicted && !this.intents.waiting) this.showPosition("glide");
    if (view.note && view.note.id !== this.noted) {
      this.noted = view.note.id;
      this.say(view.note.text, view.note.tone);
    } else if (old?.note && !view.note && !changed) this.say("");
    if (answer?.refusal) this.say(answer.refusal, "refusal");
    this.refresh();
    this.intents.advance();
    this.showWaiting();
  }

  private showFrame(frame: Frame, moveCount: number, motion: Motion): void {
    const { shape } = this.view;
    this.table.set({ shape, piles: unpack(frame), passesLeft: frame.passesLeft }, motion);
    this.toolbar.figure("Base", rankIndex(shape.base));
    this.toolbar.figure("Moves", moveCount);
    this.toolbar.figure("Score", frame.score);
  }

  private showPosition(motion: Motion): void {
    clearInterval(this.finishing);
    this.finishing = 0;
    this.predicted = false;
    this.showFrame(this.view.frame, this.view.moveCount, motion);
    for (const listener of this.afterMove) listener();
  }

  private playOut([start, ...changes]: Frame[]): void {
    let frame = start;
    const pause = clamp(FINISH_MS / changes.length, 16, 130);
    const began = performance.now();
    let done = 0;
    const next = () => {
      // Going by the time keeps a slow machine from dragging the ending out.
      const due = Math.floor((performance.now() - began) / pause) + 1;
      if (due > changes.length + 1) this.skipAhead();
      else {
        while (done < Math.min(due, changes.length)) frame = applyChange(frame, changes[done++]);
        this.showFrame(frame, this.view.moveCount - changes.length + done, "glide");
      }
    };
    clearInterval(this.finishing);
    this.finishing = setInterval(next, pause);
    next();
  }

  /** Bring everything but the cards up to date. */
  refresh(): void {
    const trouble = this.link.isLost() ? LOST : this.intents.trouble;
    const problem = this.view.problem ?? null;
    if (problem !== this.dismissed) this.dismissed = null;
    setText(this.alert, trouble ?? (this.dismissed ? null : problem) ?? "");
    setShown(this.dismiss, !trouble && problem !== this.dismissed);
    this.alert.classList.toggle("cf-blocking", Boolean(trouble));
    setText(this.comment, this.view.comment);
    if (!this.finishing) this.onShown(this.view);
    this.showControls();
    this.annotate();
    this.showWaiting();
  }

  /** Whether the player can use the control with this name. */
  offers(name: string): boolean {
    return !this.view.disabled && (this.view.controls?.includes(name) ?? true);
  }

  private showControls(): void {
    const { controls, disabled } = this.view;
    for (const each of this.element.querySelectorAll<HTMLButtonElement>("[data-control]")) {
      const tool = this.tools.find(({ control }) => control === each);
      setOff(each, controls?.includes(each.dataset.control as string) === false);
      setEnabled(each, !disabled && (!tool || (!this.finishing && tool.enabled(this.view))));
    }
    this.element.classList.toggle("cf-disabled", disabled);
  }

  private putNoticeAway(): void {
    this.dismissed = this.view.problem;
    this.refresh();
  }

  private showWaiting(): void {
    attributes(this.root, {
      "data-revision": this.view.revision,
      "data-status": this.view.status,
      "data-waiting": this.intents.waiting ? "python" : this.finishing ? "finish" : null,
      "data-predicted": this.predicted ? "" : null,
    });
  }
}
