"""Speech and mail."""

from dataclasses import dataclass, field
from typing import Literal, Self, TypeAlias, get_args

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
]
Content: TypeAlias = (
    str
    | bytes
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

    @classmethod
    def of(cls, raw: schema.Message) -> Self:
        kind = raw.WhichOneof("content")
        return cls(
            sender=raw.sender,
            id=raw.id,
            act=_ACTS.get(raw.act, "inform"),
            content=getattr(raw, kind) if kind else None,
            to=raw.to,
            topic=raw.topic,
            conversation=raw.conversation,
            by_mail=raw.channel == schema.CHANNEL_MAIL,
            raw=raw,
        )


def compose(content: Content, act: Act, conversation: str) -> schema.Message:
    """Speech to all, until it is given a channel or an address."""
    if act not in _ACTS.values():
        raise ValueError(f"{act!r} is no speech act: use one of {', '.join(_ACTS.values())}")
    message = schema.Message(act=_NUMBERS[act], conversation=conversation)
    if isinstance(content, str):
        message.text = content
    elif isinstance(content, bytes):
        message.data = content
    elif content is not None:
        set_by_type(message, "content", content)
    return message
