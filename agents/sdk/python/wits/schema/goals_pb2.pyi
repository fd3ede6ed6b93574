# Written by generate.py. Do not edit.
# fmt: off
# ruff: noqa
# mypy: ignore-errors
from wits.schema import scene_pb2 as _scene_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Deed(_message.Message):
    __slots__ = ["after", "agent", "before", "other", "succeeded", "target", "ticks", "verb"]
    AFTER_FIELD_NUMBER: _ClassVar[int]
    AGENT_FIELD_NUMBER: _ClassVar[int]
    BEFORE_FIELD_NUMBER: _ClassVar[int]
    OTHER_FIELD_NUMBER: _ClassVar[int]
    SUCCEEDED_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    TICKS_FIELD_NUMBER: _ClassVar[int]
    VERB_FIELD_NUMBER: _ClassVar[int]
    after: _containers.RepeatedCompositeFieldContainer[_scene_pb2.Thing]
    agent: str
    before: _containers.RepeatedCompositeFieldContainer[_scene_pb2.Thing]
    other: str
    succeeded: bool
    target: str
    ticks: int
    verb: str
    def __init__(self, agent: _Optional[str] = ..., verb: _Optional[str] = ..., target: _Optional[str] = ..., other: _Optional[str] = ..., ticks: _Optional[int] = ..., succeeded: bool = ..., before: _Optional[_Iterable[_Union[_scene_pb2.Thing, _Mapping]]] = ..., after: _Optional[_Iterable[_Union[_scene_pb2.Thing, _Mapping]]] = ...) -> None: ...

class How(_message.Message):
    __slots__ = ["goal", "known", "lack", "rules"]
    GOAL_FIELD_NUMBER: _ClassVar[int]
    KNOWN_FIELD_NUMBER: _ClassVar[int]
    LACK_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    goal: str
    known: _containers.RepeatedScalarFieldContainer[str]
    lack: str
    rules: str
    def __init__(self, goal: _Optional[str] = ..., rules: _Optional[str] = ..., lack: _Optional[str] = ..., known: _Optional[_Iterable[str]] = ...) -> None: ...

class Skill(_message.Message):
    __slots__ = ["failures", "rules", "successes", "then", "ticks", "verb", "when"]
    FAILURES_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    SUCCESSES_FIELD_NUMBER: _ClassVar[int]
    THEN_FIELD_NUMBER: _ClassVar[int]
    TICKS_FIELD_NUMBER: _ClassVar[int]
    VERB_FIELD_NUMBER: _ClassVar[int]
    WHEN_FIELD_NUMBER: _ClassVar[int]
    failures: _containers.RepeatedScalarFieldContainer[int]
    rules: str
    successes: int
    then: str
    ticks: int
    verb: str
    when: str
    def __init__(self, verb: _Optional[str] = ..., ticks: _Optional[int] = ..., when: _Optional[str] = ..., then: _Optional[str] = ..., rules: _Optional[str] = ..., successes: _Optional[int] = ..., failures: _Optional[_Iterable[int]] = ...) -> None: ...

class Skills(_message.Message):
    __slots__ = ["skills"]
    SKILLS_FIELD_NUMBER: _ClassVar[int]
    skills: _containers.RepeatedCompositeFieldContainer[Skill]
    def __init__(self, skills: _Optional[_Iterable[_Union[Skill, _Mapping]]] = ...) -> None: ...
