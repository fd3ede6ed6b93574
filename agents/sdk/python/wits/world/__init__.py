"""Write a world for Wits: subclass `World`, and pass the class to `run`."""

from wits.world.base import World
from wits.world.serving import run

__all__ = ["World", "run"]
