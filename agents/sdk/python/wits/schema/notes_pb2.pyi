# Written by generate.py. Do not edit.
# fmt: off
# ruff: noqa
# mypy: ignore-errors
from wits.schema import goals_pb2 as _goals_pb2
from wits.schema import logic_pb2 as _logic_pb2
from wits.schema import scene_pb2 as _scene_pb2
from wits.schema import senses_pb2 as _senses_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
SOURCE_COMMON_SENSE: Source
SOURCE_GIVEN: Source
SOURCE_INHERITED: Source
SOURCE_REASONED: Source
SOURCE_SEEN: Source
SOURCE_TOLD: Source
TASK_STATE_DONE: TaskState
TASK_STATE_GAVE_UP: TaskState
TASK_STATE_PUT_OFF: TaskState
TASK_STATE_STARTED: TaskState

class Classification(_message.Message):
    __slots__ = ["confidence", "place", "rule", "scores", "type"]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    RULE_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    confidence: float
    place: str
    rule: str
    scores: _containers.RepeatedCompositeFieldContainer[Score]
    type: str
    def __init__(self, place: _Optional[str] = ..., type: _Optional[str] = ..., scores: _Optional[_Iterable[_Union[Score, _Mapping]]] = ..., rule: _Optional[str] = ..., confidence: _Optional[float] = ...) -> None: ...

class Consultation(_message.Message):
    __slots__ = ["answer", "answer_tokens", "fault", "model", "prompt", "prompt_tokens"]
    ANSWER_FIELD_NUMBER: _ClassVar[int]
    ANSWER_TOKENS_FIELD_NUMBER: _ClassVar[int]
    FAULT_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    PROMPT_FIELD_NUMBER: _ClassVar[int]
    PROMPT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    answer: str
    answer_tokens: int
    fault: str
    model: str
    prompt: str
    prompt_tokens: int
    def __init__(self, model: _Optional[str] = ..., prompt: _Optional[str] = ..., answer: _Optional[str] = ..., prompt_tokens: _Optional[int] = ..., answer_tokens: _Optional[int] = ..., fault: _Optional[str] = ...) -> None: ...

class ForgottenRule(_message.Message):
    __slots__ = ["concept_name", "reason", "text"]
    CONCEPT_NAME_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    concept_name: str
    reason: str
    text: str
    def __init__(self, concept_name: _Optional[str] = ..., text: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...

class Intent(_message.Message):
    __slots__ = ["reason", "target", "verb"]
    REASON_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    VERB_FIELD_NUMBER: _ClassVar[int]
    reason: str
    target: str
    verb: str
    def __init__(self, verb: _Optional[str] = ..., target: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...

class LearnedRule(_message.Message):
    __slots__ = ["absent_places", "classes", "concept_name", "declarations", "example", "origin", "places", "support", "teacher", "text"]
    ABSENT_PLACES_FIELD_NUMBER: _ClassVar[int]
    CLASSES_FIELD_NUMBER: _ClassVar[int]
    CONCEPT_NAME_FIELD_NUMBER: _ClassVar[int]
    DECLARATIONS_FIELD_NUMBER: _ClassVar[int]
    EXAMPLE_FIELD_NUMBER: _ClassVar[int]
    ORIGIN_FIELD_NUMBER: _ClassVar[int]
    PLACES_FIELD_NUMBER: _ClassVar[int]
    SUPPORT_FIELD_NUMBER: _ClassVar[int]
    TEACHER_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    absent_places: _containers.RepeatedScalarFieldContainer[str]
    classes: _containers.RepeatedCompositeFieldContainer[_logic_pb2.IsA]
    concept_name: str
    declarations: str
    example: str
    origin: _logic_pb2.Origin
    places: _containers.RepeatedScalarFieldContainer[str]
    support: _containers.RepeatedScalarFieldContainer[str]
    teacher: str
    text: str
    def __init__(self, concept_name: _Optional[str] = ..., text: _Optional[str] = ..., support: _Optional[_Iterable[str]] = ..., origin: _Optional[_Union[_logic_pb2.Origin, _Mapping]] = ..., classes: _Optional[_Iterable[_Union[_logic_pb2.IsA, _Mapping]]] = ..., declarations: _Optional[str] = ..., example: _Optional[str] = ..., teacher: _Optional[str] = ..., places: _Optional[_Iterable[str]] = ..., absent_places: _Optional[_Iterable[str]] = ...) -> None: ...

class LessonReport(_message.Message):
    __slots__ = ["as_instructor", "concept_name", "conversation", "detail", "goal", "partner", "proof", "reason", "status"]
    AS_INSTRUCTOR_FIELD_NUMBER: _ClassVar[int]
    CONCEPT_NAME_FIELD_NUMBER: _ClassVar[int]
    CONVERSATION_FIELD_NUMBER: _ClassVar[int]
    DETAIL_FIELD_NUMBER: _ClassVar[int]
    GOAL_FIELD_NUMBER: _ClassVar[int]
    PARTNER_FIELD_NUMBER: _ClassVar[int]
    PROOF_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    as_instructor: bool
    concept_name: str
    conversation: str
    detail: str
    goal: str
    partner: str
    proof: _containers.RepeatedCompositeFieldContainer[ProofStep]
    reason: str
    status: int
    def __init__(self, conversation: _Optional[str] = ..., as_instructor: bool = ..., partner: _Optional[str] = ..., concept_name: _Optional[str] = ..., goal: _Optional[str] = ..., status: _Optional[int] = ..., reason: _Optional[str] = ..., detail: _Optional[str] = ..., proof: _Optional[_Iterable[_Union[ProofStep, _Mapping]]] = ...) -> None: ...

class Match(_message.Message):
    __slots__ = ["query", "rules"]
    QUERY_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    query: str
    rules: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, query: _Optional[str] = ..., rules: _Optional[_Iterable[str]] = ...) -> None: ...

class Note(_message.Message):
    __slots__ = ["affordance", "causes", "classification", "concepts", "consultation", "deters", "faded", "forgotten", "gone", "hearsay", "id", "intent", "is_a", "lesson", "match", "message_id", "origin", "place", "plan", "rates", "remark", "report", "rule", "skill", "source", "task", "thing"]
    AFFORDANCE_FIELD_NUMBER: _ClassVar[int]
    CAUSES_FIELD_NUMBER: _ClassVar[int]
    CLASSIFICATION_FIELD_NUMBER: _ClassVar[int]
    CONCEPTS_FIELD_NUMBER: _ClassVar[int]
    CONSULTATION_FIELD_NUMBER: _ClassVar[int]
    DETERS_FIELD_NUMBER: _ClassVar[int]
    FADED_FIELD_NUMBER: _ClassVar[int]
    FORGOTTEN_FIELD_NUMBER: _ClassVar[int]
    GONE_FIELD_NUMBER: _ClassVar[int]
    HEARSAY_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    INTENT_FIELD_NUMBER: _ClassVar[int]
    IS_A_FIELD_NUMBER: _ClassVar[int]
    LESSON_FIELD_NUMBER: _ClassVar[int]
    MATCH_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_ID_FIELD_NUMBER: _ClassVar[int]
    ORIGIN_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    PLAN_FIELD_NUMBER: _ClassVar[int]
    RATES_FIELD_NUMBER: _ClassVar[int]
    REMARK_FIELD_NUMBER: _ClassVar[int]
    REPORT_FIELD_NUMBER: _ClassVar[int]
    RULE_FIELD_NUMBER: _ClassVar[int]
    SKILL_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    TASK_FIELD_NUMBER: _ClassVar[int]
    THING_FIELD_NUMBER: _ClassVar[int]
    affordance: _senses_pb2.Affordance
    causes: _containers.RepeatedScalarFieldContainer[int]
    classification: Classification
    concepts: _senses_pb2.Concepts
    consultation: Consultation
    deters: bool
    faded: str
    forgotten: ForgottenRule
    gone: str
    hearsay: _scene_pb2.Sighting
    id: int
    intent: Intent
    is_a: _logic_pb2.IsA
    lesson: LessonReport
    match: Match
    message_id: int
    origin: str
    place: _scene_pb2.Place
    plan: PlanReport
    rates: Rates
    remark: str
    report: _scene_pb2.Reading
    rule: LearnedRule
    skill: _goals_pb2.Skill
    source: Source
    task: TaskReport
    thing: _scene_pb2.Thing
    def __init__(self, id: _Optional[int] = ..., causes: _Optional[_Iterable[int]] = ..., source: _Optional[_Union[Source, str]] = ..., origin: _Optional[str] = ..., message_id: _Optional[int] = ..., deters: bool = ..., remark: _Optional[str] = ..., place: _Optional[_Union[_scene_pb2.Place, _Mapping]] = ..., thing: _Optional[_Union[_scene_pb2.Thing, _Mapping]] = ..., gone: _Optional[str] = ..., rates: _Optional[_Union[Rates, _Mapping]] = ..., classification: _Optional[_Union[Classification, _Mapping]] = ..., task: _Optional[_Union[TaskReport, _Mapping]] = ..., intent: _Optional[_Union[Intent, _Mapping]] = ..., lesson: _Optional[_Union[LessonReport, _Mapping]] = ..., rule: _Optional[_Union[LearnedRule, _Mapping]] = ..., forgotten: _Optional[_Union[ForgottenRule, _Mapping]] = ..., match: _Optional[_Union[Match, _Mapping]] = ..., concepts: _Optional[_Union[_senses_pb2.Concepts, _Mapping]] = ..., affordance: _Optional[_Union[_senses_pb2.Affordance, _Mapping]] = ..., hearsay: _Optional[_Union[_scene_pb2.Sighting, _Mapping]] = ..., faded: _Optional[str] = ..., is_a: _Optional[_Union[_logic_pb2.IsA, _Mapping]] = ..., report: _Optional[_Union[_scene_pb2.Reading, _Mapping]] = ..., skill: _Optional[_Union[_goals_pb2.Skill, _Mapping]] = ..., plan: _Optional[_Union[PlanReport, _Mapping]] = ..., consultation: _Optional[_Union[Consultation, _Mapping]] = ...) -> None: ...

class PlanReport(_message.Message):
    __slots__ = ["goal", "steps"]
    GOAL_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    goal: str
    steps: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, goal: _Optional[str] = ..., steps: _Optional[_Iterable[str]] = ...) -> None: ...

class ProofStep(_message.Message):
    __slots__ = ["depth", "proved", "rule"]
    DEPTH_FIELD_NUMBER: _ClassVar[int]
    PROVED_FIELD_NUMBER: _ClassVar[int]
    RULE_FIELD_NUMBER: _ClassVar[int]
    depth: int
    proved: str
    rule: str
    def __init__(self, depth: _Optional[int] = ..., proved: _Optional[str] = ..., rule: _Optional[str] = ...) -> None: ...

class Rates(_message.Message):
    __slots__ = ["place_type", "things", "visits"]
    PLACE_TYPE_FIELD_NUMBER: _ClassVar[int]
    THINGS_FIELD_NUMBER: _ClassVar[int]
    VISITS_FIELD_NUMBER: _ClassVar[int]
    place_type: str
    things: _containers.RepeatedCompositeFieldContainer[Score]
    visits: Visits
    def __init__(self, place_type: _Optional[str] = ..., things: _Optional[_Iterable[_Union[Score, _Mapping]]] = ..., visits: _Optional[_Union[Visits, _Mapping]] = ...) -> None: ...

class Score(_message.Message):
    __slots__ = ["guessed_sightings", "sightings", "type", "value"]
    GUESSED_SIGHTINGS_FIELD_NUMBER: _ClassVar[int]
    SIGHTINGS_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    guessed_sightings: float
    sightings: float
    type: str
    value: float
    def __init__(self, type: _Optional[str] = ..., value: _Optional[float] = ..., sightings: _Optional[float] = ..., guessed_sightings: _Optional[float] = ...) -> None: ...

class TaskReport(_message.Message):
    __slots__ = ["detail", "number", "state", "title"]
    DETAIL_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    detail: str
    number: int
    state: TaskState
    title: str
    def __init__(self, number: _Optional[int] = ..., title: _Optional[str] = ..., state: _Optional[_Union[TaskState, str]] = ..., detail: _Optional[str] = ...) -> None: ...

class Visits(_message.Message):
    __slots__ = ["certain", "guessed"]
    CERTAIN_FIELD_NUMBER: _ClassVar[int]
    GUESSED_FIELD_NUMBER: _ClassVar[int]
    certain: int
    guessed: int
    def __init__(self, certain: _Optional[int] = ..., guessed: _Optional[int] = ...) -> None: ...

class Source(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class TaskState(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
