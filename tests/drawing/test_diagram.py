import re
from collections import Counter
from importlib.resources import files
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from canfield_widget import CanfieldError, Card, Diagram, Game, Move, Position, Rules, solve
from canfield_widget.drawing.styles import HIGHLIGHT, LOSING, WINNING
from tests.strategies import any_rules, play_randomly
from tests.widgets.games import BLOCKED_TWIN

from .pictures import SVG, cards_drawn, faces, html_of, shapes

LESSON = """
foundations: 9H-JH
reserve: ? ? 5D 4C
T1: 8S 7H
T2: 5H
T3: QH
T4: 9D
waste: 2S 3S KC 6C
rest: stock
"""
POSITION = Position.parse(LESSON)
MARKUP = '<img src=x onerror="alert(1)"></text></svg> & $1 or $2 ]]>'


def played(rules, deal, moves=40):
    return play_randomly(Game(deal=deal, rules=rules), moves, deal).position


def test_shows_the_cards_that_the_board_would():
    assert " ".join(faces(POSITION.diagram())) == "3S KC 6C 4C 8S 7H 5H QH 9D JH"


def test_description_is_the_alt_text_and_what_print_gives():
    diagram = POSITION.diagram(highlight="7H", arrows="R>T2 W>T2")
    assert str(diagram).splitlines() == [
        "Canfield, base rank 9.",
        "Foundations: spades empty, hearts up to jack, clubs empty, diamonds empty.",
        "Stock: 36 cards, face down.",
        "Waste: 1 card under 3 of spades, king of clubs, 6 of clubs on top.",
        "Reserve: 3 cards under 4 of clubs.",
        "Pile 1: 8 of spades, 7 of hearts on top.",
        "Pile 2: 5 of hearts.",
        "Pile 3: queen of hearts.",
        "Pile 4: 9 of diamonds.",
        "Highlighted: the 7 of hearts.",
        "Arrow: the 4 of clubs to pile 2.",
        "Arrow, not allowed: the 6 of clubs to pile 2.",
    ]
    assert html_of(diagram).image["alt"] == str(diagram)


def test_hidden_cards_leave_no_trace():
    other = Position.parse(LESSON + "seed: 7")
    assert other.stock != POSITION.stock
    assert other.reserve != POSITION.reserve
    assert other._repr_mimebundle_() == POSITION._repr_mimebundle_()
    assert other.diagram(arrows="D").to_svg() == POSITION.diagram(arrows="D").to_svg()
    assert other.diagram(reveal=True).to_svg() != POSITION.diagram(reveal=True).to_svg()


def test_reveal_takes_pile_names():
    diagram = POSITION.diagram(reveal="reserve", highlight="5D")
    assert "5D" in faces(diagram)
    assert "5 of diamonds, 4 of clubs on top" in str(diagram)
    assert str(POSITION.stock[-1]) not in faces(diagram)


def test_a_revealed_stock_reads_in_the_order_drawn():
    diagram = POSITION.diagram(piles="stock", reveal=True)
    assert faces(diagram) == [str(card) for card in reversed(POSITION.stock)]


def test_piles_are_shown_alone_and_in_the_order_given():
    diagram = POSITION.diagram(piles=["t2", "Reserve"])
    (_, pile_x, _), *_, (_, reserve_x, _) = cards_drawn(diagram.to_svg())
    assert faces(diagram) == ["5H", "4C"]
    assert pile_x < reserve_x
    assert "Pile 1" not in str(diagram)


def test_highlight_surrounds_its_card():
    svg = POSITION.diagram(highlight=[Card.parse("7H"), "6♣"]).to_svg()
    marks = [r for r in ElementTree.fromstring(svg).iter(f"{SVG}rect") if r.get("rx") == "8"]
    assert {(float(mark.get("x")), float(mark.get("y"))) for mark in marks} == {
        (x, y) for card, x, y in cards_drawn(svg) if card in ("7H", "6C")
    }


@pytest.mark.parametrize("move", ["QH>F", "T3>F", Move.parse("T3>F"), "QH"])
def test_an_arrow_starts_on_its_card(move):
    svg = POSITION.diagram(arrows=move).to_svg()
    ((x, y),) = [(x, y) for card, x, y in cards_drawn(svg) if card == "QH"]
    arrow = ElementTree.fromstring(svg)[-1].get("transform")
    assert arrow.startswith(f"translate({x + 50:g} {y + 77:g})")


def test_opposite_arrows_take_different_paths():
    def bows(arrows):
        drawn = ElementTree.fromstring(POSITION.diagram(arrows=arrows).to_svg())[-1]
        return float(drawn[0].get("d").split()[2])

    assert bows("T2>T1") < 0 < bows("T1>T2 T2>T1")


@pytest.mark.parametrize(
    ("move", "route"),
    [
        ("6♣>5♥", "the 6 of clubs to pile 2"),
        ("8S>QH", "the run of 2 headed by the 8 of spades to pile 3"),
        ("T2>T3", "the 5 of hearts to pile 3"),
        ("5H>JH", "the 5 of hearts to a foundation of hearts"),
        (Move("R", "F"), "the 4 of clubs to a foundation of clubs"),
    ],
)
def test_a_forbidden_move_can_be_drawn(move, route):
    diagram = POSITION.diagram(arrows=move)
    assert str(diagram).endswith(f"Arrow, not allowed: {route}.")
    assert "<circle" in diagram.to_svg()


def test_an_arrow_takes_the_card_that_the_refusal_names():
    position = Position.parse("foundations: 2H  T1: 8S 7H  T2: 9S  rest: stock")
    assert position.explain("T1>T2").startswith("The 8 of spades cannot")
    assert str(position.diagram(arrows="T1>T2")).endswith("headed by the 8 of spades to pile 2.")


def test_each_kind_of_arrow_has_its_own_colour_and_shape():
    def look(**option):
        drawn = ElementTree.fromstring(POSITION.diagram(**option).to_svg()).findall(f"{SVG}g")[-1]
        signs = [path.get("d") for path in drawn.findall(f"{SVG}g/{SVG}path")]
        return drawn.get("fill"), (drawn[0].get("stroke-dasharray"), *signs)

    looks = [look(arrows="R>T2"), look(arrows="W>T2"), look(winning="R>T2"), look(losing="R>T2")]
    assert [len(set(part)) for part in zip(*looks, strict=True)] == [4, 4]


def test_a_key_names_the_kinds_of_arrow_that_are_drawn():
    both = POSITION.diagram(winning="R>T2", losing="QH", legend=("Better", "<Played>"))
    assert {"Better", "<Played>"} <= set(ElementTree.fromstring(both.to_svg()).itertext())
    assert str(both).endswith("Arrow, better: the 4 of clubs to pile 2.")
    one = POSITION.diagram(losing="QH").to_svg()
    assert ">Loses<" in one
    assert ">Wins<" not in one


@pytest.mark.parametrize("draws", [0, 5])
def test_a_play_starts_on_its_card_and_names_it_only_where_that_shows(draws):
    game = Game(deal=285)
    game.play("D " * draws)
    plays = [play for play in game.plays() if play.draws]
    assert len(plays) > 2
    for play in plays:
        shown = game.diagram(arrows=play, reveal=True)
        assert f"then the {play.card.name} to" in str(shown)
        svg = shown.to_svg()
        x, y = map(
            float, ElementTree.fromstring(svg)[-1].get("transform").split(")")[0][10:].split()
        )
        assert any(
            card == str(play.card) and 0 < x - left <= 50 and 0 < y - top < 140
            for card, left, top in cards_drawn(svg)
        )
        plain = game.diagram(arrows=play)
        assert (play.card.name in str(plain)) == (str(play.card) in faces(game.diagram()))


def test_the_stock_can_be_revealed_as_far_as_it_was_seen():
    game = Game(deal=1)
    game.play("D D")
    game.undo(2)
    diagram = game.diagram(piles="stock", reveal="seen")
    assert faces(diagram) == [str(card) for card in game.position.stock[:-7:-1]]
    assert str(diagram).endswith("then 28 face down.")


@pytest.mark.parametrize("options", [{}, {"reveal": True}, {"piles": "W R T2"}], ids=str)
def test_frames_of_a_fixed_size_line_up(options):
    game, frames = Game(deal=1), set()
    moves = solve(game).moves
    for number, first in enumerate(range(0, len(moves), 3)):
        move = moves[first]
        marks = {} if "piles" in options or number % 2 else {"winning": move}
        caption = game.explain(move) * (number % 4)
        svg = game.diagram(fixed_size=True, caption=caption, **marks, **options).to_svg()
        root = ElementTree.fromstring(svg)
        (label,) = [text for text in root.iter(f"{SVG}text") if text.text == "Pile 2"]
        frames.add((root.get("viewBox"), label.get("x"), label.get("y")))
        game.play(moves[first : first + 3])
    assert len(frames) == 1


def test_the_print_style_is_dark_on_white():
    root = ElementTree.fromstring(POSITION.diagram(style="print", caption="Hello").to_svg())
    assert root.find(f"{SVG}rect").get("fill") == "#ffffff"
    assert root.find(f"{SVG}text").get("fill") == "#222222"


def test_a_forbidden_turn_over_can_be_drawn():
    spent = Position.parse("rules: casino-canfield  foundations: 5D  rest: waste")
    assert str(spent.diagram(arrows="D")).endswith("not allowed: turn the waste over.")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"highlight": "5D"}, "5 of diamonds, which is not in view"),
        ({"highlight": "7X"}, "highlight: .7X. is not a card"),
        ({"highlight": 7}, "Expected text"),
        ({"piles": "reserv"}, "Did you mean 'reserve'"),
        ({"piles": "T5"}, "T5"),
        ({"piles": []}, "names no pile"),
        ({"piles": "T1", "arrows": "W>T1"}, "needs W"),
        ({"arrows": "T1>T2:5"}, "T1>T2:5"),
        ({"arrows": "5D>5H"}, "face down"),
        ({"arrows": "sideways"}, "not a move"),
        ({"arrows": "D " * 201}, "limited to 200"),
        ({"winning": "W>T2"}, "winning, W>T2: The 6 of clubs cannot go"),
        ({"legend": "Good"}, "legend must be two texts"),
        ({"style": "pint"}, "Did you mean 'print'"),
        ({"caption": 3}, "caption must be text"),
    ],
)
def test_bad_options_name_their_cause(options, cause):
    with pytest.raises(CanfieldError, match=cause):
        POSITION.diagram(**options)


@given(
    st.sampled_from(["highlight", "arrows", "piles", "reveal", "caption"]),
    st.text() | st.text("TFSWRD>:1279HC "),
)
def test_any_text_gives_a_valid_picture_or_a_canfield_error(option, text):
    try:
        diagram = POSITION.diagram(**{option: text})
    except CanfieldError:
        return
    assert shapes(diagram.to_svg())


def test_a_caption_stays_text():
    diagram = POSITION.diagram(caption=MARKUP + "\0\ud800")
    html = html_of(diagram)
    assert [tag for tag, _ in html.tags] == ["div", "img", "p"]
    assert html.text.startswith(MARKUP)
    assert MARKUP in " ".join(ElementTree.fromstring(diagram.to_svg()).itertext())


def test_save_writes_a_whole_svg(tmp_path):
    diagram = Diagram(Game(deal=1), caption="Deal 1 ♥")
    diagram.save(tmp_path / "deal.svg")
    assert (tmp_path / "deal.svg").read_text(encoding="utf-8") == diagram.to_svg()
    with pytest.raises(CanfieldError, match=r"must end in \.svg"):
        diagram.save(tmp_path / "deal.png")
    with pytest.raises(CanfieldError, match="Cannot write"):
        diagram.save(tmp_path / "missing" / "deal.svg")


@settings(max_examples=40)
@given(any_rules, st.integers(1, 10**6), st.booleans(), st.booleans())
def test_any_rules_draw_inside_the_picture(rules, deal, reveal, fixed):
    position = played(rules, deal)
    diagram = position.diagram(reveal=reveal, arrows=position.legal_moves()[:3], fixed_size=fixed)
    svg = diagram.to_svg()
    _, _, width, height = map(float, ElementTree.fromstring(svg).get("viewBox").split())
    cards = cards_drawn(svg)
    assert all(0 < x < width - 100 and 0 < y < height - 140 for _, x, y in cards)
    assert len({(x, y) for _, x, y in cards}) == len(cards)
    wanted = [card for pile in position.tableau for card in pile]
    wanted += position.reserve if reveal or rules.open_reserve else ()
    wanted += position.stock + position.waste if reveal else ()
    assert Counter(map(str, wanted)) <= Counter(faces(diagram))
    assert shapes(svg)


def test_thirty_diagrams_are_under_a_megabyte():
    positions = [played("canfield", deal) for deal in range(1, 31)]
    assert sum(len(str(each._repr_mimebundle_())) for each in positions) < 1_000_000


def test_the_pass_and_the_score_are_shown_where_they_count():
    assert ">Pass 1 of 1, Score -47<" in Game(1, "casino-canfield").diagram().to_svg()
    assert "Pass" not in POSITION.diagram().to_svg()


def test_a_game_says_which_deal_it_is():
    assert "Canfield, deal 7, 0 moves" in html_of(Game(deal=7)).text


@pytest.mark.parametrize("rules", [*Rules.presets().values(), Rules(draw=1, passes=2)], ids=str)
def test_rules_display_as_a_table(rules):
    html = html_of(rules)
    assert [tag for tag, _ in html.tags].count("tr") == len(rules.describe()) + 1
    assert all(topic + sentence in html.text for topic, sentence in rules.describe())


def test_diagrams_and_the_board_mark_cards_in_the_same_colours():
    css = files("canfield_widget").joinpath("static/widget.css").read_text(encoding="utf-8")
    *colours, forbidden = re.findall(r"--cf-mark: ?(#\w+)", css)
    assert colours == [HIGHLIGHT, WINNING, LOSING]
    assert forbidden in Game(1).diagram(arrows="R>T1").to_svg()
    svg = Game(1).diagram(winning="R>T4", losing="T2>T3").to_svg()
    assert WINNING in svg
    assert LOSING in svg


@pytest.mark.parametrize("deal", [3, 5])
def test_an_obstacles_blocked_card_has_a_mark_of_its_own(deal):
    obstacle = solve(Game(deal)).obstacle()
    svg = obstacle.diagram().to_svg()
    cards = {(x, y): card for card, x, y in cards_drawn(svg)}

    def marked(colour):
        rings = ElementTree.fromstring(svg).findall(f"{SVG}rect[@stroke='{colour}']")
        return {cards[float(ring.get("x")), float(ring.get("y"))] for ring in rings}

    assert marked(LOSING) == {str(obstacle.card)}
    assert marked(HIGHLIGHT) == {str(card) for card in obstacle.named_cards} - marked(LOSING)


def test_a_blocked_card_is_told_from_its_twin():
    obstacle = solve(Position.parse(BLOCKED_TWIN)).obstacle()
    svg = obstacle.diagram().to_svg()
    (ring,) = ElementTree.fromstring(svg).findall(f"{SVG}rect[@stroke='{LOSING}']")
    spread = [(card, x) for card, x, y in cards_drawn(svg) if y == float(ring.get("y"))]
    assert [card for card, _ in spread] == ["2S", "3S", "3S"]
    assert spread[1][1] == float(ring.get("x"))
