# Written by generate.py. Do not edit.
# fmt: off
# ruff: noqa
# mypy: ignore-errors
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Affordance(_message.Message):
    __slots__ = ["appearance", "confidence", "like", "masked", "outcome", "tendencies", "thing", "tries", "verb"]
    APPEARANCE_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    LIKE_FIELD_NUMBER: _ClassVar[int]
    MASKED_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    TENDENCIES_FIELD_NUMBER: _ClassVar[int]
    THING_FIELD_NUMBER: _ClassVar[int]
    TRIES_FIELD_NUMBER: _ClassVar[int]
    VERB_FIELD_NUMBER: _ClassVar[int]
    appearance: _containers.RepeatedCompositeFieldContainer[Sensation]
    confidence: float
    like: str
    masked: _containers.RepeatedCompositeFieldContainer[Sensation]
    outcome: _containers.RepeatedCompositeFieldContainer[Sensation]
    tendencies: _containers.RepeatedCompositeFieldContainer[Tendency]
    thing: str
    tries: int
    verb: str
    def __init__(self, verb: _Optional[str] = ..., thing: _Optional[str] = ..., appearance: _Optional[_Iterable[_Union[Sensation, _Mapping]]] = ..., outcome: _Optional[_Iterable[_Union[Sensation, _Mapping]]] = ..., tries: _Optional[int] = ..., confidence: _Optional[float] = ..., like: _Optional[str] = ..., tendencies: _Optional[_Iterable[_Union[Tendency, _Mapping]]] = ..., masked: _Optional[_Iterable[_Union[Sensation, _Mapping]]] = ...) -> None: ...

class Concepts(_message.Message):
    __slots__ = ["fluents", "method", "omens", "steps"]
    FLUENTS_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    OMENS_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    fluents: _containers.RepeatedCompositeFieldContainer[Fluent]
    method: str
    omens: _containers.RepeatedCompositeFieldContainer[Omen]
    steps: int
    def __init__(self, method: _Optional[str] = ..., steps: _Optional[int] = ..., fluents: _Optional[_Iterable[_Union[Fluent, _Mapping]]] = ..., omens: _Optional[_Iterable[_Union[Omen, _Mapping]]] = ...) -> None: ...

class Fluent(_message.Message):
    __slots__ = ["leads_to", "sensations"]
    LEADS_TO_FIELD_NUMBER: _ClassVar[int]
    SENSATIONS_FIELD_NUMBER: _ClassVar[int]
    leads_to: _containers.RepeatedScalarFieldContainer[int]
    sensations: _containers.RepeatedCompositeFieldContainer[Sensation]
    def __init__(self, sensations: _Optional[_Iterable[_Union[Sensation, _Mapping]]] = ..., leads_to: _Optional[_Iterable[int]] = ...) -> None: ...

class Need(_message.Message):
    __slots__ = ["among", "seek", "verb", "when"]
    AMONG_FIELD_NUMBER: _ClassVar[int]
    SEEK_FIELD_NUMBER: _ClassVar[int]
    VERB_FIELD_NUMBER: _ClassVar[int]
    WHEN_FIELD_NUMBER: _ClassVar[int]
    among: str
    seek: _containers.RepeatedCompositeFieldContainer[Sensation]
    verb: str
    when: _containers.RepeatedCompositeFieldContainer[Sensation]
    def __init__(self, when: _Optional[_Iterable[_Union[Sensation, _Mapping]]] = ..., seek: _Optional[_Iterable[_Union[Sensation, _Mapping]]] = ..., verb: _Optional[str] = ..., among: _Optional[str] = ...) -> None: ...

class Omen(_message.Message):
    __slots__ = ["comes_later", "feeling", "signs"]
    COMES_LATER_FIELD_NUMBER: _ClassVar[int]
    FEELING_FIELD_NUMBER: _ClassVar[int]
    SIGNS_FIELD_NUMBER: _ClassVar[int]
    comes_later: bool
    feeling: Sensation
    signs: _containers.RepeatedCompositeFieldContainer[Sensation]
    def __init__(self, feeling: _Optional[_Union[Sensation, _Mapping]] = ..., signs: _Optional[_Iterable[_Union[Sensation, _Mapping]]] = ..., comes_later: bool = ...) -> None: ...

class Sensation(_message.Message):
    __slots__ = ["stream", "token"]
    STREAM_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    stream: str
    token: str
    def __init__(self, stream: _Optional[str] = ..., token: _Optional[str] = ...) -> None: ...

class Sensing(_message.Message):
    __slots__ = ["started", "stimuli", "stopped"]
    STARTED_FIELD_NUMBER: _ClassVar[int]
    STIMULI_FIELD_NUMBER: _ClassVar[int]
    STOPPED_FIELD_NUMBER: _ClassVar[int]
    started: _containers.RepeatedCompositeFieldContainer[Sensation]
    stimuli: _containers.RepeatedCompositeFieldContainer[Stimulus]
    stopped: _containers.RepeatedCompositeFieldContainer[Sensation]
    def __init__(self, started: _Optional[_Iterable[_Union[Sensation, _Mapping]]] = ..., stopped: _Optional[_Iterable[_Union[Sensation, _Mapping]]] = ..., stimuli: _Optional[_Iterable[_Union[Stimulus, _Mapping]]] = ...) -> None: ...

class Stimulus(_message.Message):
    __slots__ = ["action", "sensations", "thing"]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    SENSATIONS_FIELD_NUMBER: _ClassVar[int]
    THING_FIELD_NUMBER: _ClassVar[int]
    action: str
    sensations: _containers.RepeatedCompositeFieldContainer[Sensation]
    thing: str
    def __init__(self, thing: _Optional[str] = ..., action: _Optional[str] = ..., sensations: _Optional[_Iterable[_Union[Sensation, _Mapping]]] = ...) -> None: ...

class Temperament(_message.Message):
    __slots__ = ["avoids", "chooses_at_random", "concepts", "curious", "ignores_contexts", "ignores_fluents", "needs", "warns"]
    AVOIDS_FIELD_NUMBER: _ClassVar[int]
    CHOOSES_AT_RANDOM_FIELD_NUMBER: _ClassVar[int]
    CONCEPTS_FIELD_NUMBER: _ClassVar[int]
    CURIOUS_FIELD_NUMBER: _ClassVar[int]
    IGNORES_CONTEXTS_FIELD_NUMBER: _ClassVar[int]
    IGNORES_FLUENTS_FIELD_NUMBER: _ClassVar[int]
    NEEDS_FIELD_NUMBER: _ClassVar[int]
    WARNS_FIELD_NUMBER: _ClassVar[int]
    avoids: _containers.RepeatedCompositeFieldContainer[Sensation]
    chooses_at_random: bool
    concepts: str
    curious: _containers.RepeatedScalarFieldContainer[str]
    ignores_contexts: bool
    ignores_fluents: bool
    needs: _containers.RepeatedCompositeFieldContainer[Need]
    warns: bool
    def __init__(self, needs: _Optional[_Iterable[_Union[Need, _Mapping]]] = ..., avoids: _Optional[_Iterable[_Union[Sensation, _Mapping]]] = ..., curious: _Optional[_Iterable[str]] = ..., warns: bool = ..., concepts: _Optional[str] = ..., ignores_fluents: bool = ..., ignores_contexts: bool = ..., chooses_at_random: bool = ...) -> None: ...

class Tendency(_message.Message):
    __slots__ = ["sensation", "share"]
    SENSATION_FIELD_NUMBER: _ClassVar[int]
    SHARE_FIELD_NUMBER: _ClassVar[int]
    sensation: Sensation
    share: float
    def __init__(self, sensation: _Optional[_Union[Sensation, _Mapping]] = ..., share: _Optional[float] = ...) -> None: ...
