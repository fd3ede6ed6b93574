"""A field that is added to a saved structure must be named by the code that saves it, or be listed
here. The unit suite `snapshot` then checks that it is saved rightly."""

import re

import pytest
from harness import ROOT

BORROWED = "borrowed, or given to the constructor"
PASSING = "means nothing between two ticks"
DERIVED = "worked out again from the rest"
UNSAVED = "only in a scenario's own rules, which are never saved"

# For each file that saves: the headers whose structures it covers, and the fields left out.
WALKS = {
    "world/snapshot.c": (
        ["world/state.h", "world/feelings.h"],
        {
            DERIVED: """object.lot body.lot world.restless world.timers world.state_timers
                world.sense_timers object.looks place.looks place.biggest_first place.crowd
                place.smart_things place.farthest_sensed place.smart_things_until
                body.speed activity.waypoint object.id body.id world.names
                world.named world.behaviours entity_table.capacity activity.door world.laws
                world.rewards world.usual_type world.handlings law_query world.are_laws_plain
                world.is_swept world.place_types world.place_attributes world.outlook""",
            PASSING: """sighting sensation_pool object.noticed_mark object.shown_mark
                object.inspected_mark object.changed_mark place.changed place.stirred senses.contact
                senses.contact_is_new senses.is_listed body.awake body.entered body.survey
                body.shown body.percept world.routes world.percept_memory world.batch world.awake
                world.stirred world.changed_places world.came_or_went world.stimulated world.scratch
                world.sensed world.spare_stimuli world.nearest world.percepts world.packed
                world.changes world.marks body.has_news body.outcome body.new_company
                world.spare_ids world.neighbours world.draft body.heard body.heard_count gesture
                body.gestures body.gesture_count world.retired world.tallies effect_step making
                occasion place_mark body.looks_changed_at body.new_views body.tells_here
                body.tells_own body.tells_ties object.used_at object.users place.expected
                place.view_has_changed traits.is_stale world.changed_views world.events_stated
                world.folded_changes world.looks_changed_at world.place_marks world.place_search
                world.stale world.steps world.tick_memory world.words spectacle""",
        },
    ),
    "agents/builtin/snapshot.c": (
        ["agents/builtin/mind.h", "agents/builtin/lesson.h"],
        {
            BORROWED: "builtin_commons",
            DERIVED: """mind.own_rules hunt.shortlisted hunt.unknown hunt.unknown_in
                job_state.verdicts mind.revisions""",
            PASSING: """motive inquiry speaking_turn.voices mind.has_seen_news mind.must_stop
                mind.next_part mind.wake_by mind.has_only_met_people""",
        },
    ),
    "agents/minds/places/snapshot.c": (
        [f"agents/minds/places/{name}.h" for name in ("atlas", "rates", "hearsay")],
        {
            BORROWED: "atlas.own_name atlas.clock atlas.states_no_doors",
            DERIVED: """type_record rate_table.pairs rate_table.records
                rate_table.may_deny atlas.edition atlas.attribute_changes hearsay.reviewed""",
            PASSING: "rate_evidence quarry",
        },
    ),
    "agents/minds/goals/snapshot.c": (
        ["agents/minds/goals/know_how.h"],
        {BORROWED: "know_how.notes know_how.common_sense"},
    ),
    "agents/minds/teaching/snapshot.c": (
        [f"agents/minds/teaching/{name}.h" for name in ("rulebook", "generalise")],
        {BORROWED: "rulebook.notes rulebook.common_sense", PASSING: "lesson_source"},
    ),
    "agents/minds/concepts/snapshot.c": (
        [
            f"agents/minds/concepts/{name}.h"
            for name in ("sensorium_parts", "trials", "predictions", "vocabulary")
        ],
        {
            BORROWED: "sensorium.temperament sensorium.notes sensorium.doubts_blame",
            DERIVED: """word.is_avoided word.is_sought vocabulary.streams vocabulary.tokens
                vocabulary.pairs vocabulary.memory""",
        },
    ),
    "agents/minds/concepts/snapshot_log.c": (
        ["agents/minds/concepts/experience.h"],
        {
            DERIVED: """stream_record sensation_record.starts sensation_record.stops
                experience.token_names experience.pairs experience.streams
                experience.streams_changed experience.started experience.stopped""",
            PASSING: """experience.next_active experience.starting experience.stopping
                experience.changing""",
        },
    ),
    "common/logic/archive.c": (
        ["common/logic/theory.h"],
        {
            PASSING: "logic_fault dependencies",
            UNSAVED: """literal.function literal.span literal.first_local literal.local_count
                theory.may_aggregate""",
        },
    ),
}


def code_of(path):
    return re.sub(r"/\*.*?\*/", "", (ROOT / path).read_text(), flags=re.DOTALL)


def fields_of(header):
    structs = re.findall(
        r"^(?:typedef )?struct (\w*) ?\{(.*?)^\} ?(\w*);", code_of(header), re.M | re.S
    )
    for tag, body, name in structs:
        for field in re.findall(r"(\w+)(?:\[\w+\])?[,;]", re.sub(r"\{.*?\}", "", body, flags=re.S)):
            yield name or tag, field


@pytest.mark.parametrize("source", WALKS)
def test_every_field_is_saved_or_listed(source):
    headers, reasons = WALKS[source]
    left_out = set(" ".join(reasons.values()).split())
    named = set(re.findall(r"(?:->|\.)(\w+)", code_of(source)))
    named |= set(re.findall(r"(\w+)_of\(task\)", code_of(source)))  # Parts made on demand.
    named |= set(re.findall(r"atlas_(\w+)_of\(", code_of(source)))
    fields = [pair for header in headers for pair in fields_of(header)]
    missing = {
        f"{struct}.{field}"
        for struct, field in fields
        if field not in named and struct not in left_out
    }
    assert missing == left_out - {struct for struct, _ in fields}
