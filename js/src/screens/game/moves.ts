// The Moves panel: the lines tried, comments, the review and the download.

import type { BoardReview, MoveTree, Page, View } from "../../protocol/payloads";
import type { Arrow } from "../../table/state";
import { action } from "../../ui/dialog";
import { attributes, div, download, element, setEnabled, setShown } from "../../ui/dom";
import type { Panel } from "../../ui/panel";
import type { Board } from "../board";
import { MoveList } from "../viewer/moves";
import { markAt, ReviewPanel } from "../viewer/review";
import { Tree } from "../viewer/tree";

export class MovesPanel {
  private readonly panel: Panel;
  private readonly list: MoveList;
  private readonly graph: ReviewPanel;
  private readonly progress = attributes(element("progress"), { "aria-label": "Review" });
  private readonly start = action("Review", () => this.review());
  private readonly stop = action("Stop", () => this.board.ask({ type: "endReview" }));
  private readonly close = action("End review", () => this.board.ask({ type: "endReview" }));
  private readonly why = action("Why lost?", () => this.board.ask({ type: "whyLost" }));
  private readonly practise = action("Practise these", () => this.board.ask({ type: "practise" }));
  private readonly save = action("Download", () => this.download());
  private readonly cut = action("Delete line", () => this.board.ask({ type: "delete" }));
  private readonly restore = action("Restore line", () => this.board.ask({ type: "restore" }));
  private game?: number;
  private shown?: { moves: MoveTree; review: unknown; tree: Tree; node?: number };
  private wanted?: number;
  /** The view that was on show when Python was last told about the panel. */
  private askedOn?: View;

  constructor(private readonly board: Board) {
    const goTo = (node: number) => this.goTo(node);
    const comment = (node: number, text: string) => board.ask({ type: "comment", node, text });
    const draft = (node: number, text: string) => board.tell({ type: "draft", node, text });
    const retry = ({ before }: { before: number }) => board.ask({ type: "retry", node: before });
    this.list = new MoveList({ goTo, comment, draft });
    this.graph = new ReviewPanel({ goTo, retry });
    this.save.title = "Save this game as a page that opens in any browser";
    this.cut.title = "Delete this move and all that follows it";
    this.why.title = "Why the game was lost, with every card shown";
    const { start, progress, stop, close, why, practise, save, cut, restore } = this;
    const tools = div(
      "cf-moves-panel-tools",
      start,
      progress,
      stop,
      close,
      why,
      practise,
      save,
      cut,
      restore,
    );
    const content = div("cf-moves-panel", tools, this.graph.element, this.list.element);
    this.panel = board.shell.addPanel("Moves", content, { onToggle: () => this.askForMoves() });
    // A page that has been reloaded starts with its panel closed.
    if (board.link.get("_tree")) board.ask({ type: "panel", open: false });
  }

  /** Whether the player is looking at a review, or waiting for one. A win on a new line ends that. */
  get isReviewing(): boolean {
    const { link, view } = this.board;
    const nodes = link.get<BoardReview | null>("_review")?.review.nodes;
    const isLooking = nodes && (view.status !== "won" || nodes.includes(view.node ?? -1));
    return this.panel.isOpen && Boolean(view.reviewing || isLooking);
  }

  review(): void {
    this.panel.show(true);
    this.board.ask({ type: "review" });
  }

  /** Bring the panel up to date, and return the review's arrows for this position. */
  show({ node, reviewing, retrying, canUndo, canRestore, game }: View): Arrow[] {
    if (game !== this.game) this.list.dropDraft();
    this.game = game;
    if (this.panel.isOpen && !this.board.offers("moves")) this.panel.show(false);
    if (!this.panel.isOpen) return [];
    const { link } = this.board;
    const moves = link.get<MoveTree | null>("_tree");
    const sent = link.get<BoardReview | null>("_review");
    const review = sent?.review ?? null;
    setShown(this.start, !reviewing && !review);
    setEnabled(this.start, canUndo);
    setShown(this.progress, Boolean(reviewing));
    setShown(this.stop, Boolean(reviewing));
    setShown(this.close, Boolean(review));
    setShown(this.why, Boolean(sent?.isLost));
    setShown(this.practise, Boolean(review?.marks.some(({ arrows }) => arrows[1])));
    setShown(this.save, !reviewing);
    setShown(this.cut, !reviewing && !review);
    setEnabled(this.cut, canUndo);
    setShown(this.restore, Boolean(canRestore));
    if (reviewing) attributes(this.progress, { value: reviewing[0], max: reviewing[1] });
    if (!moves || node === undefined) {
      // Another view of this board has closed its panel, or Python has yet to answer.
      if (this.askedOn !== this.board.view) this.askForMoves();
      return [];
    }
    // The tree and the view come together, but the board may yet have only one of them.
    if (node >= moves.labels.length || moves.gone.includes(node)) return [];
    if (moves !== this.shown?.moves || review !== this.shown.review) {
      this.shown = { moves, review, tree: new Tree(moves, { review }) };
    }
    if (node !== this.shown.node) this.list.show(this.shown.tree, node);
    this.shown.node = node;
    // The better play is kept out of sight while the player looks for it.
    this.graph.show(review, retrying ? -1 : node);
    return (!retrying && markAt(review, node)?.arrows) || [];
  }

  private askForMoves(): void {
    this.askedOn = this.board.view;
    this.board.ask({ type: "panel", open: this.panel.isOpen });
  }

  /** A drag along the graph asks for many positions, and only the latest is worth sending. */
  private goTo(node: number): void {
    this.wanted = node;
    this.board.askLater(() => (node === this.wanted ? { type: "goto", node } : undefined));
  }

  private download(): void {
    this.board.ask({ type: "download" }, () => {
      const page = this.board.link.get<Page | null>("_page");
      if (page) download(page.name, page.html, "text/html");
    });
  }
}
