"""The daily deal."""

from datetime import UTC, date, datetime, timedelta, timezone
from hashlib import sha256

import pytest

from canfield_widget import CanfieldWidget, DealError, Game, Rules, RulesError, solve
from canfield_widget.engine.daily import daily_deal

from .wire import Wire

CANFIELD = Rules().to_dict()


@pytest.mark.parametrize(
    ("day", "deals"),
    [
        ("2026-01-01", (1000001, 1000001)),
        ("2027-01-31", (1000452, 1000396)),
        ("2045-12-31", (1008427, 1007305)),
        ("1999-12-31", (1005881, 1005113)),
    ],
)
def test_a_date_has_the_same_winnable_deal_for_ever(day, deals):
    for rules, deal in zip(("canfield", "double-canfield"), deals, strict=True):
        game = Game.daily(day, rules)
        assert (game.deal, game.rules.name) == (deal, rules)
        game.play(solve(game, timeout=None, shorten=False).moves)
        assert game.status == "won"


def test_no_day_of_the_twenty_years_has_changed():
    days, rules = [date(2026, 1, 1) + timedelta(days) for days in range(7305)], Rules()
    deals = [daily_deal(day, rules) for day in days]
    assert (len(set(deals)), sha256(str(deals).encode()).hexdigest()[:12]) == (7305, "3a1b2cc3ac0d")


def test_a_time_is_read_in_utc_and_other_input_is_refused():
    early = datetime(2027, 1, 2, 1, tzinfo=timezone(timedelta(hours=9)))
    assert Game.daily(early).deal == Game.daily(date(2027, 1, 1)).deal
    for given in ("01/02/2027", "double-canfield", 5):
        with pytest.raises(DealError, match="Expected a date"):
            Game.daily(given)
    with pytest.raises(RulesError, match="not Storehouse"):
        Game.daily(rules="storehouse")


def test_the_chooser_deals_it_resumes_it_and_counts_the_days_in_a_row(monkeypatch):
    class Clock(datetime):
        time = datetime(2027, 1, 1, 23, tzinfo=UTC)

        @classmethod
        def now(cls, zone):
            return cls.time

    for module in ("engine.daily", "formats.entry"):
        monkeypatch.setattr(f"canfield_widget.{module}.datetime", Clock)
    wire = Wire(CanfieldWidget(deal=1))

    def streak_after(hours):
        Clock.time += timedelta(hours=hours)
        wire.ask("describe")
        daily = wire.state["_menu"]["dailies"][0]
        return daily["streak"], daily["isWon"]

    def win():
        wire.widget.game.play(solve(wire.widget.game, shorten=False).moves)
        wire.settle()

    wire.ask("daily", rules=CANFIELD)
    wire.ask("move", move="D")
    wire.ask("new")
    wire.ask("daily", rules=CANFIELD)
    assert (wire.widget.game.deal, wire.widget.move_count) == (Game.daily("2027-01-01").deal, 1)
    assert streak_after(2) == (0, False)
    win()  # past midnight
    assert streak_after(0) == (1, False)
    wire.ask("daily", rules=CANFIELD)
    win()
    moves = wire.widget.move_count
    assert wire.view["win"]["share"] == (
        f"Canfield, daily deal of 2027-01-02: won, {moves} moves. 2 days in a row."
    )
    assert [streak_after(hours) for hours in (0, 24, 24)] == [(2, True), (2, False), (0, False)]
