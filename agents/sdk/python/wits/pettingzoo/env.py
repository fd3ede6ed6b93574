"""The environment. An episode is a run, and a step is a tick."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv  # type: ignore[import-untyped]

from wits import schema
from wits.errors import WitsError
from wits.pettingzoo.actions import list_choices
from wits.pettingzoo.features import Features
from wits.pettingzoo.launching import LaunchedRun, find_wits, output_of
from wits.pettingzoo.rewards import is_earned
from wits.pettingzoo.seats import OpenSeats, RunEnded
from wits.pettingzoo.trainee import Observation, Trainee
from wits.pettingzoo.vocabulary import Vocabulary, read_scenario
from wits.scenario import copies, folded, lookup, values_of
from wits.stream import RandomStream

DEFAULT_SEED, DEFAULT_TICKS = 1, 1000
SEEDS = 1 << 62

Observations: TypeAlias = dict[str, Observation]
Infos: TypeAlias = dict[str, dict[str, Any]]
Step: TypeAlias = tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]


class ScenarioEnv(ParallelEnv[str, Observation, int]):  # type: ignore[misc]
    """Trains some of a scenario's agents, among the others.

    `agents` are entries under the scenario's `agents`; by default, those that have `rewards`.
    `verbs` narrows the actions, or names an outside world's own. `words` are what the agents can
    say, and tell apart when they hear. `overrides` are `--set` options, as KEY: VALUE.
    """

    metadata = {"name": "wits_v0", "render_modes": []}
    render_mode = None

    def __init__(
        self,
        scenario: str | os.PathLike[str],
        agents: Iterable[str] | None = None,
        *,
        verbs: Iterable[str] | None = None,
        words: Iterable[str] = (),
        overrides: Mapping[str, object] | None = None,
    ) -> None:
        wits = find_wits()
        given = [os.path.abspath(scenario)]
        for key, value in (overrides or {}).items():
            given.append(f"--set={key}={value if isinstance(value, str) else json.dumps(value)}")
        resolved = read_scenario(output_of([wits, "check", *given, "--resolved"]))
        trained = _pick(lookup(resolved, "agents") or {}, agents, _spawned(resolved))
        self.possible_agents: list[str] = []  # It grows as agents are born.
        self.agents: list[str] = []

        self._may_be_born = not _spawned(resolved).isdisjoint(trained)
        self._may_rejoin = any(values_of(resolved, "join"))
        self._last_tick = int(lookup(resolved, "ticks") or DEFAULT_TICKS)
        self._next_seed = int(lookup(resolved, "seed") or DEFAULT_SEED)
        # A run gives no percepts of its last tick, and the last step needs them.
        self._command = [wits, "run", *given, f"--ticks={self._last_tick + 1}"]
        for entry in trained:
            self._command += [f"--set=agents.{entry}.{s}" for s in ("seat=open", "wake=every tick")]

        vocabulary, sayings = Vocabulary.of(resolved), _listed(words)
        chosen = vocabulary.verbs if verbs is None else [folded(verb) for verb in _listed(verbs)]
        unknown = [verb for verb in chosen if verb not in vocabulary.verbs]
        if unknown and not lookup(lookup(resolved, "world"), "run"):
            raise WitsError(f"no verb {unknown[0]!r}; choose from {', '.join(vocabulary.verbs)}")
        self._choices = list_choices(vocabulary, chosen, sayings)
        self._features = Features(vocabulary, sayings)
        self.action_names = [str(choice) for choice in self._choices]
        self.feature_names = self._features.names
        self.action_spaces: dict[str, spaces.Space[Any]] = {}
        self.observation_spaces: dict[str, spaces.Space[Any]] = {}
        self._first_agents = [name for group in trained.values() for name in group]
        for name in self._first_agents:
            self._make_possible(name)

        self._episode = ExitStack()
        self._trainees: dict[str, Trainee] = {}  # Those that have joined, also if they are done.
        self._away: set[str] = set()  # Those of them that have left, and could come back.

    def _make_possible(self, name: str) -> None:
        if name in self.action_spaces:
            return
        self.possible_agents.append(name)
        self.action_spaces[name] = spaces.Discrete(len(self._choices))
        self.observation_spaces[name] = spaces.Dict(
            observation=spaces.Box(0, 1, (len(self.feature_names),), np.float32),
            action_mask=spaces.Box(0, 1, (len(self.action_names),), np.int8),
        )

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        """Starts a run. Without a seed, it takes one that follows from the last.

        The option `out` keeps the run in that folder.
        """
        self.close()
        seed = self._next_seed if seed is None else int(seed)
        self._run = LaunchedRun([*self._command, f"--seed={seed}"], (options or {}).get("out"))
        self._seats = OpenSeats()
        # The run ends first, so that it does not take the seats' closing for a loss.
        self._episode.callback(self._seats.close)
        self._episode.callback(self._run.close)
        self._next_seed = RandomStream(seed).below(SEEDS)
        self._trainees, self._away = {}, set()
        with self._closing_on_failure():
            self._seats.claim(self._run.wait_for_seats())
            self.agents = self._admit(self._next_tick())
        if not self.agents:
            self.close()
            raise WitsError("none of the trained agents joins the world before the run ends")
        return self._observations(self.agents), self._infos(self.agents)

    def step(self, actions: Mapping[str, int]) -> Step:
        """An agent that is given no action carries on."""
        if not self.agents:
            return {}, {}, {}, {}, {}
        for name, number in actions.items():
            if name not in self.action_spaces or not self.action_spaces[name].contains(number):
                raise ValueError(f"{name!r} is no trained agent, or has no action {number!r}")
        decisions = {a: self._trainees[a].decide(int(actions.get(a, 0))) for a in self.agents}
        rewards = dict.fromkeys(self.agents, 0.0)
        ended = dict.fromkeys(self.agents, True)  # Unless it is still in the world.
        with self._closing_on_failure():
            due = self._seats.tick + 1
            self._seats.answer(decisions)
            percepts = self._next_tick()
            for name in self.agents:
                if name in percepts and self._seats.tick == due:
                    self._trainees[name].perceive(percepts[name])
                    rewards[name], ended[name] = self._earnings(name, self._seats.profiles[name])
                    continue
                self._away.add(name)
                profile, outcome = self._seats.removed.get(name, (None, schema.Outcome()))
                if profile and outcome.verb:
                    self._trainees[name].perceive(schema.Percept(outcome=outcome))
                    rewards[name], _ = self._earnings(name, profile)
            newcomers = self._admit(percepts)
            # An episode goes on while any agent has yet to join.
            while percepts and not newcomers and all(ended.values()) and self._awaits_someone():
                self._seats.answer({})
                newcomers = self._admit(percepts := self._next_tick())
        rewards |= dict.fromkeys(newcomers, 0.0)
        ended |= dict.fromkeys(newcomers, False)
        cut_short = {a: self._seats.tick >= self._last_tick and not ended[a] for a in ended}
        self.agents = self._in_order(a for a in ended if not (ended[a] or cut_short[a]))
        if not self.agents:
            self.close()
        return self._observations(ended), rewards, ended, cut_short, self._infos(ended)

    def close(self) -> None:
        self.agents = []
        self._episode.close()

    @contextmanager
    def _closing_on_failure(self) -> Iterator[None]:
        try:
            yield
        except WitsError as error:
            explained = self._run.explain(error)
            self.close()
            raise explained from None
        except BaseException:  # Such as Ctrl-C, which leaves the tick half done.
            self.close()
            raise

    def _next_tick(self) -> dict[str, schema.Percept]:
        try:
            return self._seats.next_tick()
        except RunEnded:
            return {}

    def _awaits_someone(self) -> bool:
        seated = self._seats.profiles.keys()
        may_come = self._may_be_born or not seated <= self._trainees.keys()
        may_return = self._may_rejoin and not seated.isdisjoint(self._away)
        return (may_come or may_return) and self._seats.tick < self._last_tick

    def _in_order(self, names: Iterable[str]) -> list[str]:
        """The scenario's own come first, and then the others in order of birth."""
        wanted = set(names)
        return [
            name
            for name in dict.fromkeys([*self._first_agents, *self._seats.profiles])
            if name in wanted
        ]

    def _admit(self, percepts: Mapping[str, schema.Percept]) -> list[str]:
        newcomers = self._in_order(percepts.keys() - (self._trainees.keys() - self._away))
        for name in newcomers:
            self._make_possible(name)
            self._away.discard(name)
            self._trainees[name] = Trainee(name, self._choices, self._features)
            self._trainees[name].perceive(percepts[name])
        return newcomers

    def _earnings(self, name: str, profile: schema.Profile) -> tuple[float, bool]:
        view = self._trainees[name].view
        earned = [reward for reward in profile.rewards if is_earned(reward, view)]
        return sum((reward.gives for reward in earned), 0.0), any(reward.ends for reward in earned)

    def _observations(self, names: Iterable[str]) -> Observations:
        return {name: self._trainees[name].observation() for name in names}

    def _infos(self, names: Iterable[str]) -> Infos:
        tick = self._seats.tick
        return {
            name: {"tick": tick, "percept": self._trainees[name].view.percept} for name in names
        }


def _listed(words: Iterable[str]) -> list[str]:
    return [words] if isinstance(words, str) else list(dict.fromkeys(words))


def _spawned(scenario: Any) -> set[str]:
    """The entries that can have births. An outside world may use any that starts empty."""
    entries = lookup(scenario, "agents") or {}
    if lookup(lookup(scenario, "world"), "run"):
        return {name for name, entry in entries.items() if not copies(name, entry)}
    return {name for name in values_of(scenario, "spawn") if isinstance(name, str)}


def _pick(
    entries: Mapping[str, Any], wanted: Iterable[str] | None, spawned: set[str]
) -> dict[str, list[str]]:
    """The entries to train, in the scenario's order, each with the agents that it makes."""
    rewarded = [name for name, entry in entries.items() if lookup(entry, "rewards")]
    names = rewarded if wanted is None else _listed(wanted)
    for name in names:
        if name not in entries:
            raise WitsError(f"no entry {name!r} under `agents`; choose from {', '.join(entries)}")
    for name, entry in entries.items():
        is_used = copies(name, entry) or name in spawned
        if name not in names and folded(lookup(entry, "seat")) == "open" and is_used:
            raise WitsError(f"nobody would fill the open seat of {name}; train it, or close it")
    picked = {name: copies(name, entry) for name, entry in entries.items() if name in names}
    if not any(picked.values()) and spawned.isdisjoint(picked):
        raise WitsError("there is no agent to train; name some, or give them `rewards`")
    return picked
