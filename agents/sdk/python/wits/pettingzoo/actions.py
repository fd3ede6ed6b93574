"""The discrete actions, and what each means where the agent now is."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wits import schema
from wits.pettingzoo.view import View
from wits.pettingzoo.vocabulary import BUILT_IN_VERBS, Vocabulary

CARRY_ON = "carry on"


class Choice(NamedTuple):
    verb: str
    preposition: str = ""
    noun: str = ""  # A place, an agent, a word to say or a type of thing.

    def __str__(self) -> str:
        return " ".join(filter(None, self))


def list_choices(words: Vocabulary, verbs: Iterable[str], sayings: Iterable[str]) -> list[Choice]:
    choices = [Choice(CARRY_ON)]
    for verb in verbs:
        choices += _choices_with(verb, words)
    return choices + [Choice("say", noun=saying) for saying in sayings]


def _choices_with(verb: str, words: Vocabulary) -> Iterator[Choice]:
    if verb == "give":
        yield from (Choice(verb, "to", agent) for agent in words.agents)
        return
    if verb == "go":
        yield from (Choice(verb, "into", place) for place in words.places)
        yield from (Choice(verb, "up to", agent) for agent in words.agents)
        yield from (Choice(verb, "to", kind) for kind in words.types)
        return
    if verb not in ("inspect", "point", "open", "close", "take", "touch", "taste"):
        yield Choice(verb)  # A scenario's own action may need no target.
    if verb == "put":
        yield from (Choice(verb, where, kind) for where in ("in", "on") for kind in words.types)
    elif verb not in ("look", "search"):
        yield from (Choice(verb, noun=kind) for kind in words.types)


class Options:
    """A type stands for the nearest such thing in sight. `put` and `give` use the last one taken.

    A scenario's own action has that thing, if there is one, as its tool.
    """

    def __init__(self, view: View) -> None:
        self._view = view
        self._in_hand = view.held[-1] if view.held else ""
        self._by_type: dict[str, list[schema.Thing]] = {}
        for thing in view.nearest_first():
            self._by_type.setdefault(thing.type, []).append(thing)

    def allows(self, choice: Choice) -> bool:
        """Whether the agent sees, holds or knows what the choice speaks of."""
        if choice.verb in ("put", "give") and not self._in_hand:
            return False
        return not choice.noun or choice.verb == "say" or self._name_for(choice) is not None

    def decision(self, choice: Choice) -> schema.Decision:
        """For a choice that is allowed."""
        if choice.verb == CARRY_ON:
            return schema.Decision()
        if choice.verb == "say":
            return schema.Decision(messages=[schema.Message(text=choice.noun)])
        target = (choice.noun and self._name_for(choice)) or ""
        action = schema.Action(verb=choice.verb, target=target)
        if choice.verb in ("put", "give"):
            action.target, action.other = self._in_hand, target
            action.on_top = choice.preposition == "on"
        elif choice.verb not in BUILT_IN_VERBS and target != self._in_hand:
            action.other = self._in_hand
        return schema.Decision(action=action)

    def _name_for(self, choice: Choice) -> str | None:
        verb, preposition, noun = choice
        if preposition == "into":
            return noun if noun in self._view.known_places else None
        if preposition == "up to" or verb == "give":
            return noun if any(other.name == noun for other in self._view.company) else None
        things = self._by_type.get(noun)
        return next((t.name for t in things if self._suits(verb, t)), None) if things else None

    def _suits(self, verb: str, thing: schema.Thing) -> bool:
        match verb:
            case "take":
                return not thing.fixed and not thing.held_by
            case "open":
                return thing.lid == schema.LID_CLOSED
            case "close":
                return thing.lid == schema.LID_OPEN
            case "put":
                return thing.name != self._in_hand
        return True
