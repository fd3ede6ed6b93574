# Written by generate.py. Do not edit.
# fmt: off
# ruff: noqa
# mypy: ignore-errors
from wits.schema import goals_pb2 as _goals_pb2
from wits.schema import lesson_pb2 as _lesson_pb2
from wits.schema import scene_pb2 as _scene_pb2
from wits.schema import seat_pb2 as _seat_pb2
from wits.schema import senses_pb2 as _senses_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

ACT_ACCEPT_PROPOSAL: Act
ACT_AGREE: Act
ACT_CANCEL: Act
ACT_CFP: Act
ACT_CONFIRM: Act
ACT_DISCONFIRM: Act
ACT_EXPLAIN: Act
ACT_FAILURE: Act
ACT_INFORM: Act
ACT_INFORM_IF: Act
ACT_INFORM_REF: Act
ACT_NOT_UNDERSTOOD: Act
ACT_PROPAGATE: Act
ACT_PROPOSE: Act
ACT_PROXY: Act
ACT_QUERY: Act
ACT_QUERY_IF: Act
ACT_QUERY_REF: Act
ACT_REFUSE: Act
ACT_REJECT_PROPOSAL: Act
ACT_REQUEST: Act
ACT_REQUEST_WHEN: Act
ACT_REQUEST_WHENEVER: Act
ACT_SUBSCRIBE: Act
BOUNCE_CAUSE_ABSENT: BounceCause
BOUNCE_CAUSE_BAD_ADDRESS: BounceCause
BOUNCE_CAUSE_BAD_JSON: BounceCause
BOUNCE_CAUSE_MAILBOX_FULL: BounceCause
BOUNCE_CAUSE_MAIL_FORBIDDEN: BounceCause
BOUNCE_CAUSE_NO_SUBSCRIBER: BounceCause
BOUNCE_CAUSE_OUT_OF_EARSHOT: BounceCause
BOUNCE_CAUSE_OVER_QUOTA: BounceCause
BOUNCE_CAUSE_TOO_LARGE: BounceCause
BOUNCE_CAUSE_UNKNOWN_NAME: BounceCause
BOUNCE_CAUSE_UNSPECIFIED: BounceCause
CHANNEL_MAIL: Channel
CHANNEL_SPEECH: Channel
DESCRIPTOR: _descriptor.FileDescriptor

class Bid(_message.Message):
    __slots__ = ["ticks"]
    TICKS_FIELD_NUMBER: _ClassVar[int]
    ticks: int
    def __init__(self, ticks: _Optional[int] = ...) -> None: ...

class Bounce(_message.Message):
    __slots__ = ["cause", "conversation", "copies", "message_id", "to"]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    CONVERSATION_FIELD_NUMBER: _ClassVar[int]
    COPIES_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_ID_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    cause: BounceCause
    conversation: str
    copies: int
    message_id: int
    to: str
    def __init__(self, message_id: _Optional[int] = ..., cause: _Optional[_Union[BounceCause, str]] = ..., to: _Optional[str] = ..., conversation: _Optional[str] = ..., copies: _Optional[int] = ...) -> None: ...

class Commission(_message.Message):
    __slots__ = ["place", "service", "task"]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    SERVICE_FIELD_NUMBER: _ClassVar[int]
    TASK_FIELD_NUMBER: _ClassVar[int]
    place: str
    service: str
    task: _seat_pb2.Task
    def __init__(self, task: _Optional[_Union[_seat_pb2.Task, _Mapping]] = ..., place: _Optional[str] = ..., service: _Optional[str] = ...) -> None: ...

class Directory(_message.Message):
    __slots__ = ["agents", "services", "topics"]
    AGENTS_FIELD_NUMBER: _ClassVar[int]
    SERVICES_FIELD_NUMBER: _ClassVar[int]
    TOPICS_FIELD_NUMBER: _ClassVar[int]
    agents: _containers.RepeatedScalarFieldContainer[str]
    services: _containers.RepeatedCompositeFieldContainer[Service]
    topics: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, agents: _Optional[_Iterable[str]] = ..., topics: _Optional[_Iterable[str]] = ..., services: _Optional[_Iterable[_Union[Service, _Mapping]]] = ...) -> None: ...

class Message(_message.Message):
    __slots__ = ["act", "bid", "channel", "commission", "conversation", "data", "how", "id", "invitation", "json", "lesson", "places", "question", "reply", "reply_by", "sender", "sightings", "skills", "text", "to", "topic", "verdict", "warning", "where"]
    ACT_FIELD_NUMBER: _ClassVar[int]
    BID_FIELD_NUMBER: _ClassVar[int]
    CHANNEL_FIELD_NUMBER: _ClassVar[int]
    COMMISSION_FIELD_NUMBER: _ClassVar[int]
    CONVERSATION_FIELD_NUMBER: _ClassVar[int]
    DATA_FIELD_NUMBER: _ClassVar[int]
    HOW_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    INVITATION_FIELD_NUMBER: _ClassVar[int]
    JSON_FIELD_NUMBER: _ClassVar[int]
    LESSON_FIELD_NUMBER: _ClassVar[int]
    PLACES_FIELD_NUMBER: _ClassVar[int]
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    REPLY_BY_FIELD_NUMBER: _ClassVar[int]
    REPLY_FIELD_NUMBER: _ClassVar[int]
    SENDER_FIELD_NUMBER: _ClassVar[int]
    SIGHTINGS_FIELD_NUMBER: _ClassVar[int]
    SKILLS_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    TOPIC_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    WARNING_FIELD_NUMBER: _ClassVar[int]
    WHERE_FIELD_NUMBER: _ClassVar[int]
    act: Act
    bid: Bid
    channel: Channel
    commission: Commission
    conversation: str
    data: bytes
    how: _goals_pb2.How
    id: int
    invitation: _lesson_pb2.Invitation
    json: str
    lesson: _lesson_pb2.Lesson
    places: Places
    question: _lesson_pb2.Question
    reply: _lesson_pb2.Reply
    reply_by: int
    sender: str
    sightings: Sightings
    skills: _goals_pb2.Skills
    text: str
    to: str
    topic: str
    verdict: _lesson_pb2.Verdict
    warning: _senses_pb2.Affordance
    where: Where
    def __init__(self, sender: _Optional[str] = ..., id: _Optional[int] = ..., channel: _Optional[_Union[Channel, str]] = ..., to: _Optional[str] = ..., topic: _Optional[str] = ..., act: _Optional[_Union[Act, str]] = ..., conversation: _Optional[str] = ..., reply_by: _Optional[int] = ..., text: _Optional[str] = ..., data: _Optional[bytes] = ..., places: _Optional[_Union[Places, _Mapping]] = ..., invitation: _Optional[_Union[_lesson_pb2.Invitation, _Mapping]] = ..., lesson: _Optional[_Union[_lesson_pb2.Lesson, _Mapping]] = ..., question: _Optional[_Union[_lesson_pb2.Question, _Mapping]] = ..., reply: _Optional[_Union[_lesson_pb2.Reply, _Mapping]] = ..., verdict: _Optional[_Union[_lesson_pb2.Verdict, _Mapping]] = ..., warning: _Optional[_Union[_senses_pb2.Affordance, _Mapping]] = ..., where: _Optional[_Union[Where, _Mapping]] = ..., sightings: _Optional[_Union[Sightings, _Mapping]] = ..., how: _Optional[_Union[_goals_pb2.How, _Mapping]] = ..., skills: _Optional[_Union[_goals_pb2.Skills, _Mapping]] = ..., commission: _Optional[_Union[Commission, _Mapping]] = ..., bid: _Optional[_Union[Bid, _Mapping]] = ..., json: _Optional[str] = ...) -> None: ...

class Places(_message.Message):
    __slots__ = ["places"]
    PLACES_FIELD_NUMBER: _ClassVar[int]
    places: _containers.RepeatedCompositeFieldContainer[_scene_pb2.Place]
    def __init__(self, places: _Optional[_Iterable[_Union[_scene_pb2.Place, _Mapping]]] = ...) -> None: ...

class Service(_message.Message):
    __slots__ = ["agents", "name"]
    AGENTS_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    agents: _containers.RepeatedScalarFieldContainer[str]
    name: str
    def __init__(self, name: _Optional[str] = ..., agents: _Optional[_Iterable[str]] = ...) -> None: ...

class Sightings(_message.Message):
    __slots__ = ["sightings"]
    SIGHTINGS_FIELD_NUMBER: _ClassVar[int]
    sightings: _containers.RepeatedCompositeFieldContainer[_scene_pb2.Sighting]
    def __init__(self, sightings: _Optional[_Iterable[_Union[_scene_pb2.Sighting, _Mapping]]] = ...) -> None: ...

class Where(_message.Message):
    __slots__ = ["thing", "type"]
    THING_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    thing: str
    type: str
    def __init__(self, type: _Optional[str] = ..., thing: _Optional[str] = ...) -> None: ...

class Act(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class Channel(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class BounceCause(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
