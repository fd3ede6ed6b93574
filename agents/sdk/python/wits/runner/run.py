"""A run's folder, and what can be asked of it."""

import html
import json
import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wits.errors import ScenarioError, WitsError
from wits.runner import tables
from wits.runner.casting import Cast, open_seats, outline_of
from wits.runner.command import output_of
from wits.runner.launching import launch, new_folder
from wits.runner.source import Scenario, Settings, Source, settings_of
from wits.scenario import lookup

if TYPE_CHECKING:
    from pandas import DataFrame

Folder = str | os.PathLike[str]

ENTRY = ["tick", "kind", "agent"]
ENVELOPE = [*ENTRY, "act", "to", "conversation", "text"]


class Answer(str):
    """Text that a notebook shows as it is."""

    __repr__ = str.__str__


@dataclass(frozen=True)
class Viewer:
    """A notebook shows it. `path` is a page that any browser opens."""

    path: Path
    height: int

    def _repr_html_(self) -> str:
        page = html.escape(self.path.read_text(encoding="utf-8"))
        size = f'width="100%" height="{self.height:d}"'
        return f'<iframe sandbox="allow-scripts" {size} style="border: 0" srcdoc="{page}"></iframe>'


class Minds(Mapping[str, Any]):
    """By agent, each as `Run.mind` gives it."""

    def __init__(self, run: "Run", names: list[str]) -> None:
        self._run, self._names = run, dict.fromkeys(names)

    def __getitem__(self, name: str) -> Any:
        return self._names[name] or self._run.mind(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


class Run:
    """The tables are read once, when they are first asked for."""

    def __init__(self, folder: Folder) -> None:
        self.folder = Path(folder).absolute()
        if not (self.folder / "journal").is_file():
            raise ScenarioError(f"{folder} holds no run; give a folder that has a `journal`")

    def __repr__(self) -> str:
        return f"wits.load({str(self.folder)!r})"

    def _final(self, name: str) -> Path:
        if not (self.folder / name).exists():
            raise WitsError(
                f"{self.folder} has no {name}, as it has not reached its end; resume it"
            )
        return self.folder / name

    @cached_property
    def result(self) -> dict[str, Any]:
        """Its result.json, which has `ticks`, `ending`, `expectations` and the last `measures`."""
        result: dict[str, Any] = json.loads(self._final("result.json").read_bytes())
        return result

    @property
    def digest(self) -> str:
        """Of the run so far, if it has no result."""
        if (self.folder / "result.json").exists():
            return str(self.result["digest"])
        return str(json.loads(output_of("replay", self.folder, "--json"))["digest"])

    @cached_property
    def measures(self) -> "DataFrame":
        """A row for each tick."""
        if self.result["measures"] or self.result["ending"] in ("failed", "interrupted"):
            return tables.from_csv(self._final("measures.csv"))
        ticks: DataFrame = tables.pandas().DataFrame({"tick": range(self.result["ticks"] + 1)})
        return ticks

    @cached_property
    def log(self) -> "DataFrame":
        """A row for each line of `wits log`."""
        return tables.from_log(output_of("log", self.folder, "--json"), ENTRY)

    @cached_property
    def messages(self) -> "DataFrame":
        """The log's speech and mail."""
        said = self.log[self.log["kind"].isin(["say", "mail"])].dropna(axis=1, how="all")
        columns = list(dict.fromkeys([*ENVELOPE, *said.columns]))
        return said.reindex(columns=columns).reset_index(drop=True)

    @cached_property
    def minds(self) -> Minds:
        if (self.folder / "result.json").exists() and not (self.folder / "minds.sqlite").exists():
            output_of("store", "--", self.folder)
        address = f"{self._final('minds.sqlite').as_uri()}?mode=ro"
        with closing(sqlite3.connect(address, uri=True)) as stored:
            return Minds(self, [name for (name,) in stored.execute("SELECT agent FROM agents")])

    def mind(self, agent: str, tick: int | None = None) -> Any:
        """What it believed, as `wits mind --json` has it."""
        return json.loads(output_of("mind", "--json", *_as_of(tick), "--", self.folder, agent))

    def why(self, agent: str, question: str = "", tick: int | None = None) -> Answer:
        words = [*_as_of(tick), "--", str(self.folder), agent, *question.split()]
        return Answer(output_of("why", *words).rstrip())

    def view(self, height: int = 700) -> Viewer:
        output_of("report", self.folder)
        return Viewer(self.folder / "report.html", height)

    def _seats_for(self, agents: Cast) -> list[str]:
        source = Source.of(self.folder / "scenario.yaml")
        return open_seats(lookup(outline_of(source)["scenario"], "agents") or {}, agents)

    def resume(self, ticks: int | None = None, *, agents: Cast = None) -> "Run":
        """Goes on in the same folder. Give it the `agents` that it began with."""
        self._seats_for(agents)
        longer = [] if ticks is None else [f"--ticks={ticks}"]
        launch(["resume", str(self.folder), *longer], self.folder, agents)
        self.__dict__ = Run(self.folder).__dict__
        return self

    def fork(
        self,
        tick: int,
        *,
        seed: int | None = None,
        set: Settings = None,
        out: Folder | None = None,
        agents: Cast = None,
    ) -> "Run":
        """A new run that is the same up to that tick, and then goes by these settings."""
        settings = [f"--set={each}" for each in settings_of(set, seed) + self._seats_for(agents)]
        with new_folder(out, f"{self.folder.name[:50]}-fork") as folder:
            words = ["fork", str(self.folder), f"--at={tick}", f"--out={folder}", *settings]
            launch(words, folder, agents)
        return Run(folder)


def _as_of(tick: int | None) -> list[str]:
    return [] if tick is None else [f"--tick={tick}"]


def load(folder: Folder) -> Run:
    return Run(folder)


def simulate(
    scenario: Scenario,
    seed: int | None = None,
    set: Settings = None,
    out: Folder | None = None,
    agents: Cast = None,
    pace: float | None = None,
) -> Run:
    """Runs a scenario, which is a path or a dict, as `wits run` does.

    `set` changes values by their keys, as in `{"parameters.contact": 0.1}`. `agents` puts classes
    in the seats of entries, and they run in this process. An unmet expectation is only a warning.
    """
    source, settings = Source.of(scenario), settings_of(set, seed)
    settings += open_seats(lookup(outline_of(source, settings)["scenario"], "agents") or {}, agents)
    with new_folder(out, source.name) as folder:
        words = ["run", source.path, f"--out={folder}", *(f"--set={each}" for each in settings)]
        launch(words + [f"--pace={pace}"] * (pace is not None), folder, agents, source)
    return Run(folder)
