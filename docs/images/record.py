"""Record the README's animation from a saved replay of deal 1.

python -m docs.images.record
"""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Locator

from canfield_widget import Game, Replay, solve
from tests.browser.harness import chromium

PLAYS = 14
READING_MS, MOVING_MS = 2300, 90
# Holds each card that is in flight at a share of its way, so that a slow machine skips no frame.
HOLD = """share => document.getAnimations().forEach(animation => {
    animation.pause();
    animation.currentTime = share * animation.effect.getComputedTiming().endTime;
})"""
FORWARD = f"""async button => {{
    button.click();
    while (document.querySelector("[data-drawing]")) await new Promise(requestAnimationFrame);
    ({HOLD})(0);
}}"""


def picture(replay: Locator) -> Image.Image:
    return Image.open(io.BytesIO(replay.screenshot())).convert("RGB")


def main() -> None:
    frames, durations = [], []
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        path = Path(folder, "deal-1.html")
        Replay(solve(Game(1), timeout=None)).save_html(path)
        page = browser.new_page(viewport={"width": 960, "height": 530})
        page.goto(path.as_uri())
        replay = page.locator(".canfield")
        for _ in range(PLAYS):
            page.wait_for_timeout(400)
            frames.append(picture(replay))
            durations.append(READING_MS)
            replay.get_by_role("button", name="Forward", exact=True).evaluate(FORWARD)
            for share in (0.15, 0.4):
                page.evaluate(HOLD, share)
                frames.append(picture(replay))
                durations.append(MOVING_MS)
            page.evaluate("document.getAnimations().forEach(animation => animation.finish())")
    # One palette for all the frames, so that each stores only what has changed.
    sheet = Image.new("RGB", (frames[0].width, 2 * frames[0].height))
    sheet.paste(frames[0])
    sheet.paste(frames[-3], (0, frames[0].height))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
    gif = Path(__file__).with_name("solution.gif")
    first.save(gif, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
