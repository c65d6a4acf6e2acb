from canfield_widget import Game, analyze
from tests.cases import read_cases


def test_analyze_gives_each_legal_move_its_verdict():
    case = read_cases("losing-moves")[1]
    *before, losing = case["moves"].split()[: case["move_number"]]
    game = Game(case["deal"])
    game.play(before)
    analysis = analyze(game)
    assert list(analysis) == game.legal_moves()
    assert (analysis[losing], analysis["D"]) == ("unwinnable", "winnable")
    assert "T9>F" not in analysis
    assert analysis._repr_html_().count("<tr>") == len(analysis) + 1
    assert len(repr(analysis).splitlines()) == len(analysis)
