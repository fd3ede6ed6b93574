"""The environment. An episode is a run, and a step is a tick."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import ParallelEnv  # type: ignore[import-untyped]

from wits import schema
from wits.errors import WitsError
from wits.pettingzoo.actions import list_choices
from wits.pettingzoo.features import Features
from wits.pettingzoo.overview import Census, in_words, seen_by
from wits.pettingzoo.rewards import earnings
from wits.pettingzoo.seats import Seats
from wits.pettingzoo.setup import Setup, listed
from wits.pettingzoo.trainee import Observation, Trainee
from wits.pettingzoo.vocabulary import Vocabulary
from wits.runner.source import Scenario
from wits.scenario import folded
from wits.stream import RandomStream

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

    metadata = {"name": "wits_v0", "render_modes": ["ansi", "human"]}
    render_mode: str | None = None

    def __init__(
        self,
        scenario: Scenario,
        agents: Iterable[str] | None = None,
        *,
        verbs: Iterable[str] | None = None,
        words: Iterable[str] = (),
        overrides: Mapping[str, object] | None = None,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"no render mode {render_mode!r}; choose ansi or human")
        self.render_mode = render_mode
        self._setup = setup = Setup(scenario, agents, overrides or {})
        self._next_seed = setup.seed
        self.possible_agents: list[str] = []  # It grows as agents are born.
        self.agents: list[str] = []

        vocabulary, sayings = Vocabulary.of(setup.scenario), listed(words)
        chosen = vocabulary.verbs if verbs is None else [folded(verb) for verb in listed(verbs)]
        unknown = [verb for verb in chosen if verb not in vocabulary.verbs]
        if unknown and not setup.has_outside_world:
            raise WitsError(f"no verb {unknown[0]!r}; choose from {', '.join(vocabulary.verbs)}")
        self._census = Census(vocabulary, setup.entries)
        self._choices = list_choices(vocabulary, chosen, sayings)
        self._features = Features(vocabulary, sayings)
        self.action_names = [str(choice) for choice in self._choices]
        self.feature_names = self._features.names
        self.action_spaces: dict[str, spaces.Space[Any]] = {}
        self.observation_spaces: dict[str, spaces.Space[Any]] = {}
        self._first_agents = [name for group in setup.trained.values() for name in group]
        self._seed = setup.seed
        for name in self._first_agents:
            self._make_possible(name)

        self._episode: Seats | None = None
        self._history: list[dict[str, int]] = []  # With the seed, it stands for the episode.
        self._last_seen: tuple[int, list[schema.Thing]] | None = None  # Of an episode that is over.
        self._trainees: dict[str, Trainee] = {}  # Those that have joined, also if they are done.
        self._away: set[str] = set()  # Those of them that have left, and could come back.

    def _make_possible(self, name: str) -> None:
        if name in self.action_spaces:
            return
        self.possible_agents.append(name)
        # Nobody can seed the space of an agent before it is born.
        seed = None if name in self._first_agents else [self._seed, *name.encode()]
        self.action_spaces[name] = spaces.Discrete(
            len(self._choices), seed=np.random.default_rng(seed)
        )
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
        self._episode = self._setup.begin(seed, (options or {}).get("out"))
        self._seed, self._next_seed = seed, RandomStream(seed).below(SEEDS)
        self._trainees, self._away, self._history = {}, set(), []
        with self._closing_on_failure():
            self.agents = self._admit(self._seats.next_tick())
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
        self._history.append({name: int(number) for name, number in actions.items()})
        with self._closing_on_failure():
            due = self._seats.tick + 1
            self._seats.answer(decisions)
            percepts = self._seats.next_tick()
            rewards, ended = self._settle(percepts if self._seats.tick == due else {})
            newcomers = self._admit(percepts)
            # An episode goes on while any agent has yet to join.
            while percepts and not newcomers and all(ended.values()) and self._awaits_someone():
                self._seats.answer({})
                newcomers = self._admit(percepts := self._seats.next_tick())
        rewards |= dict.fromkeys(newcomers, 0.0)
        ended |= dict.fromkeys(newcomers, False)
        cut_short = {a: self._seats.tick >= self._setup.last_tick and not ended[a] for a in ended}
        self.agents = self._in_order(a for a in ended if not (ended[a] or cut_short[a]))
        infos = self._infos(ended)
        if not self.agents:
            self._last_seen = self._seen()
            self._leave_episode()
        if self.render_mode == "human":
            self.render()
        return self._observations(ended), rewards, ended, cut_short, infos

    @property
    def state_names(self) -> list[str]:
        return self._census.names

    @cached_property
    def state_space(self) -> spaces.Box:
        return spaces.Box(0, np.inf, (len(self.state_names),), np.float32)

    def state(self) -> NDArray[np.float32]:
        """The counts that `state_names` lists, for a critic that may know more than the agents."""
        return self._census.encode(self._seen()[1])

    def render(self) -> str | None:
        """Who and what is where, as text. It is printed instead if `render_mode` is human."""
        text = in_words(*self._seen())
        if self.render_mode != "human":
            return text
        print(text)
        return None

    def close(self) -> None:
        self._last_seen = None
        self._leave_episode()

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_episode": None, "_trainees": {}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """An episode that was under way is played again, up to where it was."""
        self.__dict__.update(state, render_mode=None)
        if state["agents"]:
            self.reset(state["_seed"])
            for actions in state["_history"]:
                self.step(actions)
        self.render_mode = state["render_mode"]

    @property
    def _seats(self) -> Seats:
        if not self._episode:
            raise WitsError("there is no episode under way; call reset()")
        return self._episode

    def _leave_episode(self) -> None:
        episode, self._episode, self.agents = self._episode, None, []
        if episode:
            episode.close()

    def _seen(self) -> tuple[int, list[schema.Thing]]:
        if self._last_seen:
            return self._last_seen
        things = self._seats.truth()
        views = (each.view for name, each in self._trainees.items() if name not in self._away)
        return self._seats.tick, seen_by(views) if things is None else list(things)

    @contextmanager
    def _closing_on_failure(self) -> Iterator[None]:
        try:
            yield
        except BaseException:  # Also Ctrl-C, which leaves the tick half done.
            self.close()
            raise

    def _settle(
        self, percepts: Mapping[str, schema.Percept]
    ) -> tuple[dict[str, float], dict[str, bool]]:
        """What each agent has earned on this step, and whether it is done."""
        profiles = {}
        for name in self.agents:
            profile, outcome = self._seats.removed.get(name, (None, schema.Outcome()))
            if name in percepts:
                profiles[name] = self._seats.profiles[name]
                self._trainees[name].perceive(percepts[name])
                continue
            self._away.add(name)
            if profile and outcome.verb:
                profiles[name] = profile
                self._trainees[name].perceive(schema.Percept(outcome=outcome))
        earned = earnings({a: (each, self._trainees[a].view) for a, each in profiles.items()})
        rewards = {a: sum((each.gives for each in earned.get(a, ())), 0.0) for a in self.agents}
        ended = {a: a not in percepts or any(each.ends for each in earned[a]) for a in self.agents}
        return rewards, ended

    def _awaits_someone(self) -> bool:
        seated = self._seats.profiles.keys()
        may_come = self._setup.may_be_born or not seated <= self._trainees.keys()
        may_return = self._setup.may_rejoin and not seated.isdisjoint(self._away)
        return (may_come or may_return) and self._seats.tick < self._setup.last_tick

    def _in_order(self, names: Iterable[str]) -> list[str]:
        """The scenario's own come first, and then the others in order of birth."""
        wanted = set(names)
        return [
            name
            for name in dict.fromkeys([*self._first_agents, *self._seats.profiles])
            if name in wanted
        ]

    def _admit(self, percepts: Mapping[str, schema.Percept]) -> list[str]:
        if self._history and self._seats.tick >= self._setup.last_tick:
            return []  # They would be done before they could act.
        newcomers = self._in_order(percepts.keys() - (self._trainees.keys() - self._away))
        for name in newcomers:
            self._make_possible(name)
            self._away.discard(name)
            self._trainees[name] = Trainee(name, self._choices, self._features)
            self._trainees[name].perceive(percepts[name])
        return newcomers

    def _observations(self, names: Iterable[str]) -> Observations:
        return {name: self._trainees[name].observation() for name in names}

    def _infos(self, names: Iterable[str]) -> Infos:
        tick = self._seats.tick
        return {
            name: {"tick": tick, "percept": self._trainees[name].view.percept} for name in names
        }
