import pickle
import re
from pathlib import Path

import numpy as np
import pytest
import supersuit
from hivestate import Error, batch_env, parallel_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

VARIANTS = [
    ("ctf", {}),
    ("ctf", {"side": "blue", "opponent": "veteran", "level": "random"}),
    ("ctf", {"side": ["red", "blue"], "seconds": 20}),
    ("bees", {"settings": {"max_bees": 2}, "ticks_per_step": 4}),
    ("bees", {"all_agents": True, "seconds": 20}),
    ("bees", {"preset": "steering", "settings": {"max_bees": 2}, "seconds": 20}),
    ("professor", {"opponent": "study_group"}),
    ("professor", {"side": "students", "opponent": "statue", "settings": {"max_students": 19, "enrol_seconds": 2}}),
]


def play(env, seed, policy):
    """Gives what each step returned. The policy gets an observation by name, and gives a move and a deed by name."""

    def action(observation):
        move, deed = policy(dict(zip(env.features, observation, strict=True)))
        return env.moves.index(move), env.deeds.index(deed)

    steps = [env.reset(seed=seed)]
    while env.agents:
        assert all(env.observation_space(agent).contains(steps[-1][0][agent]) for agent in env.agents)
        steps.append(env.step({agent: action(steps[-1][0][agent]) for agent in env.agents}))
    return steps[1:]


def paid(steps, agent):
    return sum(step[1].get(agent, 0) for step in steps)


def test_a_bee_that_steers_by_force_is_pushed_the_way_that_it_picks():
    env = parallel_env("bees", preset="steering", settings={"starting_bees": 1, "max_bees": 1}, seconds=2)
    assert "wander" not in env.moves
    last = play(env, 1, lambda _: ("south", "nothing"))[-1][0]["bee_1"]
    knows = dict(zip(env.features, last, strict=True))
    assert (knows["me.velocity.x"], knows["me.velocity.y"]) == pytest.approx((0, 36), abs=0.01)


def raid(knows):
    if knows["has_flag"]:
        return "move_to own_base", "attack enemies"
    return "move_to enemy_flag_stand", "collect enemy_flag"


def forage(knows):
    if knows["load"] and not knows["known_flowers[0].present"]:
        return "fly_to hive", "deposit"
    return (
        ("fly_to known_flowers", "gather known_flowers") if knows["known_flowers[0].present"] else ("wander", "nothing")
    )


@pytest.mark.parametrize(("game", "options"), VARIANTS)
def test_pettingzoo_accepts_it(game, options):
    parallel_api_test(parallel_env(game, **options), num_cycles=1600)
    parallel_seed_test(lambda: parallel_env(game, **options), num_cycles=100)


def test_raiders_are_paid_for_captures_and_their_win_is_a_termination_that_is_recorded(cli):
    env = parallel_env("ctf", opponent="idle", record=True)
    steps = play(env, 1, raid)
    assert paid(steps, "red_2") == env.result()["score"]["red"] == 5
    assert (steps[-1][2]["red_1"], steps[-1][3]["red_1"]) == (True, False)
    env.save("episode")
    assert f"All {env.result()['ticks']} ticks are the same" in cli("replay episode --verify")


def test_a_death_is_no_termination_and_the_time_limit_is_a_truncation():
    env = parallel_env("ctf", side="blue", opponent="veteran", seconds=60)
    steps = play(env, 2, raid)
    life = "".join("x" if step[0]["blue_1"].any() else " " for step in steps)
    assert len(life.split()) > 1 and not any(step[2]["blue_1"] for step in steps) and steps[-1][3]["blue_1"]
    assert paid(steps, "blue_1") == env.result()["score"]["blue"] - env.result()["score"]["red"]


def test_the_hive_resets_with_a_live_bee_and_grows_by_the_pollen_that_is_paid_for():
    env = parallel_env("bees")
    observations, _ = env.reset(seed=0)
    assert env.agents == ["bee_1"] and observations["bee_1"][0] == 1
    steps = play(env, 0, forage)
    assert len(steps[-1][0]) > 2 and paid(steps, "bee_1") == env.result()["brought_home"] > 0


def test_a_professor_is_paid_the_seconds_that_it_lasts():
    env = parallel_env("professor")
    steps = play(env, 0, lambda _: ("stop", "nothing"))
    assert paid(steps, "professor_1") == pytest.approx(env.result()["ticks"] / 30)


def test_a_direction_and_an_offset_mean_what_their_names_say():
    env = parallel_env("ctf", opponent="idle", seconds=0.6)
    before = dict(zip(env.features, env.reset(seed=0)[0]["red_1"], strict=True))
    seen = env.step(dict.fromkeys(env.agents, (env.moves.index("south"), 0)))[0]["red_1"]
    after = dict(zip(env.features, seen, strict=True))
    assert after["me.y"] > before["me.y"] and after["me.velocity.y"] > 4
    assert after["me.y"] + after["enemy_base.dy"] == pytest.approx(before["me.y"] + before["enemy_base.dy"])


@pytest.mark.parametrize("game", ["ctf", "bees", "professor"])
def test_a_batch_plays_what_single_environments_would_and_restarts_with_the_next_seeds(game):
    batch, single, dice = batch_env(game, 3, seconds=5), parallel_env(game, seconds=5), np.random.default_rng(0)
    batch.reset(seed=10)
    single.reset(seed=12)
    while single.agents:
        actions = dice.integers(batch.single_action_space.nvec, size=(3, len(batch.agents), 2))
        many, one = batch.step(actions), single.step(dict(zip(batch.agents, actions[2], strict=True)))
        assert np.array_equal(many[0][2][many[4]["born"][2]], list(one[0].values()))
    assert many[3].all() and batch.result(2) == single.result()
    _, rewards, _, truncated, _ = batch.step(actions)
    assert not rewards.any() and not truncated.any()
    assert [batch.result(match)["seed"] for match in range(3)] == [13, 14, 15]


@pytest.mark.parametrize("game", ["ctf", "bees", "professor"])
def test_the_last_observation_is_of_the_end_and_a_copy_plays_the_same(game):
    env = parallel_env(game, seconds=4.1, render_mode=None)
    ends = [play(it, 0, lambda _: ("east", "nothing"))[-1][0] for it in (env, pickle.loads(pickle.dumps(env)))]
    last, copied = (dict(zip(env.features, end[env.possible_agents[0]], strict=True)) for end in ends)
    assert last == copied and last["alive"] == 1
    assert (300 - last["time_left"] if game == "ctf" else last["time"]) == pytest.approx(4.1, abs=1e-3)


def seeds_under_supersuit(first_seed):
    """Those of eight copies, over 21 episodes of one step each."""
    copies = supersuit.concat_vec_envs_v1(supersuit.pettingzoo_env_to_vec_env_v1(parallel_env("ctf", seconds=0.2)), 8)
    copies.reset(seed=first_seed)
    seeds = []
    for _ in range(21):
        seeds += [copy.par_env.result()["seed"] for copy in copies.vec_envs]
        copies.step(np.zeros((copies.num_envs, 2), int))
    return seeds


def test_copies_under_supersuit_start_with_the_given_seeds_and_never_replay_each_other():
    seeds = seeds_under_supersuit(40)
    assert seeds[:8] == list(range(40, 48))
    assert len(set(seeds)) == 168
    assert seeds_under_supersuit(40) == seeds


def test_a_later_episode_can_be_played_again_from_its_seed_and_unseeded_copies_differ():
    env = parallel_env("ctf", seconds=2)
    env.reset(seed=3)
    play(env, None, raid)
    later = env.result()
    play(env, later["seed"], raid)
    assert env.result() == later
    assert started().result()["seed"] != started().result()["seed"]


@pytest.mark.parametrize(
    ("game", "options"),
    [("bees", {}), ("professor", {"side": "students", "settings": {"max_students": 20, "enrol_seconds": 2}})],
)
def test_with_all_agents_listed_those_who_are_born_later_pass_through_supersuit(game, options):
    env = parallel_env(game, seconds=5, all_agents=True, **options)
    copies = supersuit.concat_vec_envs_v1(supersuit.pettingzoo_env_to_vec_env_v1(env), 2)
    observations, _ = copies.reset(seed=0)
    living, episodes = [observations[:, 0].sum()], 0
    assert observations.shape == (2 * len(env.possible_agents), len(env.features))
    assert not observations[-1].any()
    for _ in range(60):
        observations, _, _, truncations, _ = copies.step(np.ones((copies.num_envs, 2), int))
        living.append(observations[:, 0].sum())
        episodes += truncations.all()
    assert max(living) > living[0]
    assert episodes >= 2


def test_listing_the_unborn_changes_nothing_in_the_match():
    growing, listed = (parallel_env("bees", seconds=30, all_agents=it) for it in (False, True))
    assert paid(play(growing, 0, forage), "bee_1") == paid(play(listed, 0, forage), "bee_1")
    assert growing.result() == listed.result()


def test_a_move_to_something_absent_ends_the_move_before():
    env = started(opponent="idle")
    for move in ("move_to enemy_flag_stand", "pursue enemies", "pursue enemies"):
        seen = env.step({"red_1": (env.moves.index(move), 0)})[0]["red_1"]
    assert seen[env.features.index("me.velocity.x")] == 0


def started(game="ctf", **options):
    env = parallel_env(game, **options)
    env.reset()
    return env


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: started(side="green"), "unknown side `green`"),
        (lambda: started(oponent="idle"), "unknown option `oponent`"),
        (lambda: started("bees", opponent="dancer"), "no side is left"),
        (lambda: started("bees", settings={"starting_pollen": 0}), "ends before any of your agents can act"),
        (lambda: parallel_env("ctf").reset(seed=-1), "`seed` must be"),
        (lambda: started(ticks_per_step=0), "`ticks_per_step` must be"),
        (lambda: started().step({"red_2": (99, 0)}), "the action of red_2 is [99, 0]"),
        (lambda: started().step({"red_2": (0.5, 0)}), "two whole numbers"),
        (lambda: started().step({"red_9": (0, 0)}), "unknown agent `red_9`"),
        (lambda: started().save("episode"), "give `record=True`"),
        (lambda: parallel_env("ctf").step({}), "call `reset` first"),
        (lambda: batch_env("ctf", 2).step(np.zeros((2, 3, 2), int)), "call `reset` first"),
        (lambda: batch_env("ctf", 2).step([1]), "shape (2, 3, 2)"),
    ],
)
def test_bad_input_raises_our_message(mistake, message):
    with pytest.raises(Error, match=re.escape(message)):
        mistake()


def test_an_opponent_that_crashes_does_not_pass_for_an_ending():
    Path("bot.py").write_text("raise SystemExit(3)")
    env = parallel_env("ctf", opponent="bot.py")
    env.reset(seed=0)
    with pytest.warns(RuntimeWarning, match="the bot of blue forfeits: it crashed"):
        env.step({agent: [0, 0] for agent in env.agents})
