# Small faults that `./dev faults` plants, one at a time. `old` occurs once in `file`, and becomes
# `new`. If no unit test fails, the files of tests/system in `system` are tried.
- breaks: a thing can be put into a closed container
  file: common/logic/handling.c
  old: "closed(Other)"
  new: "closed(Target)"
  system: [test_scenarios.py]
- breaks: a thing is not sensed from the very edge of its range
  file: world/senses.c
  old: "near.key <= smart->ranges[sense]"
  new: "near.key < smart->ranges[sense]"
  system: [test_senses.py]
- breaks: the same agent wins a contested object on every tick
  file: world/activities.c
  old: "{actor->lot + self->tick}"
  new: "{actor->lot}"
  system: [test_determinism.py]
- breaks: an agent can give a thing to itself
  file: common/logic/handling.c
  old: "+ may_handle(Agent, Other)"
  new: "+ fixed(Other)"
  system: [test_scenarios.py]
- breaks: an agent may send one message more than its quota
  file: broker/core/mail.c
  old: "rank >= self->plan->quota"
  new: "rank > self->plan->quota"
  system: [test_protocol.py]
- breaks: a token opens the seats of another process
  file: broker/core/admission.c
  old: "!claimed || (ticket != NONE && claimed->ticket != ticket)"
  new: "!claimed"
  system: [test_protocol.py, test_seats.py]
- breaks: an agent that has replied is asked again when a run is resumed
  file: broker/core/barrier.c
  old: "woken->lost || woken->turn == SEAT_ANSWERED"
  new: "woken->lost"
  system: [test_recovery.py, test_resume.py]
- breaks: the directory lists a topic only if its last subscriber is present
  file: broker/core/directory.c
  old: "heard |= self"
  new: "heard = self"
  system: [test_protocol.py]
- breaks: subsumption keeps the bindings of a choice that failed
  file: agents/minds/teaching/subsumption.c
  old: "        undo_to(self, mark);"
  new: "        undo_to(self, self->trail.count);"
  system: [test_lessons.py]
- breaks: a pair that was seen just often enough is not learned
  file: agents/minds/concepts/statistics.c
  old: "table.both >= needed.least_count"
  new: "table.both > needed.least_count"
  system: [test_learn.py, test_tolerant.py]
- breaks: a count far below what chance gives passes as significant
  file: agents/minds/concepts/statistics.c
  old: "return observed > expected &&"
  new: "return observed > 0 &&"
  system: [test_learn.py, test_tolerant.py]
- breaks: rooms that tie are ranked in the reverse order of their names
  file: agents/minds/places/classify.c
  old: "strcmp(a->name, b->name)"
  new: "strcmp(b->name, a->name)"
  system: [test_knowledge.py]
