"""An instructor that gives one lesson at once, with the fault that its last argument names."""

import sys

from bare import answer, encoded_decision, socket, turns


def literal(predicate, *terms, relation="RELATION_HOLDS"):
    encoded = [{"variable": t} if isinstance(t, int) else {"constant": {"text": t}} for t in terms]
    return {"relation": relation, "predicate": predicate, "terms": encoded}


def rule(*body):
    return {"head": literal("nice", 0), "body": body}


IS_CUP = literal("type", 0, "cup")
IS_RED = literal("color", "cup_1", "red")
THEORIES = {
    "unsafe": [rule(literal("open", 0, relation="RELATION_NOT"))],
    "unstratified": [rule(IS_CUP, literal("nice", 0, relation="RELATION_NOT"))],
    "malformed": [rule(IS_CUP, {"relation": "RELATION_LESS", "terms": [{"sign": "+"}]})],
    "asserted": [rule(literal("color", 0, "red")), {"head": IS_RED}],
    "explosive": [rule(*(literal("type", n, "cup") for n in range(14)), literal("open", 13))],
}

fault = sys.argv[-1]
lesson = {
    "goal": {"relation": "RELATION_LESS"} if fault == "no goal" else literal("nice", "cup_1"),
    "things": ["cup_1"],
    "example": [IS_RED] if fault == "false claim" else [],
    "theory": {"rules": THEORIES.get(fault, [rule(IS_CUP)])},
}
message = {"to": "learner", "act": "ACT_EXPLAIN", "lesson": lesson}
for tick, _ in turns():
    messages = [message] if tick == 0 else []
    socket.send(answer(tick, encoded_decision(messages=messages, progress="PROGRESS_FINISHED")))
