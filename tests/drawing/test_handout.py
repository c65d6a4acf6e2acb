import pytest

from canfield_widget import CanfieldError, Game, solve

from .pictures import Html


def test_a_handout_tells_every_step_and_draws_the_key_moments(tmp_path):
    plan = solve(Game(deal=1)).plan(timeout=None)
    plan.save_html(tmp_path / "plan.html")
    page = Html((tmp_path / "plan.html").read_text(encoding="utf-8"))
    assert f"Canfield, deal 1: a win in {len(plan)} plays" in page.text
    assert all(step.reason in page.text for step in plan)
    assert all(plan[at].traps[0].reason in page.text for at in plan.key_moments)
    start, *moments = [tag["alt"] for name, tag in page.tags if name == "img"]
    assert "in the order drawn" in start
    assert len(moments) == min(10, len(plan.key_moments)) > 0
    assert all("Arrow, wins" in words and "Arrow, loses" in words for words in moments)
    with pytest.raises(CanfieldError, match=r"must end in \.html"):
        plan.save_html(tmp_path / "plan.pdf")


def test_the_handout_of_a_lost_deal_claims_no_win(tmp_path):
    game = Game(deal=3)
    game.play("D")
    solve(game).plan().save_html(tmp_path / "lost.html")
    assert "deal 3, mid-game: a line of" in (tmp_path / "lost.html").read_text(encoding="utf-8")
