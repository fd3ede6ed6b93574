"""Parameters and settings, which a scenario's `changes` can replace in the course of a run."""

import json
from collections.abc import Sequence
from typing import Any

from wits import schema


class Revised:
    """Gives one and the same dict for as long as it holds."""

    __slots__ = ("_since", "_values")

    def __init__(self) -> None:
        self._since = -1
        self._values: dict[str, Any] = {}

    def at(self, tick: int, first: str, revisions: Sequence[schema.Revision]) -> dict[str, Any]:
        since, text = 0, first
        for revision in revisions:
            if revision.tick <= tick:
                since, text = revision.tick, revision.json
        if since != self._since:
            self._since, self._values = since, json.loads(text or "{}")
        return self._values
