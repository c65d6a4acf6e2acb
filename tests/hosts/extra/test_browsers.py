"""Firefox and WebKit in real JupyterLab. Playwright cannot drive them, so Selenium does."""

import re
import secrets
import shutil
from pathlib import Path

import nbformat
import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from canfield_widget import Course, Exercise, Game
from tests.browser.driver import CARDS, POINT, SETTLE, visible_cards
from tests.browser.harness import PATIENCE, wait_until

# In WebKit the shell has no current widget.
PANEL = "[...(window.jupyterapp?.shell.widgets('main') ?? [])].find(each => each.sessionContext)"
IS_READY = f"""() => {{
    const panel = {PANEL}, kernel = panel?.sessionContext.session?.kernel;
    return panel?.context.isReady && kernel?.connectionStatus === "connected"
        && kernel.status === "idle" && !document.getElementById("jupyterlab-splash");
}}"""
RUN_CELL = f"""async code => {{
    const panel = {PANEL}, cell = panel.content.widgets[0];
    jupyterapp.shell.collapseLeft();
    document.querySelector(".canfield")?.classList.add("stale");
    cell.model.sharedModel.setSource(code);
    await cell.constructor.execute(cell, panel.sessionContext);
}}"""


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


class Lab:
    """A notebook of one cell, and the widget in its output."""

    def __init__(self, driver):
        self.driver, self.root = driver, None

    def call(self, function, *arguments):
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def show(self, code):
        self.call(RUN_CELL, f"from canfield_widget import *\n{code}")
        selector = ".canfield:not(.stale):has([data-card])"
        self.root = wait_until(lambda: self.driver.find_elements(By.CSS_SELECTOR, selector), code)[
            0
        ]
        self.call("root => root.scrollIntoView({block: 'center'})", self.root)
        self.settle()

    def settle(self):
        self.call(
            "async () => { for (const _ of [1, 2]) await new Promise(requestAnimationFrame) }"
        )
        self.call(SETTLE, self.root, True)

    def find(self, selector):
        return wait_until(lambda: self.root.find_elements(By.CSS_SELECTOR, selector), selector)[0]

    def click(self, name):
        buttons = self.root.find_elements(By.TAG_NAME, "button")
        named = (each for each in buttons if name in (each.get_attribute("aria-label"), each.text))
        next(each for each in named if each.is_displayed()).click()
        self.settle()

    def stroke(self, *piles):
        """A tap on one pile, or a drag from one to another."""
        first, *rest = (map(round, self.call(POINT, self.root, [pile, 1])) for pile in piles)
        actions = ActionChains(self.driver, duration=50)
        mouse = actions.w3c_actions.pointer_action
        mouse.move_to_location(*first).pointer_down()
        for point in rest:
            mouse.move_to_location(*point)
        mouse.pointer_up()
        actions.perform()
        self.settle()

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()
        self.settle()

    def assert_shows(self, moves):
        game = Game(285)
        game.play(moves)
        expected = visible_cards(game.position)
        wait_until(lambda: self.call(CARDS, self.root) == expected, f"the cards after {moves!r}")

    def style(self, element, name):
        """Used instead of screenshots, on which WebKit's driver can hang."""
        return self.call("(each, name) => getComputedStyle(each)[name]", element, name)

    def colour(self, element, name):
        return [float(part) for part in re.findall(r"[\d.]+", self.style(element, name))[:3]]


@pytest.fixture(scope="module", params=[firefox, webkit], ids=lambda start: start.__name__)
def lab(request, prepared, server):
    name = f"{secrets.token_hex(4)}.ipynb"
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [nbformat.v4.new_code_cell()]
    blank = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    nbformat.write(blank, server.root / name)
    with request.param() as driver:
        driver.set_script_timeout(PATIENCE)
        driver.set_window_size(1200, 950)
        driver.get(f"{server.url}/lab/workspaces/{name[:8]}/tree/{name}?token={server.token}")
        lab = Lab(driver)
        wait_until(lambda: lab.call(IS_READY), "the kernel")
        yield lab


def test_a_tap_a_drag_keys_a_hint_and_a_dialog(lab):
    lab.show("CanfieldWidget(deal=285)")
    red, green, blue = lab.colour(lab.root, "backgroundColor")
    assert green > max(red, blue), "the felt is missing"
    lab.stroke("T1", "T2")
    lab.stroke("S")
    lab.assert_shows("T1>T2:1 D")
    lab.press("u")
    lab.assert_shows("T1>T2:1")
    lab.press("d", "d")  # to JupyterLab, these would delete the cell
    lab.assert_shows("T1>T2:1 D D")
    lab.click("Hint")
    lab.find("[data-arrow]")
    lab.click("Options")
    assert lab.find("[role=dialog]").is_displayed()
    lab.press(Keys.ESCAPE)
    dialogs = lab.root.find_elements(By.CSS_SELECTOR, "[role=dialog]")
    assert not any(dialog.is_displayed() for dialog in dialogs)


def test_a_replay_steps_and_its_speed_can_be_read(lab):
    lab.show("Replay(Game(285), 'T1>T2:1 D W>F')")
    lab.click("Forward")
    lab.assert_shows("T1>T2:1")
    lab.press(Keys.ARROW_RIGHT)
    lab.assert_shows("T1>T2:1 D W>F")
    # With its native look, WebKit paints a light menu under our light text.
    menu = lab.find("select[aria-label=Speed]")
    assert lab.style(menu, "appearance") == "none"
    assert max(lab.colour(menu, "backgroundColor")) < 128 < min(lab.colour(menu, "color"))


def test_a_saved_course_is_played_and_resumed(lab, tmp_path):
    game, page = Game(285), tmp_path / "course.html"
    tasks = [Exercise(game, "Move a pile.", "T1>T2"), Exercise(game, "Home.", "W>F", within=3)]
    Course(tasks).save_html(page)
    notebook = lab.driver.current_window_handle
    lab.driver.switch_to.new_window("window")  # WebKit paints no frame in a new tab

    def load():
        lab.driver.get(page.as_uri())
        selector = ".canfield:has([data-card])"
        (lab.root,) = wait_until(lambda: lab.driver.find_elements(By.CSS_SELECTOR, selector), "it")
        lab.settle()

    try:
        load()
        lab.stroke("T1", "T2")
        assert lab.root.get_attribute("data-outcome") == "solved"
        lab.click("Next")
        lab.press("d")
        load()
        lab.assert_shows("D")
        assert "1 of 2 solved" in lab.root.text
    finally:
        lab.driver.close()
        lab.driver.switch_to.window(notebook)
