import json

import pytest

from canfield_widget import (
    FileFormatError,
    Game,
    Position,
    read_solvitaire,
    solve,
    write_solvitaire,
)
from tests.cases import DATA, read_cases
from tests.strategies import play_randomly


def test_the_input_form_reads_and_is_written_back(tmp_path):
    sample = DATA / "solvitaire-input-deal.json"
    game = read_solvitaire(sample, "canfield")
    assert game.position == Game.from_deck(read_cases("canfield-verdicts")[0]["deck"]).position
    write_solvitaire(game, tmp_path / "deal.json")
    assert json.loads((tmp_path / "deal.json").read_text()) == json.loads(sample.read_text())


def test_the_printed_form_reads():
    position = read_solvitaire(DATA / "solvitaire-printed-deal.json", "rainfall").position
    tops = [str(position.pile(name)[-1]) for name in ("F1", "R", "T1", "T4", "S")]
    assert tops == ["5S", "8H", "JS", "2H", "6D"]
    assert (position.base_rank, position.waste, position.rules.name) == (5, (), "rainfall")


@pytest.mark.parametrize(
    "game",
    [
        play_randomly(Game(1, "canfield build_on_base=False"), 90),
        Game(1, "double-canfield build_on_base=False"),
    ],
    ids=repr,
)
@pytest.mark.filterwarnings("error")
def test_other_positions_round_trip_under_solvitaires_rules(tmp_path, game):
    write_solvitaire(game, tmp_path / "deal.json")
    assert read_solvitaire(tmp_path / "deal.json").position == game.position


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"stock"', '"stok"', "Did you mean 'stock'"),
        ('"7D"', '"7H"', "7D is missing"),
        ('"7D"', '"7X"', 'item 2 in "stock"'),
        ('"6C"', '""', "base rank is not known"),
    ],
)
def test_a_bad_deal_names_the_cause(tmp_path, old, new, message):
    text = (DATA / "solvitaire-input-deal.json").read_text()
    (tmp_path / "deal.json").write_text(text.replace(old, new))
    with pytest.raises(FileFormatError, match=message):
        read_solvitaire(tmp_path / "deal.json")


def test_what_the_form_cannot_hold_is_refused(tmp_path):
    position = Position.parse("foundations: 9H 9H; rest: stock", "double-canfield")
    with pytest.raises(FileFormatError, match="two foundations"):
        write_solvitaire(position, tmp_path / "deal.json")


def test_ranks_may_be_numbers(tmp_path):
    sample = DATA / "solvitaire-input-deal.json"
    text = sample.read_text()
    for letter, number in zip("AJQK", ("1", "11", "12", "13"), strict=True):
        text = text.replace(f'"{letter}', f'"{number}')
    (tmp_path / "deal.json").write_text(text)
    assert '"13D"' in text
    game = read_solvitaire(tmp_path / "deal.json", "canfield-strict")
    assert game.position == read_solvitaire(sample, "canfield-strict").position
    assert str(game.rules) == "canfield moves=whole build_on_base=False spaces=waste"


def test_a_deal_that_only_our_rules_can_win_is_lost_as_in_solvitaire(tmp_path):
    write_solvitaire(Game(7), tmp_path / "deal.json")
    assert solve(read_solvitaire(tmp_path / "deal.json")).verdict == "unwinnable"
    assert solve(read_solvitaire(tmp_path / "deal.json", "canfield")).verdict == "winnable"
