"""`wits sweep`, with its table as a DataFrame."""

import itertools
import pickle
import re
import sys
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wits.errors import RunFailed
from wits.runner import tables
from wits.runner.casting import Cast, open_seats, outline_of
from wits.runner.command import Command
from wits.runner.launching import new_folder
from wits.runner.run import Folder, Run
from wits.runner.source import Scenario, Settings, Source, as_yaml, settings_of
from wits.scenario import lookup

if TYPE_CHECKING:
    from pandas import DataFrame

PROGRESS = re.compile(r"^\d+ of \d+ runs done.*\n", re.MULTILINE)
SECONDS_BETWEEN_LOOKS = 0.2
HOST = """import pickle, sys, wits
with open(sys.argv[1], "rb") as file:
    sys.path[:] = pickle.load(file)
    wits.run(pickle.load(file))"""


def _ranges(seeds: int | Iterable[int]) -> str:
    """A long list would not fit on a command line."""
    listed = sorted(map(int, seeds)) if isinstance(seeds, Iterable) else range(1, seeds + 1)
    steps = itertools.groupby(enumerate(listed), lambda pair: pair[1] - pair[0])
    stretches = ([seed for _, seed in stretch] for _, stretch in steps)
    return ",".join(f"{each[0]}..{each[-1]}" for each in stretches)


def _programs_for(cast: Cast, folder: Path) -> dict[str, Any]:
    """The runs go on side by side, so each needs a copy of the classes in a process of its own."""
    settings: dict[str, Any] = {}
    for number, (entry, kind) in enumerate((cast or {}).items()):
        import cloudpickle  # type: ignore[import-untyped]

        path = folder.with_name(f"{folder.name}-agents") / f"{number}.pickle"
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(sys.path) + cloudpickle.dumps(kind))
        program = {"run": [sys.executable, "-c", HOST, path], "run in": Path.cwd()}
        program |= {"seat": None, "speaks": None, "per process": 1_000_000}
        settings |= {f"agents.{entry}.{key}": value for key, value in program.items()}
    return settings


def _wait(command: Command, shows_progress: bool) -> None:
    shown, has_ended = "", False
    while not has_ended:
        has_ended = command.ends_within(SECONDS_BETWEEN_LOOKS)
        latest = "".join(PROGRESS.findall(command.read("stderr"))[-1:]).strip()
        if shows_progress and latest != shown:
            print(f"\r{latest:{len(shown)}}", end="", file=sys.stderr, flush=True)
            shown = latest
    if shown:
        print(file=sys.stderr)


def _results(folder: Path, vary: Mapping[str, list[Any]]) -> "DataFrame":
    table = tables.from_csv(folder / "results.csv", dtype={"digest": str}).drop(columns="command")
    # The file spells each value as YAML. The folder of a run has the number of its combination.
    combinations = list(itertools.product(*vary.values()))
    numbers = [int(Path(run).name.split("-")[0]) - 1 for run in table["run"]]
    for index, column in enumerate(table.columns[1 : 1 + len(vary)]):
        table[column] = tables.pandas().Series([combinations[n][index] for n in numbers])
    table["run"] = [str(folder / run) for run in table["run"]]
    return table


def _over_time(results: "DataFrame", keys: int) -> "DataFrame":
    pandas = tables.pandas()
    curves = pandas.concat([Run(run).measures for run in results["run"]], keys=results.index)
    joined = results.iloc[:, :keys].join(curves.droplevel(1), rsuffix=" measured")
    return joined.reset_index(drop=True)


def sweep(
    scenario: Scenario,
    seeds: int | Iterable[int] = 10,
    vary: Mapping[str, Iterable[Any]] | None = None,
    *,
    set: Settings = None,
    out: Folder | None = None,
    agents: Cast = None,
    jobs: int | None = None,
    every_tick: bool = False,
    progress: bool = True,
) -> "DataFrame":
    """Runs a scenario for each seed and each combination of values, and gives a row for each run.

    A number of `seeds` counts from 1. With `every_tick`, there is a row for each tick of each run.
    """
    tables.pandas()  # Before the work, and not after it.
    if any(isinstance(values, str | Mapping) for values in (vary or {}).values()):
        raise TypeError('`vary` takes a list for each key, as in {"world.speed": [1, 2]}')
    source, varied = Source.of(scenario), {key: list(each) for key, each in (vary or {}).items()}
    outline = outline_of(source, settings_of(set))
    open_seats(lookup(outline["scenario"], "agents") or {}, agents)
    with new_folder(out, f"{source.name}-sweep") as folder:
        words = ["sweep", source.path, f"--seeds={_ranges(seeds)}", f"--out={folder}"]
        words += [f"--vary={key}={','.join(map(as_yaml, each))}" for key, each in varied.items()]
        words += [
            f"--set={s}" for s in settings_of(set) + settings_of(_programs_for(agents, folder))
        ]
        with Command(words + [f"--jobs={jobs}"] * (jobs is not None), source) as command:
            _wait(command, progress)
            command.check_input()
            complaints = PROGRESS.sub("", command.complaints() + "\n").strip()
    if (folder / "failures.csv").exists() or not (folder / "results.csv").exists():
        raise RunFailed(complaints, folder)
    for line in complaints.splitlines():
        warnings.warn(line, stacklevel=2)
    results = _results(folder, varied)
    results = _over_time(results, 1 + len(varied)) if every_tick else results
    results.attrs["folder"] = str(folder)
    return results
