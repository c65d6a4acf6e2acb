// Playing time. Only the browser knows when nobody is looking, so it counts and Python keeps.
import type { View } from "../protocol/payloads";

export function formatTime(seconds: number): string {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const pad = (part: number) => `${part}`.padStart(2, "0");
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(Math.floor(seconds) % 60)}`;
}

/** A running clock reports this often, so that a crash loses little. clock.py has it too. */
const REPORT_SECONDS = 5;

export class Clock {
  private counted = 0;
  private since?: number;
  private reported = 0;
  private timer = 0;
  private view?: View;
  private isOnScreen = false;

  constructor(
    board: HTMLElement,
    private readonly onTick: () => void,
    private readonly report: () => void,
    signal: AbortSignal,
  ) {
    // This covers a board that is scrolled away, and one behind another of JupyterLab's tabs.
    const observer = new IntersectionObserver((entries) => {
      this.isOnScreen = entries[entries.length - 1].isIntersecting;
      this.tick();
    });
    observer.observe(board);
    document.addEventListener("visibilitychange", () => this.tick(), { signal });
    signal.addEventListener("abort", () => {
      observer.disconnect();
      this.isOnScreen = false;
      this.tick();
    });
  }

  get isRunning(): boolean {
    return this.since !== undefined;
  }

  get seconds(): number {
    return this.counted + (this.since === undefined ? 0 : (performance.now() - this.since) / 1000);
  }

  follow(view: View): void {
    const old = this.view;
    this.view = view;
    // A clock that is not ticking shows Python's time, which is the one in the record.
    const reset = !view.ticking || view.game !== old?.game || view.seconds < old.seconds;
    if (reset || view.seconds > this.seconds) {
      this.counted = view.seconds;
      if (reset) this.since = undefined;
      else if (this.since !== undefined) this.since = performance.now();
    }
    if (reset || !old.ticking) this.tick();
  }

  private tick(): void {
    const wasRunning = this.isRunning;
    const runs = this.view?.ticking && this.isOnScreen && !document.hidden;
    this.counted = this.seconds;
    this.since = runs ? performance.now() : undefined;
    const isDue = runs && Math.abs(this.counted - this.reported) >= REPORT_SECONDS;
    if (wasRunning !== this.isRunning || isDue) {
      this.reported = this.counted;
      this.report();
    }
    this.onTick();
    clearTimeout(this.timer);
    if (runs) this.timer = setTimeout(() => this.tick(), 1000 * (1 - (this.counted % 1)) + 5);
  }
}
