import copy
import dataclasses
import random
import subprocess
import sys
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from canfield_widget import (
    CanfieldError,
    CanfieldWidget,
    Card,
    Diagram,
    Game,
    Move,
    Play,
    Position,
    Rules,
    players,
    simulate,
)
from canfield_widget.env import as_player, pixels
from tests.browser.harness import wait_until
from tests.drawing.pictures import cards_drawn
from tests.env import sprites
from tests.experiments.test_runs import ENDGAMES, QUIET

either_kind = pytest.mark.parametrize("actions", ["moves", "plays"])
ODD_RULES = [Rules(reserve=0, piles=1, draw=5), Rules(decks=3, piles=8, build="any", draw=(3, 1))]


def make(**options):
    return gymnasium.make("Canfield-v0", **options)


def random_steps(env, seed, most=60, **options):
    """What each step returns, from the reset on."""
    rng = random.Random(seed)
    arrays, info = env.reset(seed=seed, options=options)
    step = arrays, 0.0, False, False, info
    for _ in range(most):
        yield step
        if step[2] or step[3]:
            return
        step = env.step(rng.choice(np.flatnonzero(step[4]["action_mask"])))


def cards_of(pile):
    return [53 if card is None else card.index + 1 for card in reversed(pile)]


@either_kind
@pytest.mark.parametrize("rules", ["canfield", "double-canfield", ODD_RULES[0]], ids=str)
def test_gymnasiums_own_checks_pass_without_a_warning(rules, actions):
    with warnings.catch_warnings(action="error"):
        check_env(make(rules=rules, actions=actions).unwrapped)


@either_kind
def test_the_mask_and_the_arrays_are_the_observation_under_any_rules(actions):
    for seed, rules in enumerate([*Rules.presets().values(), *ODD_RULES]):
        env, meanings = make(rules=rules, actions=actions), {}
        for arrays, _, _, _, info in random_steps(env, seed, 40):
            seen, legal = env.observation(), env.legal_actions()
            assert list(legal.values()) == (
                seen.legal_moves() if actions == "moves" else seen.plays()
            )
            assert sorted(legal) == list(np.flatnonzero(info["action_mask"]))
            assert np.array_equal(env.action_masks(), info["action_mask"] == 1)
            for action, chosen in legal.items():
                move = chosen.move if isinstance(chosen, Play) else chosen
                assert meanings.setdefault(action, move) is move
            piles = [arrays["stock"], arrays["waste"], arrays["reserve"], *arrays["tableau"]]
            expected = [seen.stock, seen.waste, seen.reserve, *seen.tableau]
            assert [list(np.trim_zeros(pile, "b")) for pile in piles] == list(
                map(cards_of, expected)
            )
            assert list(arrays["foundations"]) == list(map(len, seen.foundations))
            assert list(arrays["base_and_pass"]) == [seen.base_rank, seen.pass_number]
        assert arrays in env.observation_space
        assert env.game().observation() == env.observation()


def test_a_play_that_draws_one_seen_card_and_takes_it_leaves_the_stock_shorter():
    env = make(rules=Rules(draw=1), actions="plays").unwrapped
    text = "foundations: 9H  reserve: 2C  T1: 5S  T2: 5C  T3: 7S  T4: 7C  stock: KD 4H  rest: waste"
    env.reset(options={"position": Position.parse(text, env.rules)})
    (action,) = (n for n, play in env.legal_actions().items() if str(play) == "D W>T1")
    arrays, *_ = env.step(action)
    assert list(np.trim_zeros(arrays["stock"], "b")) == cards_of(env.observation().stock)


def test_two_runs_between_the_same_piles_are_two_actions():
    text = "base: A\nT1: 9S 8H 7S 6H 5S 4H 3S 2H AS KH QS JH TS 9H 8S 7H"
    text += "\nT2: TD\nT3: -\nreserve: -\nrest: stock"
    env = make()
    env.reset(options={"position": Position.parse(text)})
    moves = list(map(str, env.legal_actions().values()))
    assert {"T1>T2:16", *(f"T1>T3:{count}" for count in range(1, 17))} <= set(moves)


@either_kind
@pytest.mark.parametrize(
    ("deal", "rules"), [(3, "canfield"), (1, "canfield"), (2, "canfield-rush"), (1, "demon")]
)
def test_games_that_differ_only_in_unseen_cards_return_the_same(deal, rules, actions):
    envs = [make(rules=rules, actions=actions, render_mode="ansi") for _ in "ab"]
    for _ in random_steps(envs[0], deal, 4, deal=deal):
        played, unseen = envs[0].game(), envs[0].observation()
    assert None in unseen.stock
    for seed in range(2):
        # The cards that are still unseen change places, and every other stays where it was dealt.
        guess, start = unseen.sample(seed), played.start
        hidden = {pile: getattr(unseen, pile).count(None) for pile in ("reserve", "stock")}
        piles = {p: getattr(guess, p)[:n] + getattr(start, p)[n:] for p, n in hidden.items()}
        twin = dataclasses.replace(start, **piles)
        assert twin != start
        steps = [
            random_steps(e, deal, 4, position=p) for e, p in zip(envs, (start, twin), strict=True)
        ]
        for ours, theirs in zip(*steps, strict=True):
            assert envs[0].observation() == envs[1].observation()
            assert data_equivalence(ours, theirs, exact=True)
            assert data_equivalence(*map(renders, envs), exact=True)


def renders(env):
    shown = []
    for mode in env.metadata["render_modes"]:
        env.render_mode = mode
        shown.append(env.render())
    return [each.to_svg() if isinstance(each, Diagram) else each for each in shown]


def test_an_episode_goes_on_until_the_cards_seen_prove_it_stuck():
    env = make()
    env.reset(options={"deal": 3})
    assert Game(3).position.status == "stuck"
    assert [env.step(0)[2] for _ in range(12)] == [False] * 11 + [True]


@pytest.mark.parametrize("rules", ["canfield", "american-toad", *ODD_RULES], ids=str)
def test_pictures_keep_their_size(rules):
    env = make(rules=rules, actions="plays", render_mode="rgb_array")
    frames = [env.render() for step, _ in enumerate(random_steps(env, 1, 40)) if step % 8 == 0]
    ((height, width, depth),) = {frame.shape for frame in frames}
    assert (height % 16, width % 16, depth, frames[0].dtype) == (0, 0, 3, np.uint8)
    assert not np.array_equal(frames[0], frames[-1])


def test_a_picture_has_each_card_where_a_diagram_has_it():
    env = make(render_mode="rgb_array")
    env.reset(options={"deal": 1})
    frame, art = env.render(), pixels._sprites()[0][..., :3].astype(int)
    tops = {
        (x // 20): (c, x, y) for c, x, y in cards_drawn(Game(1).diagram(fixed_size=True).to_svg())
    }
    assert len({card for card, _, _ in tops.values()}) > 5
    for card, x, y in tops.values():
        left, top = round(x * pixels.SCALE), round(y * pixels.SCALE)
        nearest = abs(art - frame[top : top + 98, left : left + 70]).sum((1, 2, 3)).argmin()
        assert nearest == (Card.parse(card).index if card else pixels.BACK)


def test_the_sprites_are_of_todays_art():
    assert np.load(sprites.FILE)["digest"] == sprites.digest(), "run python -m tests.env.sprites"


@pytest.mark.parametrize(("reward", "total"), [("cards", 51), ("win", 1)])
def test_a_win_pays_as_stated_and_ends_as_simulate_does(reward, total):
    env, rewards, terminated = make(reward=reward), [], False
    env.reset(options={"deal": 2})
    while not terminated:
        numbers = {move: action for action, move in env.legal_actions().items()}
        _, paid, terminated, _, _ = env.step(numbers[players.greedy(env.observation())])
        rewards.append(paid)
    assert (sum(rewards), rewards[-1], env.step(0)[1:3]) == (total, 1, (0, True))
    assert (env.game().deal, env.game().status) == (2, "won")
    assert env.game().moves == simulate(players.greedy, [2], **QUIET).game(2).moves


def test_idle_and_forbidden_actions_truncate_an_episode():
    env = make(max_idle_moves=3)
    env.reset(options={"deal": 1})
    forbidden = np.flatnonzero(~env.action_masks())[0]
    steps = [env.step(action)[1:4] for action in (0, forbidden, 0)]
    assert steps == [(0, False, False), (0, False, False), (0, False, True)]
    assert env.game().moves == (Move.parse("D"),) * 2


def test_a_seed_repeats_and_earlier_arrays_stay_as_they_were():
    kept = list(random_steps(make(), 7))
    assert data_equivalence(kept, [copy.deepcopy(step) for step in random_steps(make(), 7)])
    assert not data_equivalence(kept[0], next(random_steps(make(), 8)))


@either_kind
def test_writing_on_what_was_returned_changes_no_later_step(actions):
    expected = list(random_steps(make(actions=actions), 7))
    env = make(actions=actions)
    for step, wanted in zip(random_steps(env, 7), expected, strict=True):
        assert data_equivalence(step, wanted, exact=True)
        for array in (*step[0].values(), env.action_masks()):
            array.fill(1)
        env.legal_actions().clear()
    step[4]["action_mask"].fill(1)
    assert data_equivalence(list(random_steps(env, 7)), expected, exact=True)


def test_an_episode_shows_nothing_of_the_one_before():
    env = make()
    list(random_steps(env, 6))
    for options in ({"deal": 1}, {"position": Position.parse("base: 9  T1: 8S  rest: home")}):
        assert data_equivalence(env.reset(options=options), make().reset(options=options))


def test_a_copy_goes_its_own_way_as_a_tree_search_needs():
    env = make()
    env.reset(seed=1)
    env.step(0)
    twin = copy.deepcopy(env)
    ahead = [twin.step(0) for _ in range(3)]
    assert env.game().move_count == 1
    assert data_equivalence([env.step(0) for _ in range(3)], ahead)


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vector_environments_mask_and_start_again(mode):
    envs = gymnasium.make_vec("Canfield-v0", 2, mode, actions="plays", max_idle_moves=20)
    _, info = envs.reset(seed=1)
    envs.action_space.seed(1)
    ended = 0
    for _ in range(150):
        actions = envs.action_space.sample(tuple(info["action_mask"]))
        arrays, _, terminated, truncated, info = envs.step(actions)
        ended += (terminated | truncated).sum()
    assert (arrays in envs.observation_space, ended > 2) == (True, True)
    assert np.array_equal(envs.call("action_masks"), info["action_mask"])
    envs.close()


def test_a_diagram_is_of_the_position():
    env = make(render_mode="diagram")
    env.reset(options={"deal": 1})
    assert env.render().to_svg() == Game(1).position.diagram().to_svg()


def by_the_arrays(arrays, mask):
    allowed = np.flatnonzero(mask)
    return allowed[sum(int(array.sum()) for array in arrays.values()) % len(allowed)]


@either_kind
def test_a_policy_plays_the_same_game_as_a_player(actions):
    env, ended = make(actions=actions, max_idle_moves=50), False
    arrays, info = env.reset(options={"deal": 1})
    while not ended:
        arrays, _, *endings, info = env.step(by_the_arrays(arrays, info["action_mask"]))
        ended = any(endings)
    player = as_player(by_the_arrays, actions=actions)
    with warnings.catch_warnings(action="ignore"):  # it may loop
        results = simulate(player, [1], max_idle_moves=50, **QUIET)
    assert (results.name, results.game(1).moves) == ("by_the_arrays", env.game().moves)
    assert env.game().move_count > 10


@pytest.mark.parametrize(
    ("answer", "message"),
    [(600, "chose 600, which the mask forbids"), ((0, None), "returns one whole number, not")],
)
def test_a_policy_that_gives_no_allowed_action_is_at_fault(answer, message):
    with pytest.warns(RuntimeWarning, match=message):
        simulate(as_player(lambda arrays, mask: answer), [1], **QUIET)


def test_bad_input_is_named():
    env = make()
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset()
    for call, message in (
        (lambda: env.step(-1), "An action must be a whole number from 0 to 638"),
        (lambda: env.step("D"), "An action must be"),
        (lambda: env.reset(options={"deals": 1}), 'a "deal" or a "position"'),
        (lambda: env.reset(options={"position": ENDGAMES[0]}), "position has the rules of"),
        (lambda: make(actions="play"), "Did you mean 'plays'"),
        (lambda: as_player("policy"), "A policy is a function"),
    ):
        with pytest.raises(CanfieldError, match=message):
            call()


def test_the_missing_extra_is_named():
    script = "import sys; sys.modules['gymnasium'] = None; import canfield_widget.env"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "[gymnasium] extra" in run.stderr


def test_a_policy_is_watched_to_the_same_end_as_it_is_simulated():
    """Deal 3 is stuck, which the board must not tell by stopping before the stock is seen."""
    player = as_player(lambda arrays, mask: mask.argmax(), actions="plays")
    for deal, least in ((3, 12), (4, 20)):
        board = CanfieldWidget(deal=deal)
        board.watch(player, pace=0)
        wait_until(lambda board=board: not board.watching, "the player to finish")
        board.close()
        with warnings.catch_warnings(action="ignore"):  # it may loop
            assert board.game.moves == simulate(player, [deal], **QUIET).game(deal).moves
        assert board.game.move_count >= least
