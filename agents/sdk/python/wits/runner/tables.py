"""Wits's files as pandas tables. pandas is loaded only when one is asked for."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wits.errors import WitsError

if TYPE_CHECKING:
    from pandas import DataFrame


def pandas() -> Any:
    try:
        import pandas
    except ModuleNotFoundError:
        raise WitsError("a table needs pandas; install it, or Wits's extra [pandas]") from None
    return pandas


def from_csv(path: Path, **options: Any) -> "DataFrame":
    table: DataFrame = pandas().read_csv(path, keep_default_na=False, na_values=[""], **options)
    return table.rename(columns=lambda name: name.removeprefix("'"))  # It wards off spreadsheets.


def from_log(text: str, columns: list[str]) -> "DataFrame":
    """It has those columns at least, and they come first."""
    table: DataFrame = pandas().DataFrame([json.loads(line) for line in text.split("\n") if line])
    return table.reindex(columns=list(dict.fromkeys([*columns, *table.columns])))
