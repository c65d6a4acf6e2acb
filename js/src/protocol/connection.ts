// The line to Python, through the anywidget model.
import type { Pending } from "./payloads";

const FIRST_RETRY_MS = 2000;

export interface Model {
  get(name: string): unknown;
  set(name: string, value: unknown): void;
  save_changes(): void;
  send(message: unknown): void;
  on(event: string, listener: () => void): void;
  off(event: string, listener: () => void): void;
}

/** One view's line to a widget in Python. */
export interface Link {
  get<T>(name: string): T;
  set(name: string, value: unknown): void;
  /** False if the message could not leave. */
  send(message: object): boolean;
  /** Call back whenever one of these traits changes, until the view is removed. */
  watch(names: string[], listener: () => void): void;
  /** Whether the host has said that no kernel stands behind the widget. */
  isLost(): boolean;
  /** Aborted when the view is removed. A part with a shorter life takes a copy with its own. */
  signal: AbortSignal;
}

export function connect(model: Model, host: HTMLElement, signal: AbortSignal): Link {
  const isLost = () => host.classList.contains("jupyter-widgets-disconnected");
  // After a kernel restart the model throws, and gives no other sign.
  const attempt = (action: () => void) => {
    try {
      action();
      return !isLost();
    } catch {
      return false;
    }
  };
  return {
    signal,
    isLost,
    get: <T>(name: string) => model.get(name) as T,
    send: (message) => attempt(() => model.send(message)),
    set(name, value) {
      model.set(name, value);
      attempt(() => model.save_changes());
    },
    watch(names, listener) {
      for (const name of names) {
        model.on(`change:${name}`, listener);
        this.signal.addEventListener("abort", () => model.off(`change:${name}`, listener));
      }
    },
  };
}

/**
 * Ask Python for news for as long as it has work in hand. Some hosts drop what a background
 * thread sends, and some have no threads, so that only these requests move the work on.
 */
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
