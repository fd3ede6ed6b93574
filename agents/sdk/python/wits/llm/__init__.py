"""Agents whose choices a language model makes. docs/models.md has examples.

`LanguageAgent` is the whole agent. The rest is for agents of your own, and needs no `openai`.
"""

from wits.llm.agent import LanguageAgent
from wits.llm.choices import Choice, InvalidAnswer, Option, Text, answer_schema, read_choice
from wits.llm.description import describe, describe_options
from wits.llm.memory import Memory
from wits.llm.options import valid_actions
from wits.llm.quoting import quote
from wits.llm.running import run
from wits.llm.server import SetupFault

__all__ = [
    "Choice",
    "InvalidAnswer",
    "LanguageAgent",
    "Memory",
    "Option",
    "SetupFault",
    "Text",
    "answer_schema",
    "describe",
    "describe_options",
    "quote",
    "read_choice",
    "run",
    "valid_actions",
]
