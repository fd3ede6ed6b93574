"""Run scenarios with `simulate`, `sweep` and `Simulation`. To write an agent, subclass `Agent`.

`wits.schema` has the protocol's own messages, `wits.world` serves a world, and `wits.pettingzoo`
makes an environment of a scenario. Lengths are whole millimetres.
"""

import importlib
from typing import TYPE_CHECKING

from wits import schema
from wits.agent import Agent
from wits.errors import RunFailed, ScenarioError, WitsError
from wits.percept import Percept
from wits.running import run
from wits.scene import Time, attributes
from wits.stream import RandomStream
from wits.talk import Act, Content, Message

if TYPE_CHECKING:
    from wits.runner import Run, Simulation, load, simulate, sweep
else:

    def __getattr__(name):
        """An agent's process, of which there may be hundreds, has no use for `wits.runner`."""
        if name not in __all__:
            raise AttributeError(f"module 'wits' has no attribute {name!r}")
        return getattr(importlib.import_module("wits.runner"), name)

    def __dir__():
        return sorted({*globals(), *__all__})


__all__ = [
    "Act",
    "Agent",
    "Content",
    "Message",
    "Percept",
    "RandomStream",
    "Run",
    "RunFailed",
    "ScenarioError",
    "Simulation",
    "Time",
    "WitsError",
    "attributes",
    "load",
    "run",
    "schema",
    "simulate",
    "sweep",
]
