# Written by generate.py. Do not edit.
# fmt: off
# ruff: noqa
# mypy: ignore-errors
from wits.schema import goals_pb2 as _goals_pb2
from wits.schema import logic_pb2 as _logic_pb2
from wits.schema import notes_pb2 as _notes_pb2
from wits.schema import scene_pb2 as _scene_pb2
from wits.schema import senses_pb2 as _senses_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
ROUTINE_EXPLORE: Routine
ROUTINE_IDLE: Routine
ROUTINE_WANDER: Routine

class Choice(_message.Message):
    __slots__ = ["types"]
    TYPES_FIELD_NUMBER: _ClassVar[int]
    types: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, types: _Optional[_Iterable[str]] = ...) -> None: ...

class Goal(_message.Message):
    __slots__ = ["query", "rules"]
    QUERY_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    query: str
    rules: str
    def __init__(self, query: _Optional[str] = ..., rules: _Optional[str] = ...) -> None: ...

class Habit(_message.Message):
    __slots__ = ["from_ms", "task", "until_ms"]
    FROM_MS_FIELD_NUMBER: _ClassVar[int]
    TASK_FIELD_NUMBER: _ClassVar[int]
    UNTIL_MS_FIELD_NUMBER: _ClassVar[int]
    from_ms: int
    task: Task
    until_ms: int
    def __init__(self, from_ms: _Optional[int] = ..., until_ms: _Optional[int] = ..., task: _Optional[_Union[Task, _Mapping]] = ...) -> None: ...

class Heritage(_message.Message):
    __slots__ = ["affordances", "concepts", "origin", "rates", "rules", "skills"]
    AFFORDANCES_FIELD_NUMBER: _ClassVar[int]
    CONCEPTS_FIELD_NUMBER: _ClassVar[int]
    ORIGIN_FIELD_NUMBER: _ClassVar[int]
    RATES_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    SKILLS_FIELD_NUMBER: _ClassVar[int]
    affordances: _containers.RepeatedCompositeFieldContainer[_senses_pb2.Affordance]
    concepts: _senses_pb2.Concepts
    origin: str
    rates: _containers.RepeatedCompositeFieldContainer[_notes_pb2.Rates]
    rules: _containers.RepeatedCompositeFieldContainer[_notes_pb2.LearnedRule]
    skills: _containers.RepeatedCompositeFieldContainer[_goals_pb2.Skill]
    def __init__(self, origin: _Optional[str] = ..., rates: _Optional[_Iterable[_Union[_notes_pb2.Rates, _Mapping]]] = ..., rules: _Optional[_Iterable[_Union[_notes_pb2.LearnedRule, _Mapping]]] = ..., concepts: _Optional[_Union[_senses_pb2.Concepts, _Mapping]] = ..., affordances: _Optional[_Iterable[_Union[_senses_pb2.Affordance, _Mapping]]] = ..., skills: _Optional[_Iterable[_Union[_goals_pb2.Skill, _Mapping]]] = ...) -> None: ...

class Job(_message.Message):
    __slots__ = ["place_type", "query", "repeats", "steps"]
    PLACE_TYPE_FIELD_NUMBER: _ClassVar[int]
    QUERY_FIELD_NUMBER: _ClassVar[int]
    REPEATS_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    place_type: str
    query: str
    repeats: bool
    steps: _containers.RepeatedCompositeFieldContainer[Step]
    def __init__(self, place_type: _Optional[str] = ..., query: _Optional[str] = ..., steps: _Optional[_Iterable[_Union[Step, _Mapping]]] = ..., repeats: bool = ...) -> None: ...

class OwnTheory(_message.Message):
    __slots__ = ["name", "theory", "version"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    THEORY_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    name: str
    theory: _logic_pb2.Theory
    version: int
    def __init__(self, theory: _Optional[_Union[_logic_pb2.Theory, _Mapping]] = ..., name: _Optional[str] = ..., version: _Optional[int] = ...) -> None: ...

class Play(_message.Message):
    __slots__ = ["least_ticks", "most_ticks", "verbs"]
    LEAST_TICKS_FIELD_NUMBER: _ClassVar[int]
    MOST_TICKS_FIELD_NUMBER: _ClassVar[int]
    VERBS_FIELD_NUMBER: _ClassVar[int]
    least_ticks: int
    most_ticks: int
    verbs: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, verbs: _Optional[_Iterable[str]] = ..., least_ticks: _Optional[int] = ..., most_ticks: _Optional[int] = ...) -> None: ...

class Profile(_message.Message):
    __slots__ = ["allowance", "asks", "attends", "classify", "forgets", "ignores_common_sense", "ignores_experience", "is_of_0_1_0", "lacks_skills", "longest_wait", "obeys", "obeys_all", "obeys_groups", "offers", "places", "reactions", "revisions", "rewards", "routine", "seen", "settings", "shares", "skills", "speed", "tasks", "teaches", "team", "temperament", "theory", "thinks", "thinks_freely", "watches", "without_mail"]
    ALLOWANCE_FIELD_NUMBER: _ClassVar[int]
    ASKS_FIELD_NUMBER: _ClassVar[int]
    ATTENDS_FIELD_NUMBER: _ClassVar[int]
    CLASSIFY_FIELD_NUMBER: _ClassVar[int]
    FORGETS_FIELD_NUMBER: _ClassVar[int]
    IGNORES_COMMON_SENSE_FIELD_NUMBER: _ClassVar[int]
    IGNORES_EXPERIENCE_FIELD_NUMBER: _ClassVar[int]
    IS_OF_0_1_0_FIELD_NUMBER: _ClassVar[int]
    LACKS_SKILLS_FIELD_NUMBER: _ClassVar[int]
    LONGEST_WAIT_FIELD_NUMBER: _ClassVar[int]
    OBEYS_ALL_FIELD_NUMBER: _ClassVar[int]
    OBEYS_FIELD_NUMBER: _ClassVar[int]
    OBEYS_GROUPS_FIELD_NUMBER: _ClassVar[int]
    OFFERS_FIELD_NUMBER: _ClassVar[int]
    PLACES_FIELD_NUMBER: _ClassVar[int]
    REACTIONS_FIELD_NUMBER: _ClassVar[int]
    REVISIONS_FIELD_NUMBER: _ClassVar[int]
    REWARDS_FIELD_NUMBER: _ClassVar[int]
    ROUTINE_FIELD_NUMBER: _ClassVar[int]
    SEEN_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    SHARES_FIELD_NUMBER: _ClassVar[int]
    SKILLS_FIELD_NUMBER: _ClassVar[int]
    SPEED_FIELD_NUMBER: _ClassVar[int]
    TASKS_FIELD_NUMBER: _ClassVar[int]
    TEACHES_FIELD_NUMBER: _ClassVar[int]
    TEAM_FIELD_NUMBER: _ClassVar[int]
    TEMPERAMENT_FIELD_NUMBER: _ClassVar[int]
    THEORY_FIELD_NUMBER: _ClassVar[int]
    THINKS_FIELD_NUMBER: _ClassVar[int]
    THINKS_FREELY_FIELD_NUMBER: _ClassVar[int]
    WATCHES_FIELD_NUMBER: _ClassVar[int]
    WITHOUT_MAIL_FIELD_NUMBER: _ClassVar[int]
    allowance: int
    asks: bool
    attends: bool
    classify: str
    forgets: int
    ignores_common_sense: bool
    ignores_experience: bool
    is_of_0_1_0: bool
    lacks_skills: bool
    longest_wait: int
    obeys: _containers.RepeatedScalarFieldContainer[str]
    obeys_all: bool
    obeys_groups: _containers.RepeatedScalarFieldContainer[str]
    offers: _containers.RepeatedScalarFieldContainer[str]
    places: _containers.RepeatedCompositeFieldContainer[_scene_pb2.Place]
    reactions: _containers.RepeatedCompositeFieldContainer[Reaction]
    revisions: _containers.RepeatedCompositeFieldContainer[Revision]
    rewards: _containers.RepeatedCompositeFieldContainer[Reward]
    routine: _containers.RepeatedCompositeFieldContainer[Habit]
    seen: _containers.RepeatedCompositeFieldContainer[_notes_pb2.Rates]
    settings: str
    shares: bool
    skills: _containers.RepeatedCompositeFieldContainer[_goals_pb2.Skill]
    speed: int
    tasks: _containers.RepeatedCompositeFieldContainer[Task]
    teaches: bool
    team: str
    temperament: _senses_pb2.Temperament
    theory: OwnTheory
    thinks: int
    thinks_freely: bool
    watches: bool
    without_mail: bool
    def __init__(self, places: _Optional[_Iterable[_Union[_scene_pb2.Place, _Mapping]]] = ..., seen: _Optional[_Iterable[_Union[_notes_pb2.Rates, _Mapping]]] = ..., tasks: _Optional[_Iterable[_Union[Task, _Mapping]]] = ..., shares: bool = ..., classify: _Optional[str] = ..., settings: _Optional[str] = ..., theory: _Optional[_Union[OwnTheory, _Mapping]] = ..., teaches: bool = ..., temperament: _Optional[_Union[_senses_pb2.Temperament, _Mapping]] = ..., asks: bool = ..., ignores_common_sense: bool = ..., ignores_experience: bool = ..., attends: bool = ..., forgets: _Optional[int] = ..., rewards: _Optional[_Iterable[_Union[Reward, _Mapping]]] = ..., longest_wait: _Optional[int] = ..., skills: _Optional[_Iterable[_Union[_goals_pb2.Skill, _Mapping]]] = ..., lacks_skills: bool = ..., watches: bool = ..., reactions: _Optional[_Iterable[_Union[Reaction, _Mapping]]] = ..., routine: _Optional[_Iterable[_Union[Habit, _Mapping]]] = ..., obeys_all: bool = ..., obeys: _Optional[_Iterable[str]] = ..., obeys_groups: _Optional[_Iterable[str]] = ..., offers: _Optional[_Iterable[str]] = ..., speed: _Optional[int] = ..., without_mail: bool = ..., team: _Optional[str] = ..., thinks: _Optional[int] = ..., thinks_freely: bool = ..., allowance: _Optional[int] = ..., is_of_0_1_0: bool = ..., revisions: _Optional[_Iterable[_Union[Revision, _Mapping]]] = ...) -> None: ...

class Reaction(_message.Message):
    __slots__ = ["feels", "task", "when"]
    FEELS_FIELD_NUMBER: _ClassVar[int]
    TASK_FIELD_NUMBER: _ClassVar[int]
    WHEN_FIELD_NUMBER: _ClassVar[int]
    feels: _containers.RepeatedCompositeFieldContainer[_senses_pb2.Sensation]
    task: Task
    when: Goal
    def __init__(self, when: _Optional[_Union[Goal, _Mapping]] = ..., feels: _Optional[_Iterable[_Union[_senses_pb2.Sensation, _Mapping]]] = ..., task: _Optional[_Union[Task, _Mapping]] = ...) -> None: ...

class Request(_message.Message):
    __slots__ = ["service", "task", "to"]
    SERVICE_FIELD_NUMBER: _ClassVar[int]
    TASK_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    service: str
    task: bytes
    to: str
    def __init__(self, task: _Optional[bytes] = ..., to: _Optional[str] = ..., service: _Optional[str] = ...) -> None: ...

class Revision(_message.Message):
    __slots__ = ["json", "tick"]
    JSON_FIELD_NUMBER: _ClassVar[int]
    TICK_FIELD_NUMBER: _ClassVar[int]
    json: str
    tick: int
    def __init__(self, tick: _Optional[int] = ..., json: _Optional[str] = ...) -> None: ...

class Reward(_message.Message):
    __slots__ = ["ends", "failed", "feels", "gives", "name", "place", "query", "shared", "type", "verb"]
    ENDS_FIELD_NUMBER: _ClassVar[int]
    FAILED_FIELD_NUMBER: _ClassVar[int]
    FEELS_FIELD_NUMBER: _ClassVar[int]
    GIVES_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    QUERY_FIELD_NUMBER: _ClassVar[int]
    SHARED_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    VERB_FIELD_NUMBER: _ClassVar[int]
    ends: bool
    failed: bool
    feels: _containers.RepeatedCompositeFieldContainer[_senses_pb2.Sensation]
    gives: float
    name: str
    place: str
    query: str
    shared: bool
    type: str
    verb: str
    def __init__(self, gives: _Optional[float] = ..., ends: bool = ..., verb: _Optional[str] = ..., type: _Optional[str] = ..., name: _Optional[str] = ..., failed: bool = ..., place: _Optional[str] = ..., feels: _Optional[_Iterable[_Union[_senses_pb2.Sensation, _Mapping]]] = ..., query: _Optional[str] = ..., shared: bool = ...) -> None: ...

class Seat(_message.Message):
    __slots__ = ["agent", "heritage", "name", "profile", "random_state"]
    AGENT_FIELD_NUMBER: _ClassVar[int]
    HERITAGE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    RANDOM_STATE_FIELD_NUMBER: _ClassVar[int]
    agent: int
    heritage: Heritage
    name: str
    profile: int
    random_state: int
    def __init__(self, agent: _Optional[int] = ..., name: _Optional[str] = ..., profile: _Optional[int] = ..., random_state: _Optional[int] = ..., heritage: _Optional[_Union[Heritage, _Mapping]] = ...) -> None: ...

class Step(_message.Message):
    __slots__ = ["along", "count", "on_top", "other", "other_is_place", "target", "target_is_agent", "target_is_group", "target_is_place", "target_is_type", "task", "text", "ticks", "verb"]
    ALONG_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    ON_TOP_FIELD_NUMBER: _ClassVar[int]
    OTHER_FIELD_NUMBER: _ClassVar[int]
    OTHER_IS_PLACE_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    TARGET_IS_AGENT_FIELD_NUMBER: _ClassVar[int]
    TARGET_IS_GROUP_FIELD_NUMBER: _ClassVar[int]
    TARGET_IS_PLACE_FIELD_NUMBER: _ClassVar[int]
    TARGET_IS_TYPE_FIELD_NUMBER: _ClassVar[int]
    TASK_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    TICKS_FIELD_NUMBER: _ClassVar[int]
    VERB_FIELD_NUMBER: _ClassVar[int]
    along: str
    count: int
    on_top: bool
    other: str
    other_is_place: bool
    target: str
    target_is_agent: bool
    target_is_group: bool
    target_is_place: bool
    target_is_type: bool
    task: bytes
    text: str
    ticks: int
    verb: str
    def __init__(self, verb: _Optional[str] = ..., target: _Optional[str] = ..., other: _Optional[str] = ..., on_top: bool = ..., ticks: _Optional[int] = ..., text: _Optional[str] = ..., target_is_place: bool = ..., other_is_place: bool = ..., target_is_agent: bool = ..., target_is_group: bool = ..., along: _Optional[str] = ..., count: _Optional[int] = ..., target_is_type: bool = ..., task: _Optional[bytes] = ...) -> None: ...

class Task(_message.Message):
    __slots__ = ["achieve", "concepts", "fetch", "find", "job", "play", "request", "revise", "routine", "teach", "title", "visit"]
    ACHIEVE_FIELD_NUMBER: _ClassVar[int]
    CONCEPTS_FIELD_NUMBER: _ClassVar[int]
    FETCH_FIELD_NUMBER: _ClassVar[int]
    FIND_FIELD_NUMBER: _ClassVar[int]
    JOB_FIELD_NUMBER: _ClassVar[int]
    PLAY_FIELD_NUMBER: _ClassVar[int]
    REQUEST_FIELD_NUMBER: _ClassVar[int]
    REVISE_FIELD_NUMBER: _ClassVar[int]
    ROUTINE_FIELD_NUMBER: _ClassVar[int]
    TEACH_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    VISIT_FIELD_NUMBER: _ClassVar[int]
    achieve: Goal
    concepts: _containers.RepeatedCompositeFieldContainer[_logic_pb2.Predicate]
    fetch: str
    find: Choice
    job: Job
    play: Play
    request: Request
    revise: OwnTheory
    routine: Routine
    teach: Teaching
    title: str
    visit: str
    def __init__(self, title: _Optional[str] = ..., routine: _Optional[_Union[Routine, str]] = ..., fetch: _Optional[str] = ..., visit: _Optional[str] = ..., job: _Optional[_Union[Job, _Mapping]] = ..., teach: _Optional[_Union[Teaching, _Mapping]] = ..., revise: _Optional[_Union[OwnTheory, _Mapping]] = ..., play: _Optional[_Union[Play, _Mapping]] = ..., find: _Optional[_Union[Choice, _Mapping]] = ..., achieve: _Optional[_Union[Goal, _Mapping]] = ..., request: _Optional[_Union[Request, _Mapping]] = ..., concepts: _Optional[_Iterable[_Union[_logic_pb2.Predicate, _Mapping]]] = ...) -> None: ...

class Teaching(_message.Message):
    __slots__ = ["brief", "goal", "learners", "place"]
    BRIEF_FIELD_NUMBER: _ClassVar[int]
    GOAL_FIELD_NUMBER: _ClassVar[int]
    LEARNERS_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    brief: bool
    goal: _logic_pb2.Literal
    learners: _containers.RepeatedScalarFieldContainer[str]
    place: str
    def __init__(self, goal: _Optional[_Union[_logic_pb2.Literal, _Mapping]] = ..., place: _Optional[str] = ..., learners: _Optional[_Iterable[str]] = ..., brief: bool = ...) -> None: ...

class TypeDefinition(_message.Message):
    __slots__ = ["found_in", "is_a", "name", "sense_class", "sense_number"]
    FOUND_IN_FIELD_NUMBER: _ClassVar[int]
    IS_A_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    SENSE_CLASS_FIELD_NUMBER: _ClassVar[int]
    SENSE_NUMBER_FIELD_NUMBER: _ClassVar[int]
    found_in: _containers.RepeatedScalarFieldContainer[str]
    is_a: _containers.RepeatedScalarFieldContainer[str]
    name: str
    sense_class: str
    sense_number: int
    def __init__(self, name: _Optional[str] = ..., sense_number: _Optional[int] = ..., sense_class: _Optional[str] = ..., is_a: _Optional[_Iterable[str]] = ..., found_in: _Optional[_Iterable[str]] = ...) -> None: ...

class Routine(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
