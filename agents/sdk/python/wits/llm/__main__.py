"""The program that an agent's `llm` implies."""

from wits.llm import run

run()
