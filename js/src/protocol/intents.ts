// Sends one intent at a time. Input that comes sooner waits, and is then judged on the new
// position, so quick play loses nothing and no move is made on a position that was not seen.
import type { Link } from "./connection";
import type { Answer, Intent, Stamp } from "./payloads";

export const PATIENCE_MS = 1200;

export const busy = (promise: string) => `Python is busy. ${promise} when it is free.`;

const BUSY = busy("Your move will be played");
export const LOST =
  "This board has lost its kernel. To play on, run the cells from the top to here.";

/** Decides what to send when its turn comes; undefined if there is no longer anything. */
export type Action = () => Intent | undefined;
type Listener = (answer: Answer) => void;

export class Intents {
  trouble: string | null = null;
  private queue: [Action, Listener | undefined][] = [];
  private sent?: { message: Intent & { id: string }; listener?: Listener };
  private timer = 0;

  constructor(
    private readonly link: Link,
    private readonly stamp: () => Stamp,
    private readonly onChange: () => void,
  ) {
    link.signal.addEventListener("abort", () => clearTimeout(this.timer));
  }

  get waiting(): boolean {
    return Boolean(this.sent);
  }

  push(action: Action, listener?: Listener): void {
    this.queue.push([action, listener]);
    // The overdue message may have been lost. Python acts on a repeat at most once.
    if (this.sent && this.trouble) this.send();
    else this.advance();
  }

  /** Returns Python's answer if it is the one awaited. */
  settle(answer: Answer | null): Answer | undefined {
    if (!answer || answer.id !== this.sent?.message.id) return;
    const { listener } = this.sent;
    clearTimeout(this.timer);
    this.sent = undefined;
    this.trouble = null;
    if (answer.stale) this.queue = [];
    listener?.(answer);
    return answer;
  }

  advance(): void {
    while (!this.sent) {
      const [action, listener] = this.queue.shift() ?? [];
      if (!action) return;
      const intent = action();
      if (!intent) continue;
      const id = Math.random().toString(36).slice(2);
      this.sent = { message: { ...intent, ...this.stamp(), id }, listener };
      this.timer = setTimeout(() => this.report(BUSY), PATIENCE_MS);
      this.send();
    }
  }

  private send(): void {
    if (this.sent && this.link.send(this.sent.message)) return;
    clearTimeout(this.timer);
    this.sent = undefined;
    this.queue = [];
    this.report(LOST);
  }

  private report(trouble: string): void {
    this.trouble = trouble;
    this.onChange();
  }
}
