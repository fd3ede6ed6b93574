# Written by generate.py. Do not edit.
# fmt: off
# ruff: noqa
# mypy: ignore-errors
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
LID_CLOSED: Lid
LID_NONE: Lid
LID_OPEN: Lid

class Area(_message.Message):
    __slots__ = ["corner", "depth", "width"]
    CORNER_FIELD_NUMBER: _ClassVar[int]
    DEPTH_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    corner: Point
    depth: int
    width: int
    def __init__(self, corner: _Optional[_Union[Point, _Mapping]] = ..., width: _Optional[int] = ..., depth: _Optional[int] = ...) -> None: ...

class Attribute(_message.Message):
    __slots__ = ["name", "value"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    name: str
    value: Constant
    def __init__(self, name: _Optional[str] = ..., value: _Optional[_Union[Constant, _Mapping]] = ...) -> None: ...

class Clock(_message.Message):
    __slots__ = ["starts_ms", "tick_ms"]
    STARTS_MS_FIELD_NUMBER: _ClassVar[int]
    TICK_MS_FIELD_NUMBER: _ClassVar[int]
    starts_ms: int
    tick_ms: int
    def __init__(self, tick_ms: _Optional[int] = ..., starts_ms: _Optional[int] = ...) -> None: ...

class Constant(_message.Message):
    __slots__ = ["decimal", "integer", "text"]
    DECIMAL_FIELD_NUMBER: _ClassVar[int]
    INTEGER_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    decimal: float
    integer: int
    text: str
    def __init__(self, text: _Optional[str] = ..., integer: _Optional[int] = ..., decimal: _Optional[float] = ...) -> None: ...

class Door(_message.Message):
    __slots__ = ["at", "exit", "name", "to"]
    AT_FIELD_NUMBER: _ClassVar[int]
    EXIT_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    at: Point
    exit: Point
    name: str
    to: str
    def __init__(self, to: _Optional[str] = ..., at: _Optional[_Union[Point, _Mapping]] = ..., exit: _Optional[_Union[Point, _Mapping]] = ..., name: _Optional[str] = ...) -> None: ...

class Figure(_message.Message):
    __slots__ = ["attributes", "color", "in_earshot", "name", "position", "type"]
    ATTRIBUTES_FIELD_NUMBER: _ClassVar[int]
    COLOR_FIELD_NUMBER: _ClassVar[int]
    IN_EARSHOT_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    attributes: _containers.RepeatedCompositeFieldContainer[Attribute]
    color: str
    in_earshot: bool
    name: str
    position: Point
    type: str
    def __init__(self, name: _Optional[str] = ..., position: _Optional[_Union[Point, _Mapping]] = ..., in_earshot: bool = ..., type: _Optional[str] = ..., color: _Optional[str] = ..., attributes: _Optional[_Iterable[_Union[Attribute, _Mapping]]] = ...) -> None: ...

class Headcount(_message.Message):
    __slots__ = ["color", "count", "type"]
    COLOR_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    color: str
    count: int
    type: str
    def __init__(self, type: _Optional[str] = ..., color: _Optional[str] = ..., count: _Optional[int] = ...) -> None: ...

class Place(_message.Message):
    __slots__ = ["area", "doors", "guessed", "name", "type"]
    AREA_FIELD_NUMBER: _ClassVar[int]
    DOORS_FIELD_NUMBER: _ClassVar[int]
    GUESSED_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    area: Area
    doors: _containers.RepeatedCompositeFieldContainer[Door]
    guessed: bool
    name: str
    type: str
    def __init__(self, name: _Optional[str] = ..., type: _Optional[str] = ..., area: _Optional[_Union[Area, _Mapping]] = ..., doors: _Optional[_Iterable[_Union[Door, _Mapping]]] = ..., guessed: bool = ...) -> None: ...

class Point(_message.Message):
    __slots__ = ["x", "y", "z"]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    Z_FIELD_NUMBER: _ClassVar[int]
    x: int
    y: int
    z: int
    def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ..., z: _Optional[int] = ...) -> None: ...

class Reading(_message.Message):
    __slots__ = ["name", "value"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    name: str
    value: float
    def __init__(self, name: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...

class Sighting(_message.Message):
    __slots__ = ["hops", "place", "thing", "tick", "type", "witness"]
    HOPS_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    THING_FIELD_NUMBER: _ClassVar[int]
    TICK_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    WITNESS_FIELD_NUMBER: _ClassVar[int]
    hops: int
    place: Place
    thing: str
    tick: int
    type: str
    witness: str
    def __init__(self, thing: _Optional[str] = ..., type: _Optional[str] = ..., place: _Optional[_Union[Place, _Mapping]] = ..., witness: _Optional[str] = ..., tick: _Optional[int] = ..., hops: _Optional[int] = ...) -> None: ...

class Stage(_message.Message):
    __slots__ = ["agents", "places", "scenario", "seed", "settings", "signs", "things"]
    AGENTS_FIELD_NUMBER: _ClassVar[int]
    PLACES_FIELD_NUMBER: _ClassVar[int]
    SCENARIO_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    SIGNS_FIELD_NUMBER: _ClassVar[int]
    THINGS_FIELD_NUMBER: _ClassVar[int]
    agents: _containers.RepeatedScalarFieldContainer[str]
    places: _containers.RepeatedCompositeFieldContainer[Place]
    scenario: str
    seed: int
    settings: str
    signs: _containers.RepeatedScalarFieldContainer[str]
    things: _containers.RepeatedCompositeFieldContainer[Thing]
    def __init__(self, seed: _Optional[int] = ..., agents: _Optional[_Iterable[str]] = ..., places: _Optional[_Iterable[_Union[Place, _Mapping]]] = ..., signs: _Optional[_Iterable[str]] = ..., things: _Optional[_Iterable[_Union[Thing, _Mapping]]] = ..., settings: _Optional[str] = ..., scenario: _Optional[str] = ...) -> None: ...

class Thing(_message.Message):
    __slots__ = ["attributes", "beyond", "color", "color_unseen", "fixed", "held_by", "inside", "inspected", "lid", "name", "on", "place", "position", "size", "type", "type_unseen", "whereabouts_unseen"]
    ATTRIBUTES_FIELD_NUMBER: _ClassVar[int]
    BEYOND_FIELD_NUMBER: _ClassVar[int]
    COLOR_FIELD_NUMBER: _ClassVar[int]
    COLOR_UNSEEN_FIELD_NUMBER: _ClassVar[int]
    FIXED_FIELD_NUMBER: _ClassVar[int]
    HELD_BY_FIELD_NUMBER: _ClassVar[int]
    INSIDE_FIELD_NUMBER: _ClassVar[int]
    INSPECTED_FIELD_NUMBER: _ClassVar[int]
    LID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    ON_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    TYPE_UNSEEN_FIELD_NUMBER: _ClassVar[int]
    WHEREABOUTS_UNSEEN_FIELD_NUMBER: _ClassVar[int]
    attributes: _containers.RepeatedCompositeFieldContainer[Attribute]
    beyond: str
    color: str
    color_unseen: bool
    fixed: bool
    held_by: str
    inside: _containers.RepeatedScalarFieldContainer[str]
    inspected: bool
    lid: Lid
    name: str
    on: str
    place: str
    position: Point
    size: int
    type: str
    type_unseen: bool
    whereabouts_unseen: bool
    def __init__(self, name: _Optional[str] = ..., type: _Optional[str] = ..., size: _Optional[int] = ..., color: _Optional[str] = ..., position: _Optional[_Union[Point, _Mapping]] = ..., place: _Optional[str] = ..., inside: _Optional[_Iterable[str]] = ..., on: _Optional[str] = ..., held_by: _Optional[str] = ..., lid: _Optional[_Union[Lid, str]] = ..., fixed: bool = ..., inspected: bool = ..., attributes: _Optional[_Iterable[_Union[Attribute, _Mapping]]] = ..., type_unseen: bool = ..., color_unseen: bool = ..., whereabouts_unseen: bool = ..., beyond: _Optional[str] = ...) -> None: ...

class Tie(_message.Message):
    __slots__ = ["agent", "by", "to"]
    AGENT_FIELD_NUMBER: _ClassVar[int]
    BY_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    agent: str
    by: str
    to: str
    def __init__(self, by: _Optional[str] = ..., to: _Optional[str] = ..., agent: _Optional[str] = ...) -> None: ...

class View(_message.Message):
    __slots__ = ["doors", "figures", "place", "things", "type"]
    DOORS_FIELD_NUMBER: _ClassVar[int]
    FIGURES_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    THINGS_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    doors: int
    figures: _containers.RepeatedCompositeFieldContainer[Figure]
    place: str
    things: _containers.RepeatedCompositeFieldContainer[Thing]
    type: str
    def __init__(self, place: _Optional[str] = ..., type: _Optional[str] = ..., doors: _Optional[int] = ..., figures: _Optional[_Iterable[_Union[Figure, _Mapping]]] = ..., things: _Optional[_Iterable[_Union[Thing, _Mapping]]] = ...) -> None: ...

class Lid(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
