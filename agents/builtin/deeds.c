/* Starting actions with their reasons, and learning from how they end. */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "agents/builtin/mind.h"
#include "common/base/text.h"

const char *mind_phrase(mind *self, const char *format, ...) {
    error text;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&text, format, arguments);
    va_end(arguments);
    return arena_text(&self->commons->step_memory, text.message);
}

void mind_narrate(mind *self, const char *format, ...) {
    if (!self->commons->narrate)
        return;
    error text;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&text, format, arguments);
    va_end(arguments);
    buffer line = {0};
    text_add_printable(&line, text.message);
    printf("%" PRIu64 " %s %s\n", wits_tick(self->agent), wits_name(self->agent),
           buffer_text(&line));
    vec_free(&line);
}

bool mind_is_going(const mind *self) {
    return self->doing.state == DEED_UNDER_WAY && text_equal(self->doing.verb, "go");
}

bool mind_has_just(const mind *self, const char *verb, bool succeeded) {
    return self->doing.state == (succeeded ? DEED_SUCCEEDED : DEED_FAILED) &&
           text_equal(self->doing.verb, verb);
}

void mind_note_intent(mind *self, const char *verb, const char *target, motive why) {
    const notebook *notes = &self->memory.notes;
    Wits__Note *note = NOTE(notes, INTENT, REASONED);
    note->intent = wire_new(notes->memory, intent);
    note->intent->verb = arena_text(notes->memory, verb);
    note->intent->target = arena_text(notes->memory, target);
    note->intent->reason = wire_text(why.text ? why.text : "");
    notebook_add_cause(notes, note, self->task.note);
    if (job_so_far(&self->task)->under_way)
        notebook_add_cause(notes, note, job_so_far(&self->task)->match_note);
    notebook_add_cause(notes, note, goal_so_far(&self->task)->plan_note);
    for (size_t i = 0; i < COUNT_OF(why.causes); i++)
        notebook_add_cause(notes, note, why.causes[i]);
    self->task.last_act = note->id;
}

static bool is_under_way(const deed *doing, const char *verb, const char *target) {
    return doing->state == DEED_UNDER_WAY &&
           ((text_equal(doing->verb, verb) && text_equal(doing->target, target)) ||
            (doing->clears_way_to && text_equal(verb, "go") &&
             text_equal(doing->clears_way_to, target)));
}

progress mind_pause(mind *self, uint64_t until, motive why) {
    if (mind_is_going(self))
        mind_stop(self);
    mind_wake_by(self, until);
    if (why.text && self->task.paused_until != until) {
        mind_note_intent(self, "wait", "", why);
        mind_narrate(self, "waits, %s", why.text);
    }
    self->task.paused_until = until;
    return WORKING;
}

static progress heed(mind *self, const setback *earlier) {
    const char *link = !*earlier->target ? "" : text_equal(earlier->verb, "go") ? " to " : " ";
    if (setback_is_final(self, earlier))
        return give_up(self, "could not %s%s%s: %s", earlier->verb, link, earlier->target,
                       earlier->reason);
    return mind_pause(
        self, earlier->until,
        (motive){.text = mind_phrase(self, "as it could not %s%s%s: %s", earlier->verb, link,
                                     earlier->target, earlier->reason)});
}

progress mind_act(mind *self, wits_action action, motive why) {
    const char *target = action.target ? action.target : "";
    if (is_under_way(&self->doing, action.verb, target))
        return WORKING;
    /* A walk is the same deed by any door. */
    const char *other = action.other && !text_equal(action.verb, "go") ? action.other : "";
    const setback *earlier = setback_find(self, action.verb, target, other);
    if (earlier && setback_holds(self, earlier))
        return heed(self, earlier);
    self->must_stop = false;
    action.seeking = self->task.search.seeking;
    wits_act(self->agent, action);
    deed next = {DEED_UNDER_WAY, memory_copy_text(action.verb), memory_copy_text(target),
                 .other = memory_copy_text(other)};
    deed_free(&self->doing);
    self->doing = next;

    mind_note_intent(self, next.verb, next.target, why);
    const char *link = mind_is_going(self) ? " to " : " ";
    mind_narrate(self, "decides to %s%s%s%s%s", next.verb, *next.target ? link : "", next.target,
                 why.text ? ", " : "", why.text ? why.text : "");
    return WORKING;
}

Wits__Note *mind_remark(mind *self, Wits__Source source, const char *text) {
    const notebook *notes = &self->memory.notes;
    Wits__Note *note = notebook_add(notes, WITS__NOTE__CHANGE_REMARK, source);
    note->remark = wire_text(text);
    notebook_add_cause(notes, note, self->task.note);
    return note;
}

/* Its place may hold more than was thought, such as a lid that someone has closed. */
static void miss_thing(mind *self, const char *name) {
    atlas *memory = &self->memory;
    uint32_t thing = names_find(&memory->thing_names, name);
    if (thing == NONE)
        return;
    atlas_lose_track(memory, thing);
    place_inside(&memory->places.items[memory->here])->surveyed = 0;
}

void mind_take_outcome(mind *self, const Wits__Outcome *outcome) {
    atlas *memory = &self->memory;
    deed *doing = &self->doing;
    if (doing->state != DEED_UNDER_WAY)
        return;
    doing->state = outcome->succeeded ? DEED_SUCCEEDED : DEED_FAILED;
    doing->reason = outcome->reason;
    doing->cause = failure_named(outcome->reason);
    memory->edition++;
    setbacks_take_outcome(self);
    uint32_t thing = names_find(&memory->thing_names, doing->target);
    uint32_t place = names_find(&memory->place_names, doing->target);
    if (thing != NONE && text_equal(doing->verb, "open"))
        memory->things.items[thing].looked_into = memory->now;
    if (outcome->succeeded)
        return;
    bool is_missing = doing->cause == FAILURE_NOT_HERE || doing->cause == FAILURE_NO_WAY_THERE;
    if (place != NONE && is_missing)
        memory->places.items[place].unreachable = true;
    else if (is_missing)
        miss_thing(self, *doing->other && thing != NONE && atlas_holds(memory, thing)
                             ? doing->other
                             : doing->target);
    else if (thing != NONE)
        id_list_add(&self->task.refused, thing);
}
