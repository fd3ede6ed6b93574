"""Which messages are for the model, and which for the built-in mind."""

from collections import deque
from collections.abc import Iterable

from wits import schema
from wits.percept import Percept
from wits.talk import Message

MOST_DEALINGS = 1000


class Hearing:
    """The mind reads typed content, and the words that go with work. The model reads the rest."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._dealings: deque[str] = deque(maxlen=MOST_DEALINGS)  # The mind's conversations.
        self.unanswered: dict[str, Message] = {}  # The latest from each sender.

    def notice(self, messages: Iterable[schema.Message]) -> None:
        """Takes what the agent receives, and what its mind sends."""
        self._dealings.extend(m.conversation for m in messages if m.HasField("commission"))

    def for_the_mind(self, percept: Percept) -> schema.Percept:
        """The mind would answer that it does not understand the rest."""
        kept = [message for message in percept.raw.messages if not self._is_talk(message)]
        if len(kept) == len(percept.raw.messages):
            return percept.raw
        rest = schema.Percept()
        rest.CopyFrom(percept.raw)
        del rest.messages[:]
        rest.messages.extend(kept)
        return rest

    def for_the_model(self, percept: Percept) -> list[Message]:
        """What is overheard needs no answer."""
        addressed = [
            message
            for message in percept.messages
            if self._is_talk(message.raw) and message.to in ("", self._name)
        ]
        self.unanswered |= {message.sender: message for message in addressed}
        return addressed

    def _is_talk(self, message: schema.Message) -> bool:
        is_dealing = message.conversation and message.conversation in self._dealings
        return message.WhichOneof("content") in ("text", "json") and not is_dealing
