# Written by generate.py. Do not edit.
# fmt: off
# ruff: noqa
# mypy: ignore-errors
from wits.schema import goals_pb2 as _goals_pb2
from wits.schema import notes_pb2 as _notes_pb2
from wits.schema import scene_pb2 as _scene_pb2
from wits.schema import senses_pb2 as _senses_pb2
from wits.schema import talk_pb2 as _talk_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
PROGRESS_FINISHED: Progress
PROGRESS_UNCHANGED: Progress
PROGRESS_WORKING: Progress
SURVEY_COMPLETE: Survey
SURVEY_GLANCE: Survey
SURVEY_NONE: Survey

class Action(_message.Message):
    __slots__ = ["on_top", "other", "position", "seeking", "target", "ticks", "verb"]
    ON_TOP_FIELD_NUMBER: _ClassVar[int]
    OTHER_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    SEEKING_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    TICKS_FIELD_NUMBER: _ClassVar[int]
    VERB_FIELD_NUMBER: _ClassVar[int]
    on_top: bool
    other: str
    position: _scene_pb2.Point
    seeking: str
    target: str
    ticks: int
    verb: str
    def __init__(self, verb: _Optional[str] = ..., target: _Optional[str] = ..., other: _Optional[str] = ..., on_top: bool = ..., position: _Optional[_Union[_scene_pb2.Point, _Mapping]] = ..., ticks: _Optional[int] = ..., seeking: _Optional[str] = ...) -> None: ...

class Alarm(_message.Message):
    __slots__ = ["name", "tick"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    TICK_FIELD_NUMBER: _ClassVar[int]
    name: str
    tick: int
    def __init__(self, name: _Optional[str] = ..., tick: _Optional[int] = ...) -> None: ...

class Company(_message.Message):
    __slots__ = ["figures"]
    FIGURES_FIELD_NUMBER: _ClassVar[int]
    figures: _containers.RepeatedCompositeFieldContainer[_scene_pb2.Figure]
    def __init__(self, figures: _Optional[_Iterable[_Union[_scene_pb2.Figure, _Mapping]]] = ...) -> None: ...

class Decision(_message.Message):
    __slots__ = ["action", "alarms", "ask_directory", "calls", "look_up", "messages", "notes", "progress", "subscribe", "unsubscribe", "wake_at"]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    ALARMS_FIELD_NUMBER: _ClassVar[int]
    ASK_DIRECTORY_FIELD_NUMBER: _ClassVar[int]
    CALLS_FIELD_NUMBER: _ClassVar[int]
    LOOK_UP_FIELD_NUMBER: _ClassVar[int]
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    PROGRESS_FIELD_NUMBER: _ClassVar[int]
    SUBSCRIBE_FIELD_NUMBER: _ClassVar[int]
    UNSUBSCRIBE_FIELD_NUMBER: _ClassVar[int]
    WAKE_AT_FIELD_NUMBER: _ClassVar[int]
    action: Action
    alarms: _containers.RepeatedCompositeFieldContainer[Alarm]
    ask_directory: bool
    calls: int
    look_up: _containers.RepeatedScalarFieldContainer[str]
    messages: _containers.RepeatedCompositeFieldContainer[_talk_pb2.Message]
    notes: _containers.RepeatedCompositeFieldContainer[_notes_pb2.Note]
    progress: Progress
    subscribe: _containers.RepeatedScalarFieldContainer[str]
    unsubscribe: _containers.RepeatedScalarFieldContainer[str]
    wake_at: int
    def __init__(self, action: _Optional[_Union[Action, _Mapping]] = ..., messages: _Optional[_Iterable[_Union[_talk_pb2.Message, _Mapping]]] = ..., notes: _Optional[_Iterable[_Union[_notes_pb2.Note, _Mapping]]] = ..., wake_at: _Optional[int] = ..., progress: _Optional[_Union[Progress, str]] = ..., subscribe: _Optional[_Iterable[str]] = ..., unsubscribe: _Optional[_Iterable[str]] = ..., ask_directory: bool = ..., alarms: _Optional[_Iterable[_Union[Alarm, _Mapping]]] = ..., look_up: _Optional[_Iterable[str]] = ..., calls: _Optional[int] = ...) -> None: ...

class Moment(_message.Message):
    __slots__ = ["percept", "tick"]
    PERCEPT_FIELD_NUMBER: _ClassVar[int]
    TICK_FIELD_NUMBER: _ClassVar[int]
    percept: bytes
    tick: int
    def __init__(self, tick: _Optional[int] = ..., percept: _Optional[bytes] = ...) -> None: ...

class Outcome(_message.Message):
    __slots__ = ["key", "key_is_type", "obstacle", "reason", "succeeded", "target", "verb"]
    KEY_FIELD_NUMBER: _ClassVar[int]
    KEY_IS_TYPE_FIELD_NUMBER: _ClassVar[int]
    OBSTACLE_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    SUCCEEDED_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    VERB_FIELD_NUMBER: _ClassVar[int]
    key: str
    key_is_type: bool
    obstacle: str
    reason: str
    succeeded: bool
    target: str
    verb: str
    def __init__(self, verb: _Optional[str] = ..., target: _Optional[str] = ..., succeeded: bool = ..., reason: _Optional[str] = ..., obstacle: _Optional[str] = ..., key: _Optional[str] = ..., key_is_type: bool = ...) -> None: ...

class Percept(_message.Message):
    __slots__ = ["alarms", "beyond", "bounces", "company", "deeds", "directory", "entered", "gone", "here", "joined", "meanwhile", "messages", "outcome", "own", "pointings", "position", "rewards", "sensing", "survey", "things", "ties"]
    ALARMS_FIELD_NUMBER: _ClassVar[int]
    BEYOND_FIELD_NUMBER: _ClassVar[int]
    BOUNCES_FIELD_NUMBER: _ClassVar[int]
    COMPANY_FIELD_NUMBER: _ClassVar[int]
    DEEDS_FIELD_NUMBER: _ClassVar[int]
    DIRECTORY_FIELD_NUMBER: _ClassVar[int]
    ENTERED_FIELD_NUMBER: _ClassVar[int]
    GONE_FIELD_NUMBER: _ClassVar[int]
    HERE_FIELD_NUMBER: _ClassVar[int]
    JOINED_FIELD_NUMBER: _ClassVar[int]
    MEANWHILE_FIELD_NUMBER: _ClassVar[int]
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    OWN_FIELD_NUMBER: _ClassVar[int]
    POINTINGS_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    REWARDS_FIELD_NUMBER: _ClassVar[int]
    SENSING_FIELD_NUMBER: _ClassVar[int]
    SURVEY_FIELD_NUMBER: _ClassVar[int]
    THINGS_FIELD_NUMBER: _ClassVar[int]
    TIES_FIELD_NUMBER: _ClassVar[int]
    alarms: _containers.RepeatedScalarFieldContainer[str]
    beyond: Views
    bounces: _containers.RepeatedCompositeFieldContainer[_talk_pb2.Bounce]
    company: Company
    deeds: _containers.RepeatedCompositeFieldContainer[_goals_pb2.Deed]
    directory: _talk_pb2.Directory
    entered: _scene_pb2.Place
    gone: _containers.RepeatedScalarFieldContainer[str]
    here: _scene_pb2.Thing
    joined: bool
    meanwhile: _containers.RepeatedCompositeFieldContainer[Moment]
    messages: _containers.RepeatedCompositeFieldContainer[_talk_pb2.Message]
    outcome: Outcome
    own: _scene_pb2.Thing
    pointings: _containers.RepeatedCompositeFieldContainer[Pointing]
    position: _scene_pb2.Point
    rewards: _containers.RepeatedScalarFieldContainer[int]
    sensing: _senses_pb2.Sensing
    survey: Survey
    things: _containers.RepeatedCompositeFieldContainer[_scene_pb2.Thing]
    ties: Ties
    def __init__(self, position: _Optional[_Union[_scene_pb2.Point, _Mapping]] = ..., entered: _Optional[_Union[_scene_pb2.Place, _Mapping]] = ..., outcome: _Optional[_Union[Outcome, _Mapping]] = ..., survey: _Optional[_Union[Survey, str]] = ..., things: _Optional[_Iterable[_Union[_scene_pb2.Thing, _Mapping]]] = ..., gone: _Optional[_Iterable[str]] = ..., company: _Optional[_Union[Company, _Mapping]] = ..., pointings: _Optional[_Iterable[_Union[Pointing, _Mapping]]] = ..., messages: _Optional[_Iterable[_Union[_talk_pb2.Message, _Mapping]]] = ..., bounces: _Optional[_Iterable[_Union[_talk_pb2.Bounce, _Mapping]]] = ..., directory: _Optional[_Union[_talk_pb2.Directory, _Mapping]] = ..., joined: bool = ..., sensing: _Optional[_Union[_senses_pb2.Sensing, _Mapping]] = ..., own: _Optional[_Union[_scene_pb2.Thing, _Mapping]] = ..., here: _Optional[_Union[_scene_pb2.Thing, _Mapping]] = ..., ties: _Optional[_Union[Ties, _Mapping]] = ..., beyond: _Optional[_Union[Views, _Mapping]] = ..., deeds: _Optional[_Iterable[_Union[_goals_pb2.Deed, _Mapping]]] = ..., alarms: _Optional[_Iterable[str]] = ..., rewards: _Optional[_Iterable[int]] = ..., meanwhile: _Optional[_Iterable[_Union[Moment, _Mapping]]] = ...) -> None: ...

class Pointing(_message.Message):
    __slots__ = ["agent", "target"]
    AGENT_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    agent: str
    target: str
    def __init__(self, agent: _Optional[str] = ..., target: _Optional[str] = ...) -> None: ...

class Ties(_message.Message):
    __slots__ = ["ties"]
    TIES_FIELD_NUMBER: _ClassVar[int]
    ties: _containers.RepeatedCompositeFieldContainer[_scene_pb2.Tie]
    def __init__(self, ties: _Optional[_Iterable[_Union[_scene_pb2.Tie, _Mapping]]] = ...) -> None: ...

class Views(_message.Message):
    __slots__ = ["headcounts", "views"]
    HEADCOUNTS_FIELD_NUMBER: _ClassVar[int]
    VIEWS_FIELD_NUMBER: _ClassVar[int]
    headcounts: _containers.RepeatedCompositeFieldContainer[_scene_pb2.Headcount]
    views: _containers.RepeatedCompositeFieldContainer[_scene_pb2.View]
    def __init__(self, views: _Optional[_Iterable[_Union[_scene_pb2.View, _Mapping]]] = ..., headcounts: _Optional[_Iterable[_Union[_scene_pb2.Headcount, _Mapping]]] = ...) -> None: ...

class Survey(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class Progress(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
