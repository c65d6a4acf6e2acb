// Asks Python for news for as long as it has work in hand. Some hosts drop what a background
// thread sends, and some have no threads, so that only these requests move the work on.
import type { Link } from "./connection";
import type { Pending } from "./payloads";

const FIRST_RETRY_MS = 2000;

export function pollWhilePending(link: Link): void {
  let timer = 0;
  let unanswered: string | undefined;

  // A poll waits behind a running cell, so it is repeated less and less often.
  function poll(retryMs: number): void {
    unanswered ??= Math.random().toString(36).slice(2);
    if (link.send({ type: "poll", id: unanswered })) {
      timer = setTimeout(poll, retryMs, 2 * retryMs);
    }
  }

  function follow(): void {
    const pending = link.get<Pending | null>("_pending");
    if (unanswered && pending?.poll !== unanswered) return;
    unanswered = undefined;
    clearTimeout(timer);
    if (pending?.wait != null) timer = setTimeout(poll, 1000 * pending.wait, FIRST_RETRY_MS);
  }

  link.watch(["_pending"], follow);
  link.signal.addEventListener("abort", () => clearTimeout(timer));
  follow();
}
