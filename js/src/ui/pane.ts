// Fitting the board to the part of the page that scrolls, and bringing it into view there.

/** Pixels left free above and below a board that fills the pane. */
const MARGIN = 6;
/** Roughly what a browser's bars and a notebook's take from a screen's height. */
const BARS = 280;

const paneOf = (root: Element) => root.closest<HTMLElement>(".jp-WindowedPanel-outer");

// Colab and VS Code put each output in a frame that grows to fit it, so its height says nothing.
const windowHeight = () => (self === top ? innerHeight : screen.availHeight - BARS);

/** Keep `--cf-room` at the height that the board may take. */
export function fitPane(root: HTMLElement, signal: AbortSignal): void {
  let observed: HTMLElement | null = null;
  let placed = false;
  const measure = () => {
    const pane = paneOf(root);
    if (pane && pane !== observed) observer.observe(pane);
    observed = pane;
    // A notebook behind another tab measures nothing.
    if (!root.offsetWidth) return;
    root.style.setProperty("--cf-room", `${(pane?.clientHeight ?? windowHeight()) - 2 * MARGIN}px`);
    if (!placed && wasJustRun(root)) requestAnimationFrame(() => bringIntoView(root));
    placed = true;
  };
  // Changing a size from inside the observer would be reported as a resize loop.
  const observer = new ResizeObserver(() => requestAnimationFrame(measure));
  observer.observe(root);
  addEventListener("resize", measure, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
  measure();
}

/** Whether this is the first board of the cell that the user has just run, and is looking at. */
function wasJustRun(root: HTMLElement): boolean {
  const cell = root.closest(".jp-Cell");
  const pane = paneOf(root)?.getBoundingClientRect();
  if (!pane || cell?.querySelector(".canfield") !== root) return false;
  // Shift+Enter moves on to the next cell.
  const active = [cell, cell.nextElementSibling].some((each) => each?.matches(".jp-mod-active"));
  const { top } = root.getBoundingClientRect();
  return active && top > pane.top && cell.getBoundingClientRect().top < pane.bottom;
}

/** Scroll as little as it takes to show the whole board. */
export function bringIntoView(root: HTMLElement): void {
  root.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
}
