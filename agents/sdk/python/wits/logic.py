"""Builds and prints the literals and rules that lessons carry. docs/rules.md has the language."""

import re
from dataclasses import dataclass
from typing import Literal, TypeAlias

from wits import schema


@dataclass(frozen=True)
class Variable:
    number: int  # From 0 within its rule.


Argument: TypeAlias = Variable | str | int | float | None  # None is `_`.
Sign: TypeAlias = Literal["=", "\\=", "is", "<", "=<", ">", ">="]

_RELATIONS: dict[Sign, schema.Relation] = {
    "=": schema.RELATION_EQUAL,
    "\\=": schema.RELATION_DIFFERENT,
    "is": schema.RELATION_IS,
    "<": schema.RELATION_LESS,
    "=<": schema.RELATION_AT_MOST,
    ">": schema.RELATION_GREATER,
    ">=": schema.RELATION_AT_LEAST,
}
_SIGNS = {relation: sign for sign, relation in _RELATIONS.items()}


def holds(predicate: str, *arguments: Argument) -> schema.Literal:
    return schema.Literal(predicate=predicate, terms=map(_term, arguments))


def fails(predicate: str, *arguments: Argument) -> schema.Literal:
    """The negation of `holds`."""
    negation = holds(predicate, *arguments)
    negation.relation = schema.RELATION_NOT
    return negation


def compare(left: Argument, sign: Sign, right: Argument) -> schema.Literal:
    return schema.Literal(relation=_RELATIONS[sign], terms=[_term(left), _term(right)])


def rule(head: schema.Literal, *body: schema.Literal) -> schema.Rule:
    return schema.Rule(head=head, body=body)


def text(clause: schema.Rule | schema.Literal) -> str:
    """As it would be written in a theory."""
    if isinstance(clause, schema.Rule):
        body = ", ".join(map(text, clause.body))
        return f"{text(clause.head)} :- {body}." if body else f"{text(clause.head)}."
    values: list[str] = []
    for term in clause.terms:  # Arithmetic comes in postfix order.
        if term.HasField("sign"):
            values[-2:] = ["(" + f" {term.sign} ".join(values[-2:]) + ")"]
        else:
            values.append(_term_text(term))
    if clause.relation in _SIGNS:
        return f" {_SIGNS[clause.relation]} ".join(values)
    goal = _atom(clause.predicate) + (f"({','.join(values)})" if values else "")
    return f"\\+ {goal}" if clause.relation == schema.RELATION_NOT else goal


def _term(argument: Argument) -> schema.Term:
    match argument:
        case None:
            return schema.Term(any=True)
        case Variable(number):
            return schema.Term(variable=number)
        case str():
            return schema.Term(constant=schema.Constant(text=argument))
        case int():
            return schema.Term(constant=schema.Constant(integer=argument))
    return schema.Term(constant=schema.Constant(decimal=argument))


def _term_text(term: schema.Term) -> str:
    if term.HasField("variable"):
        lap, letter = divmod(term.variable, 26)
        return chr(ord("A") + letter) + str(lap or "")
    if not term.HasField("constant"):
        return "_"
    value = getattr(term.constant, term.constant.WhichOneof("value") or "text")
    return _atom(value) if isinstance(value, str) else repr(value)


def _atom(name: str) -> str:
    if re.fullmatch(r"[a-z]\w*", name, re.ASCII):
        return name
    return "'" + name.replace("\\", "\\\\").replace("'", "\\'") + "'"
