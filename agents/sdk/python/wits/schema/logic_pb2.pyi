# Written by generate.py. Do not edit.
# fmt: off
# ruff: noqa
# mypy: ignore-errors
from wits.schema import scene_pb2 as _scene_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
RELATION_AT_LEAST: Relation
RELATION_AT_MOST: Relation
RELATION_DIFFERENT: Relation
RELATION_EQUAL: Relation
RELATION_GREATER: Relation
RELATION_HOLDS: Relation
RELATION_IS: Relation
RELATION_LESS: Relation
RELATION_NOT: Relation

class IsA(_message.Message):
    __slots__ = ["kind_of", "type"]
    KIND_OF_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    kind_of: str
    type: str
    def __init__(self, type: _Optional[str] = ..., kind_of: _Optional[str] = ...) -> None: ...

class Literal(_message.Message):
    __slots__ = ["predicate", "relation", "terms"]
    PREDICATE_FIELD_NUMBER: _ClassVar[int]
    RELATION_FIELD_NUMBER: _ClassVar[int]
    TERMS_FIELD_NUMBER: _ClassVar[int]
    predicate: str
    relation: Relation
    terms: _containers.RepeatedCompositeFieldContainer[Term]
    def __init__(self, relation: _Optional[_Union[Relation, str]] = ..., predicate: _Optional[str] = ..., terms: _Optional[_Iterable[_Union[Term, _Mapping]]] = ...) -> None: ...

class Origin(_message.Message):
    __slots__ = ["hops", "instructor", "theory", "version"]
    HOPS_FIELD_NUMBER: _ClassVar[int]
    INSTRUCTOR_FIELD_NUMBER: _ClassVar[int]
    THEORY_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    hops: int
    instructor: str
    theory: str
    version: int
    def __init__(self, instructor: _Optional[str] = ..., theory: _Optional[str] = ..., version: _Optional[int] = ..., hops: _Optional[int] = ...) -> None: ...

class Predicate(_message.Message):
    __slots__ = ["arity", "name"]
    ARITY_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    arity: int
    name: str
    def __init__(self, name: _Optional[str] = ..., arity: _Optional[int] = ...) -> None: ...

class Rule(_message.Message):
    __slots__ = ["body", "head"]
    BODY_FIELD_NUMBER: _ClassVar[int]
    HEAD_FIELD_NUMBER: _ClassVar[int]
    body: _containers.RepeatedCompositeFieldContainer[Literal]
    head: Literal
    def __init__(self, head: _Optional[_Union[Literal, _Mapping]] = ..., body: _Optional[_Iterable[_Union[Literal, _Mapping]]] = ...) -> None: ...

class Term(_message.Message):
    __slots__ = ["any", "constant", "sign", "variable"]
    ANY_FIELD_NUMBER: _ClassVar[int]
    CONSTANT_FIELD_NUMBER: _ClassVar[int]
    SIGN_FIELD_NUMBER: _ClassVar[int]
    VARIABLE_FIELD_NUMBER: _ClassVar[int]
    any: bool
    constant: _scene_pb2.Constant
    sign: str
    variable: int
    def __init__(self, constant: _Optional[_Union[_scene_pb2.Constant, _Mapping]] = ..., variable: _Optional[int] = ..., any: bool = ..., sign: _Optional[str] = ...) -> None: ...

class Theory(_message.Message):
    __slots__ = ["classes", "operational", "rules"]
    CLASSES_FIELD_NUMBER: _ClassVar[int]
    OPERATIONAL_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    classes: _containers.RepeatedCompositeFieldContainer[IsA]
    operational: _containers.RepeatedCompositeFieldContainer[Predicate]
    rules: _containers.RepeatedCompositeFieldContainer[Rule]
    def __init__(self, rules: _Optional[_Iterable[_Union[Rule, _Mapping]]] = ..., operational: _Optional[_Iterable[_Union[Predicate, _Mapping]]] = ..., classes: _Optional[_Iterable[_Union[IsA, _Mapping]]] = ...) -> None: ...

class Relation(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
