"""The built-in agent's own minds, from the C library libwits-minds. docs/minds.md has examples.

Extend `MindAgent` to let the whole mind decide. The other classes need no run and no socket.
"""

from wits.minds.agent import MindAgent
from wits.minds.knowledge import Classification, Knowledge, Places
from wits.minds.library import BadInput, MindsError, NoExplanation
from wits.minds.mind import Mind, Progress, make_welcome
from wits.minds.rules import Rule, Value
from wits.minds.senses import Affordances, Concepts, Expectation, Fluent, Sensation

__all__ = [
    "Affordances",
    "BadInput",
    "Classification",
    "Concepts",
    "Expectation",
    "Fluent",
    "Knowledge",
    "Mind",
    "MindAgent",
    "MindsError",
    "NoExplanation",
    "Places",
    "Progress",
    "Rule",
    "Sensation",
    "Value",
    "make_welcome",
]
