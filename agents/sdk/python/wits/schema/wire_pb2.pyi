# Written by generate.py. Do not edit.
# fmt: off
# ruff: noqa
# mypy: ignore-errors
from wits.schema import events_pb2 as _events_pb2
from wits.schema import scene_pb2 as _scene_pb2
from wits.schema import seat_pb2 as _seat_pb2
from wits.schema import turn_pb2 as _turn_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
PROTOCOL_UNSPECIFIED: Protocol
PROTOCOL_VERSION: Protocol
REFUSAL_CAUSE_BAD_TOKEN: RefusalCause
REFUSAL_CAUSE_EARLY: RefusalCause
REFUSAL_CAUSE_LATE: RefusalCause
REFUSAL_CAUSE_MALFORMED: RefusalCause
REFUSAL_CAUSE_NOT_YOUR_SEAT: RefusalCause
REFUSAL_CAUSE_OVERSIZED: RefusalCause
REFUSAL_CAUSE_REPEATED: RefusalCause
REFUSAL_CAUSE_SEAT_TAKEN: RefusalCause
REFUSAL_CAUSE_UNSPECIFIED: RefusalCause
REFUSAL_CAUSE_WRONG_VERSION: RefusalCause

class Answer(_message.Message):
    __slots__ = ["decisions", "tick"]
    DECISIONS_FIELD_NUMBER: _ClassVar[int]
    TICK_FIELD_NUMBER: _ClassVar[int]
    decisions: Packed
    tick: int
    def __init__(self, tick: _Optional[int] = ..., decisions: _Optional[_Union[Packed, _Mapping]] = ...) -> None: ...

class Batch(_message.Message):
    __slots__ = ["born", "busy", "changes", "ends", "events", "fault", "joined", "last_outcomes", "left", "more", "percepts", "percepts_hash", "removed", "tick"]
    BORN_FIELD_NUMBER: _ClassVar[int]
    BUSY_FIELD_NUMBER: _ClassVar[int]
    CHANGES_FIELD_NUMBER: _ClassVar[int]
    ENDS_FIELD_NUMBER: _ClassVar[int]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    FAULT_FIELD_NUMBER: _ClassVar[int]
    JOINED_FIELD_NUMBER: _ClassVar[int]
    LAST_OUTCOMES_FIELD_NUMBER: _ClassVar[int]
    LEFT_FIELD_NUMBER: _ClassVar[int]
    MORE_FIELD_NUMBER: _ClassVar[int]
    PERCEPTS_FIELD_NUMBER: _ClassVar[int]
    PERCEPTS_HASH_FIELD_NUMBER: _ClassVar[int]
    REMOVED_FIELD_NUMBER: _ClassVar[int]
    TICK_FIELD_NUMBER: _ClassVar[int]
    born: _containers.RepeatedCompositeFieldContainer[Birth]
    busy: bool
    changes: bytes
    ends: bool
    events: _containers.RepeatedCompositeFieldContainer[_events_pb2.Event]
    fault: str
    joined: _containers.RepeatedScalarFieldContainer[int]
    last_outcomes: _containers.RepeatedCompositeFieldContainer[_turn_pb2.Outcome]
    left: _containers.RepeatedScalarFieldContainer[int]
    more: bool
    percepts: Packed
    percepts_hash: bytes
    removed: _containers.RepeatedScalarFieldContainer[int]
    tick: int
    def __init__(self, tick: _Optional[int] = ..., more: bool = ..., events: _Optional[_Iterable[_Union[_events_pb2.Event, _Mapping]]] = ..., percepts: _Optional[_Union[Packed, _Mapping]] = ..., changes: _Optional[bytes] = ..., joined: _Optional[_Iterable[int]] = ..., left: _Optional[_Iterable[int]] = ..., busy: bool = ..., born: _Optional[_Iterable[_Union[Birth, _Mapping]]] = ..., removed: _Optional[_Iterable[int]] = ..., ends: bool = ..., fault: _Optional[str] = ..., last_outcomes: _Optional[_Iterable[_Union[_turn_pb2.Outcome, _Mapping]]] = ..., percepts_hash: _Optional[bytes] = ...) -> None: ...

class Birth(_message.Message):
    __slots__ = ["agent", "entry", "law", "name"]
    AGENT_FIELD_NUMBER: _ClassVar[int]
    ENTRY_FIELD_NUMBER: _ClassVar[int]
    LAW_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    agent: int
    entry: str
    law: str
    name: str
    def __init__(self, agent: _Optional[int] = ..., name: _Optional[str] = ..., entry: _Optional[str] = ..., law: _Optional[str] = ...) -> None: ...

class Cast(_message.Message):
    __slots__ = ["last_outcomes", "profiles", "removed", "seats"]
    LAST_OUTCOMES_FIELD_NUMBER: _ClassVar[int]
    PROFILES_FIELD_NUMBER: _ClassVar[int]
    REMOVED_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    last_outcomes: _containers.RepeatedCompositeFieldContainer[_turn_pb2.Outcome]
    profiles: _containers.RepeatedCompositeFieldContainer[_seat_pb2.Profile]
    removed: _containers.RepeatedScalarFieldContainer[int]
    seats: _containers.RepeatedCompositeFieldContainer[_seat_pb2.Seat]
    def __init__(self, removed: _Optional[_Iterable[int]] = ..., seats: _Optional[_Iterable[_Union[_seat_pb2.Seat, _Mapping]]] = ..., profiles: _Optional[_Iterable[_Union[_seat_pb2.Profile, _Mapping]]] = ..., last_outcomes: _Optional[_Iterable[_Union[_turn_pb2.Outcome, _Mapping]]] = ...) -> None: ...

class End(_message.Message):
    __slots__ = ["reason"]
    REASON_FIELD_NUMBER: _ClassVar[int]
    reason: str
    def __init__(self, reason: _Optional[str] = ...) -> None: ...

class EngineReport(_message.Message):
    __slots__ = ["motions", "occlusions"]
    MOTIONS_FIELD_NUMBER: _ClassVar[int]
    OCCLUSIONS_FIELD_NUMBER: _ClassVar[int]
    motions: _containers.RepeatedCompositeFieldContainer[Motion]
    occlusions: _containers.RepeatedCompositeFieldContainer[Occlusion]
    def __init__(self, motions: _Optional[_Iterable[_Union[Motion, _Mapping]]] = ..., occlusions: _Optional[_Iterable[_Union[Occlusion, _Mapping]]] = ...) -> None: ...

class Finish(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class FromBroker(_message.Message):
    __slots__ = ["cast", "end", "finish", "moves", "past", "refusal", "restore", "snapshot_request", "turn", "welcome"]
    CAST_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    FINISH_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    PAST_FIELD_NUMBER: _ClassVar[int]
    REFUSAL_FIELD_NUMBER: _ClassVar[int]
    RESTORE_FIELD_NUMBER: _ClassVar[int]
    SNAPSHOT_REQUEST_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    WELCOME_FIELD_NUMBER: _ClassVar[int]
    cast: Cast
    end: End
    finish: Finish
    moves: Moves
    past: Past
    refusal: Refusal
    restore: Snapshot
    snapshot_request: SnapshotRequest
    turn: Turn
    welcome: Welcome
    def __init__(self, welcome: _Optional[_Union[Welcome, _Mapping]] = ..., turn: _Optional[_Union[Turn, _Mapping]] = ..., moves: _Optional[_Union[Moves, _Mapping]] = ..., finish: _Optional[_Union[Finish, _Mapping]] = ..., refusal: _Optional[_Union[Refusal, _Mapping]] = ..., end: _Optional[_Union[End, _Mapping]] = ..., snapshot_request: _Optional[_Union[SnapshotRequest, _Mapping]] = ..., restore: _Optional[_Union[Snapshot, _Mapping]] = ..., past: _Optional[_Union[Past, _Mapping]] = ..., cast: _Optional[_Union[Cast, _Mapping]] = ...) -> None: ...

class Hello(_message.Message):
    __slots__ = ["agents", "answers_early", "births", "concurrent", "protocol", "recalls", "snapshots", "token"]
    AGENTS_FIELD_NUMBER: _ClassVar[int]
    ANSWERS_EARLY_FIELD_NUMBER: _ClassVar[int]
    BIRTHS_FIELD_NUMBER: _ClassVar[int]
    CONCURRENT_FIELD_NUMBER: _ClassVar[int]
    PROTOCOL_FIELD_NUMBER: _ClassVar[int]
    RECALLS_FIELD_NUMBER: _ClassVar[int]
    SNAPSHOTS_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    agents: _containers.RepeatedScalarFieldContainer[str]
    answers_early: bool
    births: bool
    concurrent: bool
    protocol: int
    recalls: bool
    snapshots: bool
    token: str
    def __init__(self, protocol: _Optional[int] = ..., token: _Optional[str] = ..., agents: _Optional[_Iterable[str]] = ..., snapshots: bool = ..., answers_early: bool = ..., recalls: bool = ..., births: bool = ..., concurrent: bool = ...) -> None: ...

class Motion(_message.Message):
    __slots__ = ["arrived", "blocked", "name", "place", "position"]
    ARRIVED_FIELD_NUMBER: _ClassVar[int]
    BLOCKED_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    arrived: bool
    blocked: bool
    name: str
    place: str
    position: _scene_pb2.Point
    def __init__(self, name: _Optional[str] = ..., position: _Optional[_Union[_scene_pb2.Point, _Mapping]] = ..., place: _Optional[str] = ..., arrived: bool = ..., blocked: bool = ...) -> None: ...

class Moves(_message.Message):
    __slots__ = ["decisions", "engine", "lost", "tick"]
    DECISIONS_FIELD_NUMBER: _ClassVar[int]
    ENGINE_FIELD_NUMBER: _ClassVar[int]
    LOST_FIELD_NUMBER: _ClassVar[int]
    TICK_FIELD_NUMBER: _ClassVar[int]
    decisions: Packed
    engine: EngineReport
    lost: _containers.RepeatedScalarFieldContainer[int]
    tick: int
    def __init__(self, tick: _Optional[int] = ..., decisions: _Optional[_Union[Packed, _Mapping]] = ..., lost: _Optional[_Iterable[int]] = ..., engine: _Optional[_Union[EngineReport, _Mapping]] = ...) -> None: ...

class Occlusion(_message.Message):
    __slots__ = ["hidden", "target", "viewer"]
    HIDDEN_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    VIEWER_FIELD_NUMBER: _ClassVar[int]
    hidden: bool
    target: str
    viewer: str
    def __init__(self, viewer: _Optional[str] = ..., target: _Optional[str] = ..., hidden: bool = ...) -> None: ...

class Packed(_message.Message):
    __slots__ = ["agents", "joined", "lengths"]
    AGENTS_FIELD_NUMBER: _ClassVar[int]
    JOINED_FIELD_NUMBER: _ClassVar[int]
    LENGTHS_FIELD_NUMBER: _ClassVar[int]
    agents: _containers.RepeatedScalarFieldContainer[int]
    joined: bytes
    lengths: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, agents: _Optional[_Iterable[int]] = ..., lengths: _Optional[_Iterable[int]] = ..., joined: _Optional[bytes] = ...) -> None: ...

class Past(_message.Message):
    __slots__ = ["turns"]
    TURNS_FIELD_NUMBER: _ClassVar[int]
    turns: _containers.RepeatedCompositeFieldContainer[PastTurn]
    def __init__(self, turns: _Optional[_Iterable[_Union[PastTurn, _Mapping]]] = ...) -> None: ...

class PastTurn(_message.Message):
    __slots__ = ["decisions", "percepts", "tick"]
    DECISIONS_FIELD_NUMBER: _ClassVar[int]
    PERCEPTS_FIELD_NUMBER: _ClassVar[int]
    TICK_FIELD_NUMBER: _ClassVar[int]
    decisions: Packed
    percepts: Packed
    tick: int
    def __init__(self, tick: _Optional[int] = ..., percepts: _Optional[_Union[Packed, _Mapping]] = ..., decisions: _Optional[_Union[Packed, _Mapping]] = ...) -> None: ...

class Refusal(_message.Message):
    __slots__ = ["cause", "detail"]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    DETAIL_FIELD_NUMBER: _ClassVar[int]
    cause: RefusalCause
    detail: str
    def __init__(self, cause: _Optional[_Union[RefusalCause, str]] = ..., detail: _Optional[str] = ...) -> None: ...

class Snapshot(_message.Message):
    __slots__ = ["more", "states", "tick", "unsupported"]
    MORE_FIELD_NUMBER: _ClassVar[int]
    STATES_FIELD_NUMBER: _ClassVar[int]
    TICK_FIELD_NUMBER: _ClassVar[int]
    UNSUPPORTED_FIELD_NUMBER: _ClassVar[int]
    more: bool
    states: Packed
    tick: int
    unsupported: bool
    def __init__(self, tick: _Optional[int] = ..., unsupported: bool = ..., states: _Optional[_Union[Packed, _Mapping]] = ..., more: bool = ...) -> None: ...

class SnapshotRequest(_message.Message):
    __slots__ = ["tick"]
    TICK_FIELD_NUMBER: _ClassVar[int]
    tick: int
    def __init__(self, tick: _Optional[int] = ...) -> None: ...

class State(_message.Message):
    __slots__ = ["more", "things", "ties"]
    MORE_FIELD_NUMBER: _ClassVar[int]
    THINGS_FIELD_NUMBER: _ClassVar[int]
    TIES_FIELD_NUMBER: _ClassVar[int]
    more: bool
    things: _containers.RepeatedCompositeFieldContainer[_scene_pb2.Thing]
    ties: _containers.RepeatedCompositeFieldContainer[_scene_pb2.Tie]
    def __init__(self, things: _Optional[_Iterable[_Union[_scene_pb2.Thing, _Mapping]]] = ..., more: bool = ..., ties: _Optional[_Iterable[_Union[_scene_pb2.Tie, _Mapping]]] = ...) -> None: ...

class ToBroker(_message.Message):
    __slots__ = ["answer", "batch", "hello", "snapshot", "state"]
    ANSWER_FIELD_NUMBER: _ClassVar[int]
    BATCH_FIELD_NUMBER: _ClassVar[int]
    HELLO_FIELD_NUMBER: _ClassVar[int]
    SNAPSHOT_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    answer: Answer
    batch: Batch
    hello: Hello
    snapshot: Snapshot
    state: State
    def __init__(self, hello: _Optional[_Union[Hello, _Mapping]] = ..., answer: _Optional[_Union[Answer, _Mapping]] = ..., batch: _Optional[_Union[Batch, _Mapping]] = ..., state: _Optional[_Union[State, _Mapping]] = ..., snapshot: _Optional[_Union[Snapshot, _Mapping]] = ...) -> None: ...

class Turn(_message.Message):
    __slots__ = ["percepts", "tick"]
    PERCEPTS_FIELD_NUMBER: _ClassVar[int]
    TICK_FIELD_NUMBER: _ClassVar[int]
    percepts: Packed
    tick: int
    def __init__(self, tick: _Optional[int] = ..., percepts: _Optional[_Union[Packed, _Mapping]] = ...) -> None: ...

class Welcome(_message.Message):
    __slots__ = ["clock", "parameters", "profiles", "restoring", "revisions", "scenario", "seats", "seed", "simulation", "stage", "types"]
    CLOCK_FIELD_NUMBER: _ClassVar[int]
    PARAMETERS_FIELD_NUMBER: _ClassVar[int]
    PROFILES_FIELD_NUMBER: _ClassVar[int]
    RESTORING_FIELD_NUMBER: _ClassVar[int]
    REVISIONS_FIELD_NUMBER: _ClassVar[int]
    SCENARIO_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    SIMULATION_FIELD_NUMBER: _ClassVar[int]
    STAGE_FIELD_NUMBER: _ClassVar[int]
    TYPES_FIELD_NUMBER: _ClassVar[int]
    clock: _scene_pb2.Clock
    parameters: str
    profiles: _containers.RepeatedCompositeFieldContainer[_seat_pb2.Profile]
    restoring: bool
    revisions: _containers.RepeatedCompositeFieldContainer[_seat_pb2.Revision]
    scenario: str
    seats: _containers.RepeatedCompositeFieldContainer[_seat_pb2.Seat]
    seed: int
    simulation: int
    stage: _scene_pb2.Stage
    types: _containers.RepeatedCompositeFieldContainer[_seat_pb2.TypeDefinition]
    def __init__(self, seats: _Optional[_Iterable[_Union[_seat_pb2.Seat, _Mapping]]] = ..., profiles: _Optional[_Iterable[_Union[_seat_pb2.Profile, _Mapping]]] = ..., types: _Optional[_Iterable[_Union[_seat_pb2.TypeDefinition, _Mapping]]] = ..., scenario: _Optional[str] = ..., stage: _Optional[_Union[_scene_pb2.Stage, _Mapping]] = ..., restoring: bool = ..., simulation: _Optional[int] = ..., seed: _Optional[int] = ..., parameters: _Optional[str] = ..., clock: _Optional[_Union[_scene_pb2.Clock, _Mapping]] = ..., revisions: _Optional[_Iterable[_Union[_seat_pb2.Revision, _Mapping]]] = ...) -> None: ...

class Protocol(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class RefusalCause(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
