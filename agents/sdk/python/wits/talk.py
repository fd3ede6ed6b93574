"""Speech and mail."""

import json
from dataclasses import dataclass, field
from typing import Any, Literal, Self, TypeAlias, get_args

from wits import schema
from wits.oneof import set_by_type

Act: TypeAlias = Literal[
    "inform",
    "request",
    "query",
    "explain",
    "agree",
    "refuse",
    "failure",
    "cfp",
    "propose",
    "accept proposal",
    "reject proposal",
    "cancel",
    "not understood",
    "confirm",
    "disconfirm",
    "inform if",
    "inform ref",
    "propagate",
    "proxy",
    "query if",
    "query ref",
    "request when",
    "request whenever",
    "subscribe",
]
Content: TypeAlias = (
    str
    | bytes
    | dict[str, Any]
    | schema.Places
    | schema.Invitation
    | schema.Lesson
    | schema.Question
    | schema.Reply
    | schema.Verdict
    | schema.Affordance
    | schema.Where
    | schema.Sightings
    | schema.How
    | schema.Skills
    | schema.Commission
    | schema.Bid
    | None
)

SERVICE_TOPIC = "service:"

_NUMBERS = {act: getattr(schema, f"ACT_{act.upper().replace(' ', '_')}") for act in get_args(Act)}
_ACTS: dict[int, Act] = {number: act for act, number in _NUMBERS.items()}


@dataclass(frozen=True, slots=True)
class Message:
    """Something heard, or received by mail."""

    sender: str
    id: int
    act: Act
    content: Content
    to: str  # Empty for speech to all, and for mail to a topic.
    topic: str
    conversation: str
    by_mail: bool
    raw: schema.Message = field(repr=False)
    # Of a bid from `call_for_bids`: what it is a bid for.
    call: Content = field(default=None, repr=False, compare=False)

    @property
    def reply_by(self) -> int | None:
        """The last tick on which a reply would reach the sender in time, if it says."""
        return self.raw.reply_by or None

    @property
    def fields(self) -> dict[str, Any]:
        """The content if it is a dict, and otherwise an empty one."""
        return self.content if isinstance(self.content, dict) else {}

    @classmethod
    def of(cls, raw: schema.Message) -> Self:
        kind = raw.WhichOneof("content")
        return cls(
            sender=raw.sender,
            id=raw.id,
            act=_ACTS.get(raw.act, "inform"),
            content=json.loads(raw.json) if kind == "json" else kind and getattr(raw, kind),
            to=raw.to,
            topic=raw.topic,
            conversation=raw.conversation,
            by_mail=raw.channel == schema.CHANNEL_MAIL,
            raw=raw,
        )


def compose(
    content: Content, act: Act, conversation: str, reply_by: int | None = None
) -> schema.Message:
    """Speech to all, until it is given a channel or an address."""
    if act not in _ACTS.values():
        raise ValueError(f"{act!r} is no speech act: use one of {', '.join(_ACTS.values())}")
    message = schema.Message(act=_NUMBERS[act], conversation=conversation, reply_by=reply_by)
    if isinstance(content, str):
        message.text = content
    elif isinstance(content, bytes):
        message.data = content
    elif isinstance(content, dict):
        message.json = json.dumps(content, ensure_ascii=False, allow_nan=False, default=_plain)
        json.loads(message.json, parse_int=_check_integer)
    elif content is not None:
        set_by_type(message, "content", content)
    if message.commission.HasField("task") and not message.commission.task.title:
        message.commission.task.title = " ".join(str(message.commission.task).split())
    return message


def _check_integer(digits: str) -> None:
    if not -(1 << 63) <= int(digits) < 1 << 63:
        raise ValueError(f"{digits} is too large for a dict in a message; send it as text")


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers.
        return value.tolist()
    raise TypeError(f"a dict in a message cannot hold {value!r}; use what JSON has")
