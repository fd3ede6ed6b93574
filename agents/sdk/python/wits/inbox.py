"""What has reached an agent while it has coroutines, and none of them has taken yet."""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from wits import schema
from wits.talk import Message

MOST_KEPT = 10_000


class Inbox:
    def __init__(self) -> None:
        self._messages: deque[Message] = deque(maxlen=MOST_KEPT)
        self._awaited: Counter[str] = Counter()  # By conversation.

    def add(self, percept: schema.Percept, own_name: str) -> None:
        heard = (message for message in percept.messages if message.to in ("", own_name))
        self._messages.extend(map(Message.of, heard))

    @contextmanager
    def awaiting(self, conversation: str) -> Iterator[None]:
        """Meanwhile, only those who name the conversation are given its messages."""
        self._awaited[conversation] += 1
        try:
            yield
        finally:
            self._awaited -= Counter([conversation])

    def take(self, conversation: str, is_wanted: Callable[[Message], bool]) -> Message | None:
        for index, message in enumerate(self._messages):
            held_in = message.conversation
            is_free = not held_in or held_in not in self._awaited
            if (held_in == conversation if conversation else is_free) and is_wanted(message):
                del self._messages[index]
                return message
        return None
