"""The hash of what a tick changed."""

import hashlib

from google.protobuf.message import Message

HASH_BYTES = 16


class Changes:
    """It hashes values, since their encoding may differ between versions of protobuf."""

    def __init__(self) -> None:
        self._texts: list[str] = []

    def add(self, *values: object) -> None:
        self._texts += (ascii(_plain(value)) for value in values)

    def take_hash(self) -> bytes:
        """Empty if nothing has changed since the last call."""
        text, self._texts = "\n".join(self._texts), []
        return hashlib.blake2b(text.encode(), digest_size=HASH_BYTES).digest() if text else b""


def _plain(value: object) -> object:
    if isinstance(value, Message):
        return [
            (field.number, _plain(held if isinstance(held, _SINGLE) else list(held)))
            for field, held in value.ListFields()
        ]
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if not isinstance(value, _SINGLE):
        # Its text could hold an address, or come in the order of a set.
        raise TypeError(f"cannot hash {type(value).__name__}: give messages, text or numbers")
    return value


_SINGLE = (Message, str, bytes, int, float)
