"""Following a game of real cards on the board."""

from playwright.sync_api import expect

from canfield_widget import Game, solve
from canfield_widget.engine.naming import waiting_places
from tests.shadowing import shadow_of


def open_setup(lab):
    board = lab.show("w = CanfieldWidget(deal=2); w")
    board.root.get_by_role("button", name="games, rules and deal number").click()
    board.click("A game on a real table")
    return board


def test_a_whole_game_with_a_name_corrected(lab):
    lab.page.emulate_media(reduced_motion="reduce")
    game, board = Game(285), open_setup(lab)
    start, shadow = game.start, shadow_of(game)
    picker = board.root.get_by_role("group", name="Card picker")
    first, *others = [pile[-1] for pile in (start.reserve, *start.tableau)]
    wrong = start.stock[0]
    board.click(sum(start.foundations, ())[0].name)
    for card in (wrong, *others):
        board.click(card.name)
    expect(picker).to_be_hidden()
    for name in ("Correct a card", wrong.name, first.name):
        board.click(name)
    expect(board.message).to_have_attribute("data-tone", "hint")
    expect(board.root.locator(".cf-gauge")).to_contain_text("%")
    assert lab.value("str(w.game.observation())") == str(game.observation())

    lab.run("w.controls = ['finish']")  # which spares a hint at every move
    for move in solve(game).moves:
        if shadow.can_finish:
            break
        for each in (game, shadow):
            each.play(move)
        board.play(str(move))
        while places := waiting_places(shadow.tree.current):
            card = game.position.pile(places[0][0])[places[0][1]]
            expect(picker.get_by_role("button", name=first.name, exact=True)).to_be_hidden()
            board.press(*str(card).lower())
            shadow.name_cards(card)
    board.click("Finish")
    expect(board.banner).to_contain_text("You won!")


def test_a_game_under_way_is_entered_by_tapping(lab):
    board = open_setup(lab)
    board.click("It is under way")
    board.dialog.get_by_label("Base rank").select_option("9")
    board.dialog.get_by_label("Cards in reserve").fill("5")
    piles = {"Top cards home": "jack of hearts", "Reserve shows": "king of clubs"}
    piles |= {f"Pile {number}": f"{number + 1} of spades" for number in range(1, 5)}
    board.click("Start")
    expect(board.dialog.get_by_role("alert")).not_to_be_empty()
    for label, card in piles.items():
        board.dialog.get_by_label(label).click()
        board.click(card)
    assert board.serious_accessibility_findings() == []
    board.click("Start")
    assert lab.value("[w.game.position.cards_home, len(w.game.position.stock)]") == [3, 40]
