"""Options as a JSON schema, and the check of an answer against them."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from wits.llm.quoting import quote, word

Choice: TypeAlias = dict[str, Any]  # The option's verb under "do", and a value for each field.


class InvalidAnswer(ValueError):
    """The message tells the model what to correct."""


@dataclass(frozen=True)
class Text:
    """A field that the model fills in its own words."""

    hint: str
    longest: int = 300


@dataclass(frozen=True)
class Option:
    verb: str
    meaning: str
    fields: Mapping[str, Text | Sequence[str] | Sequence[int]] = field(default_factory=dict)

    @property
    def is_possible(self) -> bool:
        """Each field has some value to choose."""
        return all(self.fields.values())


def answer_schema(options: Iterable[Option]) -> dict[str, Any]:
    """Of `{"thought": TEXT, "choice": {"do": VERB, ...}}`. Models choose better after a thought."""
    kinds = [
        _object({name: _field(values) for name, values in {"do": [o.verb], **o.fields}.items()})
        for o in options
    ]
    return _object({"thought": _field(Text("", 200)), "choice": {"anyOf": kinds}})


def read_choice(answer: str, options: Iterable[Option]) -> Choice:
    """Raises InvalidAnswer. Words or a code fence around the JSON do no harm."""
    try:
        whole, _ = json.JSONDecoder().raw_decode(answer, answer.index("{"))
    except (ValueError, RecursionError):
        raise InvalidAnswer("it is not a whole JSON object") from None
    given = whole.get("choice", whole)
    by_verb = {option.verb: option for option in options}
    verb = given.get("do") if isinstance(given, dict) else None
    if not isinstance(verb, str) or verb not in by_verb:
        raise InvalidAnswer(f'"do" must be one of {", ".join(map(word, by_verb))}')
    fields = by_verb[verb].fields
    for name, values in fields.items():
        _check(name, given.get(name), values)
    return {"do": verb} | {name: given[name] for name in fields}


def _object(properties: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _field(values: Text | Sequence[str] | Sequence[int]) -> dict[str, Any]:
    if isinstance(values, Text):
        return {"type": "string", "minLength": 1, "maxLength": values.longest}
    return {"type": "string" if isinstance(values[0], str) else "integer", "enum": list(values)}


def _check(name: str, value: object, values: Text | Sequence[str] | Sequence[int]) -> None:
    if not isinstance(values, Text):
        if type(value) is not type(values[0]) or value not in values:
            listed = ", ".join(quote(v) if isinstance(v, str) else str(v) for v in values)
            raise InvalidAnswer(f'"{name}" must be one of {listed}')
    elif not isinstance(value, str) or not value.strip() or len(value) > values.longest:
        raise InvalidAnswer(f'"{name}" must be a text of 1 to {values.longest} characters')
    elif any(c == "\0" or "\ud800" <= c <= "\udfff" for c in value):
        raise InvalidAnswer(f'"{name}" holds something that is not a character')
