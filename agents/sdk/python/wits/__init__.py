"""Write agents for Wits: subclass `Agent`, and pass the class to `run`.

`wits.schema` has the protocol's own messages, `wits.world` serves a world, and `wits.pettingzoo`
makes an environment of a scenario. Lengths are whole millimetres.
"""

from wits import schema
from wits.agent import Agent
from wits.errors import WitsError
from wits.percept import Percept
from wits.running import run
from wits.scene import Time, attributes
from wits.stream import RandomStream
from wits.talk import Act, Content, Message

__all__ = [
    "Act",
    "Agent",
    "Content",
    "Message",
    "Percept",
    "RandomStream",
    "Time",
    "WitsError",
    "attributes",
    "run",
    "schema",
]
