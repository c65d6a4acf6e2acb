// Full screen, or the whole page where the host forbids that.
import { div, element } from "./dom";

export const isFull = (root: HTMLElement) => root.classList.contains("cf-full");

/** Tells the root of each change with a "cf-full" event. */
export async function toggleFullScreen(root: HTMLElement): Promise<void> {
  if (isFull(root)) {
    if (root.matches(":fullscreen")) await document.exitFullscreen();
    else root.closest("dialog")?.close();
    return;
  }
  // Something must keep the board's place, or the notebook would scroll behind it.
  const gap = div("");
  gap.style.height = `${root.offsetHeight}px`;
  const setFull = (full: boolean) => {
    if (full === isFull(root)) return;
    root.classList.toggle("cf-full", full);
    if (full) (root.closest("dialog") ?? root).after(gap);
    else gap.remove();
    root.focus({ preventScroll: true });
    root.dispatchEvent(new Event("cf-full"));
  };
  try {
    root.onfullscreenchange = () => setFull(root.matches(":fullscreen"));
    await root.requestFullscreen();
  } catch {
    // Only a modal dialog escapes the notebook's clipping and covers its bars.
    const page = element("dialog", "canfield-page");
    root.replaceWith(page);
    page.append(root);
    page.showModal();
    page.onclose = () => {
      page.replaceWith(...page.childNodes);
      setFull(false);
    };
    setFull(true);
  }
}
