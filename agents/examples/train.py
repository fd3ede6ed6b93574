"""Trains the pupil of configs/training.yaml with a table of Q-values, against a random policy."""

import argparse
import random
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from wits.pettingzoo import ScenarioEnv

SCENARIO = Path(__file__).resolve().with_name("training.yaml")  # As `wits examples` copies it.
if not SCENARIO.exists():
    SCENARIO = SCENARIO.parents[2] / "configs" / SCENARIO.name
PUPIL = "pupil"
DISCOUNT, SWEEPS = 0.9, 5
HOPE = 1.0  # The value of an action that was never tried, which makes the pupil try each.

State = tuple[int, ...]  # Where the pupil is, and what it sees.
Policy = Callable[[State, list[int]], int]
Move = tuple[State, int, float, State, list[int]]


def play(env: ScenarioEnv, policy: Policy, seed: int) -> list[Move]:
    """One episode. The policy chooses whenever the last action has ended."""
    watched = [i for i, name in enumerate(env.feature_names) if name.startswith(("in ", "sees "))]
    busy = env.feature_names.index("busy")

    def read(seen: dict[str, NDArray[np.float32]]) -> tuple[State, list[int]]:
        state = tuple(int(value) for value in seen["observation"][watched])
        return state, [int(action) for action in np.flatnonzero(seen["action_mask"])]

    moves = []
    state, allowed = read(env.reset(seed=seed)[0][PUPIL])
    while env.agents:
        action, earned = policy(state, allowed), 0.0
        while True:
            seen, rewards, terminated, _, _ = env.step({PUPIL: action})
            earned += rewards[PUPIL]
            if not env.agents or not seen[PUPIL]["observation"][busy]:
                break
        after, allowed = read(seen[PUPIL])
        moves.append((state, action, earned, after, [] if terminated[PUPIL] else allowed))
        state = after
    return moves


def train(env: ScenarioEnv, episodes: int) -> Policy:
    values: defaultdict[tuple[State, int], float] = defaultdict(lambda: HOPE)
    outcomes: defaultdict[tuple[State, int], list[Move]] = defaultdict(list)

    def best(state: State, allowed: list[int]) -> int:
        return max(allowed, key=lambda action: values[state, action])

    def worth(move: Move) -> float:
        _, _, earned, after, allowed = move
        return earned + DISCOUNT * max((values[after, action] for action in allowed), default=0)

    def try_everything_once(state: State, allowed: list[int]) -> int:
        action = best(state, allowed)
        values[state, action] -= 0.01  # Lest it repeat one choice until the episode ends.
        return action

    for seed in range(episodes):
        for move in play(env, try_everything_once, seed):
            outcomes[move[:2]].append(move)
        for _ in range(SWEEPS):
            for tried, moves in outcomes.items():
                values[tried] = float(np.mean([worth(move) for move in moves]))
    return best


def score(env: ScenarioEnv, policy: Policy, seeds: range) -> float:
    return float(np.mean([sum(move[2] for move in play(env, policy, seed)) for seed in seeds]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=20, help="to train on")
    parser.add_argument("--trials", type=int, default=30, help="to score on, with other seeds")
    options = parser.parse_args()
    if options.episodes < 0 or options.trials < 1:
        parser.error("give at least 0 episodes and 1 trial")
    unseen = range(options.episodes, options.episodes + options.trials)
    dice = random.Random(0)
    env = ScenarioEnv(SCENARIO, verbs=["go", "eat"])
    print(f"random policy:  {score(env, lambda _, allowed: dice.choice(allowed), unseen):+.2f}")
    print(f"trained policy: {score(env, train(env, options.episodes), unseen):+.2f}")


if __name__ == "__main__":
    main()
