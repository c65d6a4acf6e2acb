// Playing time. Only the browser knows when nobody is looking, so it counts and Python keeps.
import type { View } from "../protocol/payloads";

export function formatTime(seconds: number): string {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const pad = (part: number) => `${part}`.padStart(2, "0");
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(Math.floor(seconds) % 60)}`;
}

export class Clock {
  private counted = 0;
  private since?: number;
  private timer = 0;
  private view?: View;

  constructor(
    private readonly board: HTMLElement,
    private readonly onTick: () => void,
    private readonly onStop: () => void,
    signal: AbortSignal,
  ) {
    document.addEventListener("visibilitychange", () => this.tick(), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }

  get seconds(): number {
    return this.counted + (this.since === undefined ? 0 : (performance.now() - this.since) / 1000);
  }

  follow(view: View): void {
    const old = this.view;
    this.view = view;
    const atStart = !view.ticking && !view.moveCount;
    const reset = view.game !== old?.game || view.seconds < old.seconds || atStart;
    if (reset || view.seconds > this.seconds) {
      this.counted = view.seconds;
      if (reset) this.since = undefined;
      else if (this.since !== undefined) this.since = performance.now();
    }
    if (reset || view.ticking !== old?.ticking) this.tick(true);
  }

  private tick(justMoved = false): void {
    // A notebook behind another of JupyterLab's tabs is hidden too, though the page is not.
    const seen = !document.hidden && (justMoved || this.board.offsetWidth > 0);
    const wasRunning = this.since !== undefined;
    this.counted = this.seconds;
    this.since = this.view?.ticking && seen ? performance.now() : undefined;
    if (wasRunning && this.since === undefined) this.onStop();
    this.onTick();
    clearTimeout(this.timer);
    if (this.view?.ticking) {
      const untilNextSecond = this.since === undefined ? 1 : 1 - (this.counted % 1);
      this.timer = setTimeout(() => this.tick(), 1000 * untilNextSecond + 5);
    }
  }
}
