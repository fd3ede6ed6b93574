# Written by generate.py. Do not edit.
# fmt: off
# ruff: noqa
# mypy: ignore-errors
from wits.schema import scene_pb2 as _scene_pb2
from wits.schema import senses_pb2 as _senses_pb2
from wits.schema import talk_pb2 as _talk_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Cause(_message.Message):
    __slots__ = ["action", "actor", "by_engine", "changes", "grounds", "law", "match"]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    ACTOR_FIELD_NUMBER: _ClassVar[int]
    BY_ENGINE_FIELD_NUMBER: _ClassVar[int]
    CHANGES_FIELD_NUMBER: _ClassVar[int]
    GROUNDS_FIELD_NUMBER: _ClassVar[int]
    LAW_FIELD_NUMBER: _ClassVar[int]
    MATCH_FIELD_NUMBER: _ClassVar[int]
    action: str
    actor: str
    by_engine: bool
    changes: _containers.RepeatedCompositeFieldContainer[_scene_pb2.Attribute]
    grounds: str
    law: str
    match: str
    def __init__(self, law: _Optional[str] = ..., action: _Optional[str] = ..., actor: _Optional[str] = ..., match: _Optional[str] = ..., grounds: _Optional[str] = ..., changes: _Optional[_Iterable[_Union[_scene_pb2.Attribute, _Mapping]]] = ..., by_engine: bool = ...) -> None: ...

class Event(_message.Message):
    __slots__ = ["agent", "bounce", "cause", "kind", "message", "object", "other", "place", "position", "reason", "recipients", "report", "sensing", "state", "type", "verb", "walked"]
    AGENT_FIELD_NUMBER: _ClassVar[int]
    BOUNCE_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    OBJECT_FIELD_NUMBER: _ClassVar[int]
    OTHER_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    RECIPIENTS_FIELD_NUMBER: _ClassVar[int]
    REPORT_FIELD_NUMBER: _ClassVar[int]
    SENSING_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    VERB_FIELD_NUMBER: _ClassVar[int]
    WALKED_FIELD_NUMBER: _ClassVar[int]
    agent: str
    bounce: _talk_pb2.Bounce
    cause: Cause
    kind: str
    message: _talk_pb2.Message
    object: str
    other: str
    place: str
    position: _scene_pb2.Point
    reason: str
    recipients: _containers.RepeatedScalarFieldContainer[str]
    report: _scene_pb2.Reading
    sensing: _senses_pb2.Sensing
    state: str
    type: str
    verb: str
    walked: int
    def __init__(self, kind: _Optional[str] = ..., agent: _Optional[str] = ..., place: _Optional[str] = ..., object: _Optional[str] = ..., type: _Optional[str] = ..., other: _Optional[str] = ..., verb: _Optional[str] = ..., reason: _Optional[str] = ..., position: _Optional[_Union[_scene_pb2.Point, _Mapping]] = ..., walked: _Optional[int] = ..., message: _Optional[_Union[_talk_pb2.Message, _Mapping]] = ..., recipients: _Optional[_Iterable[str]] = ..., bounce: _Optional[_Union[_talk_pb2.Bounce, _Mapping]] = ..., sensing: _Optional[_Union[_senses_pb2.Sensing, _Mapping]] = ..., state: _Optional[str] = ..., cause: _Optional[_Union[Cause, _Mapping]] = ..., report: _Optional[_Union[_scene_pb2.Reading, _Mapping]] = ...) -> None: ...
