"""wits/minds.h, as ctypes sees it."""

from ctypes import (
    POINTER,
    Structure,
    c_bool,
    c_char,
    c_char_p,
    c_double,
    c_int,
    c_size_t,
    c_uint32,
    c_uint64,
    c_void_p,
)
from typing import Any

OK, BAD_INPUT, NO_KNOWLEDGE, NO_EXPLANATION = range(4)


class Error(Structure):
    _fields_ = [("status", c_int), ("message", c_char * 1024)]


class Score(Structure):
    _fields_ = [("type", c_char_p), ("value", c_double)]


class Scores(Structure):
    _fields_ = [("items", POINTER(Score)), ("count", c_size_t)]


class Classification(Structure):
    _fields_ = [("type", c_char_p), ("confidence", c_double), ("scores", Scores)]


class Value(Structure):
    _fields_ = [("text", c_char_p), ("is_number", c_bool)]


class Matches(Structure):
    _fields_ = [
        ("values", POINTER(Value)),
        ("count", c_size_t),
        ("width", c_size_t),
        ("variables", POINTER(c_char_p)),
    ]


class Sensation(Structure):
    _fields_ = [("stream", c_char_p), ("token", c_char_p)]


class Sensations(Structure):
    _fields_ = [("items", POINTER(Sensation)), ("count", c_size_t)]


class Fluent(Structure):
    _fields_ = [
        ("sensations", Sensations),
        ("leads_to", POINTER(c_uint32)),
        ("link_count", c_size_t),
    ]


class Fluents(Structure):
    _fields_ = [("items", POINTER(Fluent)), ("count", c_size_t)]


class Expectation(Structure):
    _fields_ = [("prospect", c_int), ("confidence", c_double), ("like", c_char_p)]


class Bytes(Structure):
    _fields_ = [("data", POINTER(c_char)), ("size", c_size_t)]


class Counters(Structure):
    _fields_ = [("random_state", c_uint64), ("messages_sent", c_uint64), ("notes_made", c_uint64)]


class Rate(Structure):
    _fields_ = [("place", c_char_p), ("thing", c_char_p), ("rate", c_double)]


class Rates(Structure):
    _fields_ = [("items", POINTER(Rate)), ("count", c_size_t)]


class Progress(Structure):
    _fields_ = [("state", c_int), ("account", c_char_p)]


_HANDLE, _TEXT, _ERROR = c_void_p, c_char_p, POINTER(Error)
_TEXTS = POINTER(c_char_p), c_size_t

# The result, and then the arguments.
FUNCTIONS: dict[str, tuple[Any, ...]] = {
    "wits_free": (None, c_void_p),
    "wits_knowledge_open": (_HANDLE, _TEXT, _ERROR),
    "wits_knowledge_free": (None, _HANDLE),
    "wits_knowledge_is_a": (c_bool, _HANDLE, _TEXT, _TEXT, _ERROR),
    "wits_knowledge_where": (POINTER(Scores), _HANDLE, _TEXT, _ERROR),
    "wits_knowledge_holds": (POINTER(Scores), _HANDLE, _TEXT, _ERROR),
    "wits_places_new": (_HANDLE, _HANDLE, _ERROR),
    "wits_places_free": (None, _HANDLE),
    "wits_places_visit": (c_bool, _HANDLE, _TEXT, *_TEXTS, _ERROR),
    "wits_places_classify": (POINTER(Classification), _HANDLE, *_TEXTS, *_TEXTS, _ERROR),
    "wits_places_chance": (c_double, _HANDLE, _TEXT, _TEXT, _ERROR),
    "wits_rule_learn": (_HANDLE, _HANDLE, _TEXT, _TEXT, _TEXT, _ERROR),
    "wits_rule_free": (None, _HANDLE),
    "wits_rule_text": (_TEXT, _HANDLE),
    "wits_rule_match": (POINTER(Matches), _HANDLE, _TEXT, _ERROR),
    "wits_concepts_new": (_HANDLE, c_int, _ERROR),
    "wits_concepts_free": (None, _HANDLE),
    "wits_concepts_add_step": (c_bool, _HANDLE, Sensations, _ERROR),
    "wits_concepts_fluents": (POINTER(Fluents), _HANDLE, _ERROR),
    "wits_affordances_new": (_HANDLE, Sensations, Sensations, _ERROR),
    "wits_affordances_free": (None, _HANDLE),
    "wits_affordances_add_try": (c_bool, _HANDLE, _TEXT, _TEXT, Sensations, Sensations, _ERROR),
    "wits_affordances_expect": (POINTER(Expectation), _HANDLE, _TEXT, _TEXT, Sensations, _ERROR),
    "wits_welcome_make": (POINTER(Bytes), _TEXT, c_uint64, _TEXT, _ERROR),
    "wits_mind_new": (_HANDLE, _HANDLE, Bytes, _TEXT, _ERROR),
    "wits_mind_free": (None, _HANDLE),
    "wits_mind_step": (POINTER(Bytes), _HANDLE, c_uint64, Bytes, POINTER(Counters), _ERROR),
    "wits_mind_overrule": (None, _HANDLE),
    "wits_mind_ask": (POINTER(Matches), _HANDLE, _TEXT, _ERROR),
    "wits_mind_where": (POINTER(Bytes), _HANDLE, _TEXT, _ERROR),
    "wits_mind_rates": (POINTER(Rates), _HANDLE, _ERROR),
    "wits_mind_assign": (c_uint64, _HANDLE, _TEXT, _ERROR),
    "wits_mind_give_reason": (c_bool, _HANDLE, c_uint64, c_uint64, _ERROR),
    "wits_mind_cancel": (c_bool, _HANDLE, c_uint64, _ERROR),
    "wits_mind_progress": (POINTER(Progress), _HANDLE, c_uint64, _ERROR),
    "wits_mind_plan": (POINTER(Bytes), _HANDLE, _ERROR),
    "wits_mind_save": (POINTER(Bytes), _HANDLE, _ERROR),
    "wits_mind_load": (_HANDLE, _HANDLE, Bytes, _ERROR),
}
