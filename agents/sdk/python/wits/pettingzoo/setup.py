"""What all the episodes of an environment share: the scenario, and who is trained in it."""

from collections.abc import Iterable, Mapping
from typing import Any

from wits.errors import WitsError
from wits.pettingzoo.launched import LaunchedSeats
from wits.pettingzoo.seats import Seats, SeatsInProcess
from wits.runner.casting import outline_of
from wits.runner.command import output_of
from wits.runner.run import Folder
from wits.runner.source import Scenario, Source, as_yaml, settings_of
from wits.scenario import as_list, copies, folded, lookup, values_of


class Setup:
    def __init__(
        self, scenario: Scenario, wanted: Iterable[str] | None, overrides: Mapping[str, object]
    ) -> None:
        given = Source.of(scenario)
        settings = [f"{k}={v if isinstance(v, str) else as_yaml(v)}" for k, v in overrides.items()]
        outline = outline_of(given, settings)
        self.scenario, self.seed, self.last_tick = (
            outline[k] for k in ("scenario", "seed", "ticks")
        )
        self.entries: dict[str, Any] = lookup(self.scenario, "agents") or {}
        self.has_outside_world = bool(lookup(lookup(self.scenario, "world"), "run"))
        spawned = self._spawned()
        self.trained = _pick(self.entries, wanted, spawned)
        self._check_trainees()
        self.may_be_born = not spawned.isdisjoint(self.trained)
        self.may_rejoin = any(values_of(self.scenario, "join"))
        self._has_programs = self.has_outside_world or any(
            lookup(entry, "run") or lookup(entry, "llm")
            for name, entry in self.entries.items()
            if name not in self.trained
        )
        # As a text of its own, it serves wherever the environment is unpickled.
        words = [f"--set={each}" for each in settings + settings_of(self._changes_for_training())]
        text = output_of("check", given.path, *words, "--resolved", source=given)
        self._source = Source(given.name, text=text)

    def _check_trainees(self) -> None:
        def team_of(name: str) -> str:
            return str(lookup(self.entries[name], "team") or name)

        teams = set(map(team_of, self.trained))
        for name, entry in self.entries.items():
            shares = any(lookup(each, "shared") for each in as_list(lookup(entry, "rewards")))
            if name in self.trained and lookup(entry, "thinks"):
                raise WitsError(f"{name} is trained, and so decides on every tick; remove `thinks`")
            if name not in self.trained and shares and team_of(name) in teams:
                raise WitsError(
                    f"{name} is not trained, so it cannot earn for its team; train it,"
                    " or give the others a reward with a `when` that speaks of it"
                )

    def _spawned(self) -> set[str]:
        """The entries that can have births. An outside world may use any that starts empty."""
        if self.has_outside_world:
            return {name for name, entry in self.entries.items() if not copies(name, entry)}
        return {name for name in values_of(self.scenario, "spawn") if isinstance(name, str)}

    def _changes_for_training(self) -> dict[str, Any]:
        """A run gives no percepts of its last tick, and the last step needs them. So the run is a
        tick longer, and `until` ends the agents' episodes and not the run."""
        changes: dict[str, Any] = {"ticks": self.last_tick + 1}
        until = lookup(self.scenario, "until")
        for name in self.trained:
            changes |= {f"agents.{name}.seat": "open", f"agents.{name}.wake": "every tick"}
            if until:
                rewards = as_list(lookup(self.entries[name], "rewards"))
                ending = {"when": until, "ends": True}
                changes |= {"until": None, f"agents.{name}.rewards": [*rewards, ending]}
        return changes

    def begin(self, seed: int, out: Folder | None) -> Seats:
        if self._has_programs:
            return LaunchedSeats(self._source, [f"seed={seed}"], out)
        return SeatsInProcess(self._source, [f"seed={seed}"], self.trained, out)


def listed(words: Iterable[str]) -> list[str]:
    return [words] if isinstance(words, str) else list(dict.fromkeys(words))


def _pick(
    entries: Mapping[str, Any], wanted: Iterable[str] | None, spawned: set[str]
) -> dict[str, list[str]]:
    """The entries to train, in the scenario's order, each with the agents that it makes."""
    rewarded = [name for name, entry in entries.items() if lookup(entry, "rewards")]
    names = rewarded if wanted is None else listed(wanted)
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
