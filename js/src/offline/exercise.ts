// Stands in for Python's session on a saved page. It knows no rules: it looks each move up.

import type {
  Intent,
  Sentence,
  StoredExercise,
  StoredStop,
  Task,
  View,
} from "../protocol/payloads";
import type { Effort } from "../screens/course";
import { plural } from "../ui/dom";

const CUT_OFF =
  "This page cannot follow your moves any further, though they may be right. Choose Undo.";

/** One step of an attempt: a move, or the moves of Finish. */
interface Step {
  moves: string;
  stop: StoredStop;
}

export class OfflineExercise {
  view!: View;
  private steps: Step[] = [];
  /** While Show me has the board, what it has to say. */
  private showing: string | null = null;
  private timer = 0;
  private game = 0;
  private revision = 0;
  private notes = 0;
  private said = "";
  private note: Sentence | null = null;
  private answer: View["answer"] = null;

  constructor(
    private readonly stored: StoredExercise,
    readonly effort: Effort,
    private readonly onChange: () => void,
  ) {
    const steps = this.follow(effort.playing);
    if (steps.at(-1)?.stop.outcome === "trying") this.steps = steps;
    this.draw();
  }

  get isSolved(): boolean {
    return this.effort.attempts.some((line) => this.follow(line).at(-1)?.stop.outcome === "solved");
  }

  receive(message: Intent & { id?: string }): void {
    if (!message.id) return;
    this.answer = { id: message.id, refusal: this.act(message) };
    this.publish();
  }

  private get stop(): StoredStop {
    return this.steps.at(-1)?.stop ?? this.stored.stops[0];
  }

  private get line(): string {
    return this.steps.map(({ moves }) => moves).join(" ");
  }

  private get outcome(): Task["outcome"] {
    return this.showing === null ? this.stop.outcome : "shown";
  }

  /** The steps of an attempt, as far as the page has them. */
  private follow(line: string): Step[] {
    const steps: Step[] = [];
    const words = line.split(" ");
    for (let { next } = this.stored.stops[0]; next && words.length; ) {
      const isLast = Object.hasOwn(next, words.join(" "));
      const moves = words.splice(0, isLast ? words.length : 1).join(" ");
      if (!Object.hasOwn(next, moves)) break;
      const stop = this.stored.stops[next[moves]];
      steps.push({ moves, stop });
      next = stop.next;
    }
    return steps;
  }

  /** Returns the refusal, if there is one. */
  private act(intent: Intent): string | undefined {
    const { stored, outcome } = this;
    const table = stored.tables[this.stop.table];
    if (intent.type === "hint") this.say(stored.hint);
    else if (intent.type === "again") this.restart(null);
    else if (intent.type === "show") this.show();
    else if (outcome === "solved" || outcome === "shown") return stored.over;
    else if (intent.type === "undo") this.undo();
    else if (outcome === "failed") return stored.over;
    else if (!this.stop.next) return CUT_OFF;
    else if (intent.type === "finish" && table.finish) this.play(table.finish);
    else if (intent.type === "move" && intent.move in this.stop.next) this.play(intent.move);
    else if (intent.type === "move") {
      const [pile, target, count = 1] = intent.move.split(/[>:]/);
      return stored.texts[table.refusals?.[`${pile}:${count}`]?.[1 + Number(target.slice(1))] ?? 0];
    } else if (intent.type === "tap") {
      return stored.texts[table.refusals?.[`${intent.pile}:${intent.count}`]?.[0] ?? 0];
    }
  }

  private play(moves: string): void {
    const { stops, tables, texts } = this.stored;
    const { next = {}, table } = this.stop;
    this.steps.push({ moves, stop: stops[next[moves]] ?? this.stop });
    this.moved(texts[tables[table].said?.[moves] ?? 0]);
    if (this.outcome === "solved" || this.outcome === "failed")
      this.effort.attempts.push(this.line);
  }

  private undo(): void {
    const count = this.steps.pop()?.moves.split(" ").length ?? 0;
    this.moved(this.steps.length ? `Took back ${plural(count, "move")}.` : "Back at the start.");
  }

  private restart(showing: string | null): void {
    clearTimeout(this.timer);
    if (this.outcome === "trying" && this.steps.length) this.effort.attempts.push(this.line);
    const isSameGame = showing === null && this.showing === null;
    if (!isSameGame) this.game++;
    this.steps = [];
    this.showing = showing;
    this.moved(isSameGame ? "Back at the start." : "");
  }

  private show(): void {
    this.restart("Watch the answer.");
    const point = () => {
      const shown = this.stored.answer[this.steps.length];
      if (!shown) {
        this.showing = this.stored.closing;
        return;
      }
      this.effort.answer_shown = true;
      this.say(shown.text, shown.arrow);
      this.timer = setTimeout(() => {
        this.play(shown.move);
        point();
        this.publish();
      }, 1000 * shown.seconds);
    };
    point();
  }

  private say(text: string, arrow: Sentence["arrow"] = null): void {
    this.note = { id: ++this.notes, text, tone: "hint", arrow };
  }

  private moved(said: string): void {
    this.revision++;
    this.said = said;
    this.note = null;
  }

  private publish(): void {
    this.draw();
    this.onChange();
  }

  private draw(): void {
    const { stored, stop, outcome, line, game, revision, said, note, answer } = this;
    const { frame, status, draw, legal = [], taps = [], finish } = stored.tables[stop.table];
    const isOpen = outcome === "trying" && Boolean(stop.next);
    const isCutOff = outcome === "trying" && !isOpen;
    const feedback = this.showing ?? (isCutOff ? CUT_OFF : stored.texts[stop.feedback]);
    this.effort.playing = outcome === "trying" ? line : "";
    this.view = {
      ...stored.view,
      ...{ game, revision, said, note, answer, frame, status },
      // The author's comment and marks are on the start.
      ...(line ? { comment: "", marks: { arrows: [], marked: [] } } : {}),
      legal: isOpen ? legal : [],
      taps: isOpen ? taps : [],
      canFinish: isOpen && Boolean(finish),
      canUndo: Boolean(line),
      moveCount: line ? line.split(" ").length : 0,
      task: { ...(stored.view.task as Task), outcome, feedback, draw, isCutOff },
    };
  }
}
