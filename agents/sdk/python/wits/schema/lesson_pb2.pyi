# Written by generate.py. Do not edit.
# fmt: off
# ruff: noqa
# mypy: ignore-errors
from wits.schema import logic_pb2 as _logic_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
OBSTACLE_BLOCKED: Obstacle
OBSTACLE_GAP: Obstacle
OBSTACLE_MISSING: Obstacle

class FailedGoal(_message.Message):
    __slots__ = ["goal", "obstacle"]
    GOAL_FIELD_NUMBER: _ClassVar[int]
    OBSTACLE_FIELD_NUMBER: _ClassVar[int]
    goal: _logic_pb2.Literal
    obstacle: Obstacle
    def __init__(self, obstacle: _Optional[_Union[Obstacle, str]] = ..., goal: _Optional[_Union[_logic_pb2.Literal, _Mapping]] = ...) -> None: ...

class Invitation(_message.Message):
    __slots__ = ["goal", "origin", "place", "rule"]
    GOAL_FIELD_NUMBER: _ClassVar[int]
    ORIGIN_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    RULE_FIELD_NUMBER: _ClassVar[int]
    goal: _logic_pb2.Literal
    origin: _logic_pb2.Origin
    place: str
    rule: str
    def __init__(self, goal: _Optional[_Union[_logic_pb2.Literal, _Mapping]] = ..., place: _Optional[str] = ..., rule: _Optional[str] = ..., origin: _Optional[_Union[_logic_pb2.Origin, _Mapping]] = ...) -> None: ...

class Lesson(_message.Message):
    __slots__ = ["example", "goal", "origin", "theory", "things"]
    EXAMPLE_FIELD_NUMBER: _ClassVar[int]
    GOAL_FIELD_NUMBER: _ClassVar[int]
    ORIGIN_FIELD_NUMBER: _ClassVar[int]
    THEORY_FIELD_NUMBER: _ClassVar[int]
    THINGS_FIELD_NUMBER: _ClassVar[int]
    example: _containers.RepeatedCompositeFieldContainer[_logic_pb2.Literal]
    goal: _logic_pb2.Literal
    origin: _logic_pb2.Origin
    theory: _logic_pb2.Theory
    things: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, goal: _Optional[_Union[_logic_pb2.Literal, _Mapping]] = ..., things: _Optional[_Iterable[str]] = ..., example: _Optional[_Iterable[_Union[_logic_pb2.Literal, _Mapping]]] = ..., theory: _Optional[_Union[_logic_pb2.Theory, _Mapping]] = ..., origin: _Optional[_Union[_logic_pb2.Origin, _Mapping]] = ...) -> None: ...

class Question(_message.Message):
    __slots__ = ["gaps"]
    GAPS_FIELD_NUMBER: _ClassVar[int]
    gaps: _containers.RepeatedCompositeFieldContainer[FailedGoal]
    def __init__(self, gaps: _Optional[_Iterable[_Union[FailedGoal, _Mapping]]] = ...) -> None: ...

class Reply(_message.Message):
    __slots__ = ["theory"]
    THEORY_FIELD_NUMBER: _ClassVar[int]
    theory: _logic_pb2.Theory
    def __init__(self, theory: _Optional[_Union[_logic_pb2.Theory, _Mapping]] = ...) -> None: ...

class Verdict(_message.Message):
    __slots__ = ["detail", "failed", "reason", "status"]
    DETAIL_FIELD_NUMBER: _ClassVar[int]
    FAILED_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    detail: str
    failed: _containers.RepeatedCompositeFieldContainer[FailedGoal]
    reason: str
    status: int
    def __init__(self, status: _Optional[int] = ..., reason: _Optional[str] = ..., detail: _Optional[str] = ..., failed: _Optional[_Iterable[_Union[FailedGoal, _Mapping]]] = ...) -> None: ...

class Obstacle(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
