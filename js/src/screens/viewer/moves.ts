// The list of moves: a row for each play, with side lines indented and comments under their moves.

import { attributes, button, div, element, focusRoot, setShown, span } from "../../ui/dom";
import { markSign } from "./marks";
import type { Row, Tree } from "./tree";

/** Rows kept in the document on each side of the current one. Games can be very long. */
const REACH = 120;
const MAX_INDENT = 6;

interface Hooks {
  goTo(node: number): void;
  /** With this, the list has a box for a comment on the current move. */
  comment?(node: number, text: string): void;
  /** Given the comment as it is typed, so that a reload loses none of it. */
  draft?(node: number, text: string): void;
}

export function playLabel(tree: Tree, play: number): string {
  const draws = tree.draws(play);
  const drawn = ["", "Draw", "Draw twice"][draws] ?? `Draw ${draws} times`;
  return [drawn, tree.moves.labels[play]].filter(Boolean).join(", then ") || "Start";
}

export class MoveList {
  private readonly list = attributes(div("cf-moves"), { role: "group", "aria-label": "Moves" });
  private readonly box = attributes(element("textarea", "cf-comment-box"), { rows: 2 });
  private readonly partial = div("cf-label", "This tree is too large to list every side line.");
  readonly element = div("cf-move-list", this.list, this.partial);
  private tree!: Tree;
  private landmarks: Record<number, string> = {};
  private rows: Row[] = [];
  /** The rows in the document, each under a key that says all that it shows. */
  private drawn = new Map<string, HTMLElement>();
  private centre = 0;
  private play = 0;
  private current?: HTMLElement;
  private commented = 0;
  private edited = false;

  constructor(private readonly hooks: Hooks) {
    this.list.onkeydown = (event) => this.onKey(event);
    // A list that is folded away has no size, so it can be scrolled only once it opens.
    new ResizeObserver(() => this.scroll()).observe(this.list);
    if (!hooks.comment) return;
    this.element.append(attributes(this.box, { "aria-label": "Comment" }));
    this.box.oninput = () => {
      this.edited = true;
      hooks.draft?.(this.commented, this.box.value);
    };
    this.box.onblur = () => this.sendComment();
    this.box.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      event.stopPropagation();
      focusRoot(this.box);
    };
  }

  /** Highlight the play that `node` is part of. `open` is the position on the table. */
  show(tree: Tree, node: number, open = node, landmarks: Record<number, string> = {}): void {
    this.tree = tree;
    this.landmarks = landmarks;
    this.play = tree.playOf(node);
    this.rows = tree.rows(open);
    const index = this.rows.findIndex((row) => row.node === this.play);
    this.draw(Math.abs(index - this.centre) > REACH - 20 ? index : this.centre);
    this.scroll();
    setShown(this.partial, !tree.moves.complete);
    if (node !== this.commented) this.sendComment();
    this.commented = node;
    this.box.placeholder = `Comment on ${node ? "this move" : "the start"}`;
    if (!this.edited) this.box.value = tree.moves.comments[node] ?? "";
  }

  /** What is in the box belongs to a game that has gone, and has reached it as a draft. */
  dropDraft(): void {
    this.edited = false;
  }

  private sendComment(): void {
    if (!this.edited) return;
    this.edited = false;
    this.hooks.comment?.(this.commented, this.box.value);
  }

  private draw(centre: number): void {
    this.centre = centre;
    const [from, to] = [Math.max(0, centre - REACH), centre + REACH];
    const hadFocus = this.list.matches(":focus-within");
    const old = this.drawn;
    this.drawn = new Map();
    if (this.current) attributes(this.current, { "aria-current": null, tabindex: -1 });
    this.current = undefined;
    const children = this.rows.slice(from, to).map((row) => this.drawRow(row, old));
    if (from) children.unshift(this.pager("Earlier moves", from));
    if (to < this.rows.length) children.push(this.pager("Later moves", to));
    // Rows that stay are left in place, so that a move costs little and a click is not lost.
    const kept = new Set<Element>(children);
    for (const child of [...this.list.children]) if (!kept.has(child)) child.remove();
    let next = this.list.firstChild;
    for (const child of children) {
      if (child === next) next = child.nextSibling;
      else this.list.insertBefore(child, next);
    }
    if (hadFocus) this.focusCurrent();
  }

  private focusCurrent(): void {
    if (this.current) this.current.focus({ preventScroll: true });
    else focusRoot(this.list);
  }

  private drawRow({ node, indent, startsLine }: Row, old: Map<string, HTMLElement>): HTMLElement {
    const { tree, landmarks } = this;
    const [heading, comment] = tree.comment(node);
    const [landmark, isMarked] = [landmarks[node], tree.moves.marked.includes(node)];
    const [label, mark, number] = [playLabel(tree, node), tree.signs[node], tree.depth[node] || ""];
    const key = `${[node, number, indent, startsLine, heading, landmark, label, mark, comment, isMarked]}`;
    let row = old.get(key);
    if (!row) {
      const move = button(
        "cf-move",
        () => this.hooks.goTo(node),
        span("cf-move-number", `${number} `),
        span("", label, isMarked ? attributes(span("cf-marked", " ✎"), { title: "Marked" }) : ""),
        mark ? markSign(mark) : "",
        landmark ? span("cf-landmark", landmark) : "",
        comment ? span("cf-comment", comment) : "",
      );
      row = div(
        `cf-row${indent ? " cf-side-line" : ""}${startsLine ? " cf-line-start" : ""}`,
        heading ? div("cf-chapter", heading) : "",
        attributes(move, { tabindex: -1, "data-node": node }),
      );
      row.style.marginLeft = `${10 * Math.min(indent, MAX_INDENT)}px`;
    }
    this.drawn.set(key, row);
    if (node === this.play) {
      const values = { "aria-current": "step", tabindex: 0 };
      this.current = attributes(row.lastChild as HTMLElement, values);
    }
    return row;
  }

  private pager(name: string, centre: number): HTMLElement {
    const turn = () => {
      this.draw(centre);
      this.scroll(this.list.children[Math.min(centre, REACH)] as HTMLElement);
    };
    return button("cf-button", turn, name);
  }

  // scrollIntoView would scroll the notebook too.
  private scroll(row = this.current): void {
    if (!row) return;
    const { offsetTop, offsetHeight } = row;
    const { scrollTop, clientHeight } = this.list;
    const margin = Math.min(50, clientHeight / 5);
    const fits = offsetTop - margin >= scrollTop;
    if (!fits || offsetTop + offsetHeight + margin > scrollTop + clientHeight) {
      this.list.scrollTop = offsetTop - Math.max(0, clientHeight - offsetHeight) / 2;
    }
  }

  private onKey(event: KeyboardEvent): void {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    event.stopPropagation();
    const row = this.rows[this.rows.findIndex(({ node }) => node === this.play) + by];
    if (row) this.hooks.goTo(row.node);
  }
}
