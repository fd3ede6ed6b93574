#include "analysis/story/notes.h"

#include <inttypes.h>

#include "analysis/story/deed_words.h"
#include "analysis/story/sense_words.h"
#include "analysis/story/story.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "common/wire/fields.h"
#include "common/wire/sensations.h"

/* By Wits__TaskState. */
static const struct {
    const char *kind, *verb, *asked_as;
} task_states[] = {{"start", "starts", "task start"},
                   {"done", "has done", "task do finish"},
                   {"give_up", "gives up", "task give up fail"},
                   {"put_off", "puts off", "task put off"}};

#define STATE_OF(note) task_states[(note)->task->state % COUNT_OF(task_states)]

/* The words of the log. */

/* Two digits are enough for a probability, but a sum of rates is shown whole. */
static void add_scores(buffer *out, Wits__Score *const *scores, size_t count) {
    for (size_t i = 0; i < count; i++)
        buffer_format(out, "%s%s %.*g", i ? ", " : "", scores[i]->type,
                      scores[i]->value < 1 ? 2 : 6, scores[i]->value);
}

void add_dormancy(buffer *out, const Wits__LearnedRule *learned) {
    for (size_t i = 0; i < learned->n_absent_places; i++)
        buffer_format(out, "%s%s", i ? " or " : DORMANT_WORDS, learned->absent_places[i]);
}

static void add_rule(buffer *out, const Wits__Note *note) {
    buffer_format(out, "%s from %s%s",
                  note->source == WITS__SOURCE__SOURCE_INHERITED ? "inherits" : "learns",
                  note->origin, note->rule->n_absent_places > 0 ? " a rule that is " : "");
    add_dormancy(out, note->rule);
    buffer_format(out, ": %s", note->rule->text);
}

static void add_rates(buffer *out, const Wits__Note *note) {
    const Wits__Rates *rates = note->rates;
    buffer_format(out, "rates for %s", rates->place_type);
    if (rates->visits) {
        uint64_t visits = rates->visits->certain + rates->visits->guessed;
        buffer_format(out, ", after %" PRIu64 " visit%s", visits, text_plural(visits));
    }
    buffer_add_text(out, rates->n_things > 0 ? ": " : "");
    add_scores(out, rates->things, rates->n_things);
}

static void add_expectation(buffer *out, const Wits__Note *note) {
    if (note->source == WITS__SOURCE__SOURCE_INHERITED)
        buffer_format(out, "knows from %s that ", note->origin);
    else
        buffer_format(out, "%s%s that ", *note->origin ? "hears from " : "expects", note->origin);
    add_affordance(out, note->affordance);
}

static void add_guess(buffer *out, const Wits__Note *note) {
    const Wits__Classification *guess = note->classification;
    buffer_format(out, "classes %s as %s (", guess->place, *guess->type ? guess->type : "unknown");
    add_scores(out, guess->scores, MIN(guess->n_scores, 3));
    buffer_add_text(out, ")");
}

static void add_task(buffer *out, const Wits__Note *note) {
    buffer_format(out, "%s \"%s\"%s%s", STATE_OF(note).verb, note->task->title,
                  *note->task->detail ? ": " : "", note->task->detail);
}

static void add_known_place(buffer *out, const Wits__Note *note) {
    buffer_add_text(out, "learns of ");
    add_place(out, note->place);
    buffer_format(out, "%s%s", *note->origin ? " from " : "", note->origin);
}

static void add_thing(buffer *out, const Wits__Note *note) {
    buffer_format(out, "sees %s in %s", note->thing->name,
                  note->thing->n_inside ? note->thing->inside[0] : note->thing->place);
}

static void add_lesson(buffer *out, const Wits__Note *note) {
    const Wits__LessonReport *lesson = note->lesson;
    buffer_format(out, "lesson on %s %s %s has status %u: %s%s%s", lesson->goal,
                  lesson->as_instructor ? "for" : "from", lesson->partner, lesson->status,
                  lesson->reason, *lesson->detail ? "; " : "", lesson->detail);
}

static void add_concept_count(buffer *out, const Wits__Note *note) {
    size_t count = note->concepts->n_fluents;
    buffer_format(out, "now has %zu concept%s", count, text_plural(count));
}

static void add_hearsay(buffer *out, const Wits__Note *note) {
    buffer_format(out, "hears from %s that ", note->origin);
    add_sighting(out, note->hearsay);
}

static void add_report(buffer *out, const Wits__Note *note) {
    buffer_format(out, "reports %s: %.15g", note->report->name, note->report->value);
}

static void add_learned_skill(buffer *out, const Wits__Note *note) {
    if (note->source == WITS__SOURCE__SOURCE_TOLD)
        buffer_format(out, "learns from %s how to ", note->origin);
    else if (note->source == WITS__SOURCE__SOURCE_REASONED)
        buffer_format(out, "works out, from %u success%s%s, how to ", note->skill->successes,
                      note->skill->successes == 1 ? "" : "es",
                      note->skill->n_failures ? " and from failure" : "");
    else if (note->source == WITS__SOURCE__SOURCE_INHERITED)
        buffer_format(out, "remembers from %s how to ", note->origin);
    else
        buffer_add_text(out, "knows how to ");
    add_skill(out, note->skill);
}

static void add_plan(buffer *out, const Wits__Note *note) {
    buffer_format(out, "plans, for %s: ", note->plan->goal);
    for (size_t i = 0; i < note->plan->n_steps; i++)
        buffer_format(out, "%s%s", i ? ", " : "", note->plan->steps[i]);
}

static void add_consultation(buffer *out, const Wits__Note *note) {
    const Wits__Consultation *call = note->consultation;
    buffer_format(out, "consults %s", call->model);
    if (call->prompt_tokens > 0 || call->answer_tokens > 0)
        buffer_format(out, " (%u + %u tokens)", call->prompt_tokens, call->answer_tokens);
    if (*call->fault)
        buffer_format(out, " in vain: %s%s", call->fault, *call->answer ? "; it answers " : "");
    else
        buffer_add_text(out, ", which answers ");
    /* A model may lay its JSON out over many lines. */
    for (const char *at = call->answer; *at;) {
        size_t length = strcspn(at, "\n\r\t");
        buffer_add(out, at, length);
        at += length + strspn(at + length, "\n\r\t ");
        buffer_add_text(out, *at ? " " : "");
    }
}

static void add_plain_intent(buffer *out, const Wits__Note *note) {
    add_intent(out, note->intent, NULL);
}

/* The words of `wits why`. */

static void explain_sighting(buffer *out, const Wits__Note *note) {
    const Wits__Thing *thing = note->thing;
    buffer_format(out, "%s %s", note->source == WITS__SOURCE__SOURCE_SEEN ? "sees" : "knows of",
                  thing->name);
    if (*thing->type)
        buffer_format(out, " (%s%s%s)", thing->color, *thing->color ? " " : "", thing->type);
    if (*thing->held_by)
        buffer_format(out, " held by %s", thing->held_by);
    else if (*thing->on)
        buffer_format(out, " on %s", thing->on);
    else if (thing->n_inside > 0)
        buffer_format(out, " in %s", thing->inside[0]);
    if (*thing->place)
        buffer_format(out, " in %s", thing->place);
}

static void explain_rates(buffer *out, const Wits__Note *note) {
    const Wits__Rates *rates = note->rates;
    if (note->source != WITS__SOURCE__SOURCE_COMMON_SENSE) {
        buffer_add_text(out, "has ");
        add_rates(out, note);
        return;
    }
    buffer_format(out, "knows that %s %s tends to hold ", text_article(rates->place_type),
                  rates->place_type);
    for (size_t i = 0; i < rates->n_things; i++)
        buffer_format(out, "%s%s", i ? ", " : "", rates->things[i]->type);
}

static void explain_affordance(buffer *out, const Wits__Note *note) {
    const Wits__Affordance *known = note->affordance;
    static const char *const verbs[] = {[WITS__SOURCE__SOURCE_SEEN] = "finds",
                                        [WITS__SOURCE__SOURCE_TOLD] = "hears",
                                        [WITS__SOURCE__SOURCE_INHERITED] = "knows"};
    const char *verb = note->source < COUNT_OF(verbs) ? verbs[note->source] : NULL;
    if (note->deters)
        buffer_format(out, "wants to avoid %s, as it ", known->thing);
    buffer_format(out, "%s that ", verb ? verb : "expects");
    add_affordance(out, known);
}

static void explain_lesson(buffer *out, const Wits__Note *note) {
    const Wits__LessonReport *lesson = note->lesson;
    buffer_format(out, "%s a lesson on %s %s %s: %s%s%s", lesson->as_instructor ? "gives" : "takes",
                  lesson->goal, lesson->as_instructor ? "to" : "from", lesson->partner,
                  lesson->reason, *lesson->detail ? "; " : "", lesson->detail);
}

/* Topics. */

static void refine_place(topic *about, const Wits__Note *note, arena *memory) {
    (void)memory;
    about->rank = note->source == WITS__SOURCE__SOURCE_TOLD ? TOPIC_NEWS : TOPIC_BELIEF;
}

static void refine_task(topic *about, const Wits__Note *note, arena *memory) {
    (void)memory;
    about->verbs = STATE_OF(note).asked_as;
    if (note->task->state == WITS__TASK_STATE__TASK_STATE_STARTED)
        about->rank = TOPIC_BELIEF;
}

static void refine_lesson(topic *about, const Wits__Note *note, arena *memory) {
    (void)memory;
    about->verbs = note->lesson->as_instructor ? "lesson teach" : "lesson";
}

static void refine_affordance(topic *about, const Wits__Note *note, arena *memory) {
    buffer outcome = {0};
    sensations_add_words(&outcome, note->affordance->outcome, note->affordance->n_outcome);
    about->details[0] =
        arena_format(memory, "%s %s", note->affordance->verb, buffer_text(&outcome));
    about->rank = note->deters ? TOPIC_NEWS : TOPIC_BELIEF;
    about->verbs = note->deters ? "avoid expect" : "expect";
    vec_free(&outcome);
}

static void refine_rates(topic *about, const Wits__Note *note, arena *memory) {
    buffer things = {0};
    for (size_t i = 0; i < note->rates->n_things; i++)
        buffer_format(&things, "%s ", note->rates->things[i]->type);
    about->details[0] = arena_text(memory, buffer_text(&things));
    vec_free(&things);
}

/* The log as JSON. docs/runs.md lists each kind's fields. */

static const char *kind_of_task(const Wits__Note *note) {
    return STATE_OF(note).kind;
}

static const char *kind_of_rule(const Wits__Note *note) {
    return note->source == WITS__SOURCE__SOURCE_INHERITED ? "inherit" : "learn";
}

static const char *kind_of_skill(const Wits__Note *note) {
    return note->source == WITS__SOURCE__SOURCE_GIVEN ? "note" : "learn";
}

static void log_skill(json_t *object, const Wits__Note *note) {
    json_set_text(object, "concept", note->skill->verb);
    json_object_set_new(object, "teacher", json_string(note->origin));
    json_object_set_new(object, "skill", message_to_json(&note->skill->base));
}

static void log_plan(json_t *object, const Wits__Note *note) {
    json_object_update_missing_new(object, message_to_json(&note->plan->base));
}

static void log_consultation(json_t *object, const Wits__Note *note) {
    const Wits__Consultation *call = note->consultation;
    json_set_text(object, "model", call->model);
    json_set_text(object, "prompt", call->prompt);
    json_set_text(object, "answer", call->answer);
    json_object_set_new(object, "prompt_tokens", json_integer(call->prompt_tokens));
    json_object_set_new(object, "answer_tokens", json_integer(call->answer_tokens));
    json_set_text(object, "fault", call->fault);
}

static void log_classification(json_t *object, const Wits__Note *note) {
    const Wits__Classification *guess = note->classification;
    json_t *scores = json_object();
    for (size_t i = 0; i < guess->n_scores; i++)
        json_object_set_new(scores, guess->scores[i]->type,
                            json_plain_number(guess->scores[i]->value));
    json_set_text(object, "place", guess->place);
    json_set_text(object, "type", *guess->type ? guess->type : "unknown");
    json_object_set_new(object, "confidence", json_plain_number(guess->confidence));
    json_object_set_new(object, "scores", scores);
    json_set_text(object, "method", guess->rule);
}

static void log_lesson(json_t *object, const Wits__Note *note) {
    const Wits__LessonReport *lesson = note->lesson;
    json_set_text(object, "concept", lesson->concept_name);
    json_object_set_new(object, "role",
                        json_string(lesson->as_instructor ? "instructor" : "learner"));
    json_object_set_new(object, "status", json_integer(lesson->status));
    json_object_update_missing_new(object, message_to_json(&lesson->base));
    json_object_del(object, "concept_name");
    json_object_del(object, "as_instructor");
}

static void log_rule(json_t *object, const Wits__Note *note) {
    json_set_text(object, "concept", note->rule->concept_name);
    json_set_text(object, "rule", note->rule->text);
    bool is_inherited = note->source == WITS__SOURCE__SOURCE_INHERITED;
    json_set_text(object, is_inherited ? "inherited_from" : "teacher", note->origin);
    if (is_inherited)
        json_object_set_new(object, "dormant", json_boolean(note->rule->n_absent_places > 0));
    json_object_update_missing_new(object, message_to_json(&note->rule->base));
    json_object_del(object, "concept_name");
    json_object_del(object, "text");
    json_object_del(object, "declarations");
    json_object_del(object, "example");
}

static void log_forgotten(json_t *object, const Wits__Note *note) {
    json_set_text(object, "concept", note->forgotten->concept_name);
    json_set_text(object, "rule", note->forgotten->text);
    json_set_text(object, "reason", note->forgotten->reason);
}

static void log_report(json_t *object, const Wits__Note *note) {
    add_reading_json(object, note->report);
}

static void log_task(json_t *object, const Wits__Note *note) {
    json_object_set_new(object, "task", json_integer(note->task->number));
    json_set_text(object, "title", note->task->title);
    json_set_text(object, "detail", note->task->detail);
}

// clang-format off
#define KIND(NAME) [WITS__NOTE__CHANGE_##NAME]
static const note_kind kinds[] = {
    KIND(_NOT_SET) = {"notes: ", .fields = {TOPIC_ROUTINE, .verbs = "note"}},
    KIND(REMARK) = {"notes: {.}", .fields = {TOPIC_BELIEF, "note", .details = {".", "origin"}}},
    KIND(PLACE) = {
        .write = add_known_place, .about = ABOUT_A_PLACE,
        .fields = {TOPIC_BELIEF, "learn", "name", "type", {"origin"}}, refine_place},
    KIND(THING) = {
        .write = add_thing, explain_sighting, .about = ABOUT_A_THING,
        .fields = {TOPIC_BELIEF, "see", "name", "type", {"place", "color"}}},
    KIND(GONE) = {"finds {.} gone", .fields = {TOPIC_BELIEF, "find gone miss", .subject = "."}},
    KIND(FADED) = {
        "forgets where {.} is", .fields = {TOPIC_BELIEF, "forget where", .subject = "."}},
    KIND(HEARSAY) = {
        .write = add_hearsay, .about = ABOUT_A_THING,
        .fields = {TOPIC_NEWS, "hear", "thing", "type", {"place.name", "origin"}}},
    KIND(RATES) = {
        .write = add_rates, explain_rates,
        {TOPIC_ROUTINE, "rate hold", .type = "place_type"}, refine_rates},
    KIND(CLASSIFICATION) = {
        .write = add_guess, .about = ABOUT_A_PLACE,
        .fields = {TOPIC_NEWS, "class classify guess", "place", .type = "type"},
        .log_kind = "classify", .add_json = log_classification},
    KIND(IS_A) = {
        "knows that {type} is a kind of {kind_of}",
        .fields = {TOPIC_ROUTINE, "kind", "type", "kind_of", {"origin"}}},
    KIND(TASK) = {
        .write = add_task, .fields = {TOPIC_NEWS, "task", "title", .details = {"detail"}},
        refine_task, .choose_log_kind = kind_of_task, log_task},
    KIND(INTENT) = {.write = add_plain_intent, .fields = {TOPIC_ACT, "", .subject = "target"}},
    KIND(LESSON) = {
        .write = add_lesson, explain_lesson,
        {TOPIC_BELIEF, "lesson", "concept_name", .details = {"goal", "partner"}}, refine_lesson,
        .log_kind = "lesson", .add_json = log_lesson},
    KIND(RULE) = {
        .write = add_rule, .about = ABOUT_A_RULE,
        .fields = {TOPIC_NEWS, "rule learn inherit", "concept_name", .details = {"text", "origin"}},
        .choose_log_kind = kind_of_rule, log_rule},
    KIND(FORGOTTEN) = {
        "forgets, as {reason}: {text}",
        .fields = {TOPIC_NEWS, "forget", "concept_name", .details = {"text"}},
        .log_kind = "forget", .add_json = log_forgotten},
    KIND(MATCH) = {"finds that {query}", .fields = {TOPIC_BELIEF, "match find", .subject = "query"}},
    KIND(REPORT) = {
        .write = add_report, .fields = {TOPIC_BELIEF, "report", .subject = "name"},
        .log_kind = "report", .add_json = log_report},
    KIND(SKILL) = {
        .write = add_learned_skill,
        .fields = {TOPIC_NEWS, "learn know how", "verb", .details = {"then", "origin"}},
        .choose_log_kind = kind_of_skill, log_skill},
    KIND(PLAN) = {
        .write = add_plan, .fields = {TOPIC_NEWS, "plan", .subject = "goal"},
        .log_kind = "plan", .add_json = log_plan},
    KIND(CONSULTATION) = {
        .write = add_consultation,
        .fields = {TOPIC_BELIEF, "consult model prompt", "model", .details = {"answer", "fault"}},
        .log_kind = "consult", .add_json = log_consultation},
    KIND(CONCEPTS) = {.write = add_concept_count, .fields = {TOPIC_ROUTINE, .verbs = "concept"}},
    KIND(AFFORDANCE) = {
        .write = add_expectation, explain_affordance,
        {TOPIC_BELIEF, "expect", "thing", .details = {NULL, "origin"}}, refine_affordance,
        ABOUT_AN_AFFORDANCE},
};
// clang-format on

const note_kind *note_kind_of(const Wits__Note *note) {
    bool has_row = note->change_case < COUNT_OF(kinds) && kinds[note->change_case].fields.verbs;
    return &kinds[has_row ? note->change_case : WITS__NOTE__CHANGE__NOT_SET];
}

/* `path` may end at a closing brace. */
static const char *text_at(field_value from, const char *path) {
    size_t length = strcspn(path, ".}");
    if (from.kind != FIELD_MESSAGE || !from.message)
        return from.kind == FIELD_TEXT && length == 0 ? (const char *)from.bytes.bytes : "";
    const ProtobufCMessageDescriptor *type = from.message->descriptor;
    for (const ProtobufCFieldDescriptor *field = type->fields;
         field < type->fields + type->n_fields; field++)
        if (strncmp(field->name, path, length) == 0 && !field->name[length] &&
            field_count(from.message, field) > 0)
            return text_at(field_get(from.message, field, 0),
                           path + length + (path[length] == '.'));
    return "";
}

const char *note_field(const Wits__Note *note, const char *field) {
    const ProtobufCFieldDescriptor *content =
        protobuf_c_message_descriptor_get_field(note->base.descriptor, note->change_case);
    if (field && strncmp(field, "origin", strlen("origin")) == 0)
        return note->origin;
    return field && content ? text_at(field_get(&note->base, content, 0), field) : "";
}

void note_add_words(buffer *out, const Wits__Note *note) {
    const note_kind *kind = note_kind_of(note);
    if (kind->write)
        kind->write(out, note);
    for (const char *at = kind->sentence; at && *at; at++) {
        if (*at != '{') {
            buffer_add(out, at, 1);
            continue;
        }
        buffer_add_text(out, note_field(note, at + 1));
        at += strcspn(at, "}");
    }
}

topic note_topic(const Wits__Note *note, arena *memory) {
    const note_kind *kind = note_kind_of(note);
    topic about = kind->fields;
    const char **texts[] = {&about.subject, &about.type, &about.details[0], &about.details[1]};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = note_field(note, *texts[i]);
    if (kind->refine_topic)
        kind->refine_topic(&about, note, memory);
    return about;
}
