#include "analysis/measures/account.h"

#include <inttypes.h>

#include "common/base/output.h"
#include "common/base/text.h"
#include "common/space/geometry.h"

enum { MOST_AGENTS_TOLD = 6, MOST_LINES_EACH = 24 };

/* What is counted for everyone, and how the count reads. */
typedef enum {
    TALLY_DONE,
    TALLY_GIVEN_UP,
    TALLY_LEARNED,
    TALLY_CLASSIFIED,
    TALLY_TOLD,
    TALLY_TIPPED,
    TALLY_WARNED,
    TALLY_BOUNCED,
    TALLY_MISFIRED,
    TALLY_MESSAGES,
    TALLY_BIRTHS,
    TALLY_DEATHS,
    TALLIES
} tally_kind;
static const char *const tally_labels[TALLIES] = {
    "tasks done",       "tasks given up",   "rules learned",
    "rooms classified", "places heard of",  "things heard of",
    "warnings taken",   "messages bounced", "scheduled events that failed",
    "messages",         "agents born",      "agents removed"};

typedef struct {
    const char *name;
    uint64_t walked;
    const char *lines[MOST_LINES_EACH];
    size_t count;    /* Including those that did not fit. */
    size_t concepts; /* How many it holds. */
} highlights;

typedef struct {
    uint32_t number;
    bool is_put_off;
} open_task;

typedef struct {
    uint64_t walked;
    VEC(open_task) tasks;
    highlights *told; /* NULL for most. */
} progress;

struct account {
    VEC(progress) by_agent;
    uint64_t walked;
    uint64_t tallies[TALLIES];
    uint64_t calls, failed_calls, invalid_answers, prompt_tokens, answer_tokens;
    const char *first_fault; /* Of a call that had no answer. */
    highlights told[MOST_AGENTS_TOLD];
    size_t told_count;
    bool has_untold;
    arena memory;
};

account *account_new(void) {
    return memory_new(1, sizeof(account));
}

void account_destroy(account *self) {
    if (!self)
        return;
    arena_free(&self->memory);
    vec_each (each, &self->by_agent)
        vec_free(&each->tasks);
    vec_free(&self->by_agent);
    free(self);
}

static tally_kind tally_for(const story_entry *entry) {
    const Wits__Note *note = entry->note;
    if (text_equal(entry->kind, "bounce"))
        return TALLY_BOUNCED;
    if (text_equal(entry->kind, "failed") && !*entry->agent)
        return TALLY_MISFIRED;
    if (entry->event && entry->event->cause && text_equal(entry->kind, "spawn"))
        return TALLY_BIRTHS;
    if (entry->event)
        return entry->event->message ? TALLY_MESSAGES : TALLIES;
    if (!note)
        return TALLIES;
    if (text_equal(entry->kind, "done"))
        return TALLY_DONE;
    if (text_equal(entry->kind, "give_up"))
        return TALLY_GIVEN_UP;
    if (text_equal(entry->kind, "learn"))
        return TALLY_LEARNED;
    if (text_equal(entry->kind, "classify"))
        return TALLY_CLASSIFIED;
    if (note->change_case == WITS__NOTE__CHANGE_HEARSAY)
        return TALLY_TIPPED;
    if (note->change_case == WITS__NOTE__CHANGE_AFFORDANCE &&
        note->source == WITS__SOURCE__SOURCE_TOLD)
        return TALLY_WARNED;
    bool was_told =
        note->change_case == WITS__NOTE__CHANGE_PLACE && note->source == WITS__SOURCE__SOURCE_TOLD;
    /* A place note with a cause adds only doors to a place whose type was known. */
    return was_told && *note->place->type && note->n_causes == 0 ? TALLY_TOLD : TALLIES;
}

static highlights *highlights_of(account *self, progress *own, const char *name) {
    if (!own->told && self->told_count < MOST_AGENTS_TOLD) {
        own->told = &self->told[self->told_count++];
        *own->told = (highlights){arena_text(&self->memory, name), .walked = own->walked};
    }
    self->has_untold |= !own->told;
    return own->told;
}

static void track_task(progress *own, const Wits__TaskReport *report) {
    for (size_t i = own->tasks.count; i-- > 0;)
        if (own->tasks.items[i].number == report->number)
            own->tasks.items[i] = own->tasks.items[--own->tasks.count];
    bool is_put_off = report->state == WITS__TASK_STATE__TASK_STATE_PUT_OFF;
    if (is_put_off || report->state == WITS__TASK_STATE__TASK_STATE_STARTED)
        vec_push(&own->tasks, (open_task){report->number, is_put_off});
}

static void track_walk(account *self, progress *own, uint64_t so_far) {
    if (so_far <= own->walked)
        return;
    self->walked += so_far - own->walked;
    own->walked = so_far;
    if (own->told)
        own->told->walked = so_far;
}

static void track_call(account *self, const Wits__Consultation *call) {
    bool has_failed = *call->fault && !*call->answer;
    self->calls++;
    self->failed_calls += has_failed;
    self->invalid_answers += *call->fault && *call->answer;
    self->prompt_tokens += call->prompt_tokens;
    self->answer_tokens += call->answer_tokens;
    if (has_failed && !self->first_fault)
        self->first_fault = arena_text(&self->memory, call->fault);
}

static bool is_worth_a_line(const story_entry *entry, tally_kind tally) {
    if (!entry->note || entry->note->change_case != WITS__NOTE__CHANGE_LESSON)
        return tally < TALLY_BOUNCED || text_equal(entry->kind, "take");
    const Wits__LessonReport *lesson = entry->note->lesson;
    /* Its end, not its start. */
    return lesson->status == 0 && !lesson->as_instructor && entry->note->n_causes > 0;
}

void account_add(account *self, const story_entry *entry) {
    tally_kind tally = tally_for(entry);
    if (tally < TALLIES)
        self->tallies[tally]++;
    if (entry->number == NONE)
        return;
    vec_extend(&self->by_agent, (size_t)entry->number + 1);
    progress *so_far = &self->by_agent.items[entry->number];
    if (entry->event)
        track_walk(self, so_far, entry->event->walked);
    if (entry->note && entry->note->change_case == WITS__NOTE__CHANGE_TASK)
        track_task(so_far, entry->note->task);
    if (entry->note && entry->note->change_case == WITS__NOTE__CHANGE_CONSULTATION)
        track_call(self, entry->note->consultation);
    bool is_of_concepts = entry->note && entry->note->change_case == WITS__NOTE__CHANGE_CONCEPTS;
    if (!is_of_concepts && !is_worth_a_line(entry, tally))
        return;
    highlights *own = highlights_of(self, so_far, entry->agent);
    if (!own)
        return;
    if (is_of_concepts) {
        own->concepts = entry->note->concepts->n_fluents;
        return;
    }
    /* Outcomes of tasks matter most, so they push out the last line if there is no room. */
    if (own->count < MOST_LINES_EACH || tally <= TALLY_GIVEN_UP) {
        arena scratch = {0};
        const char *words = entry_in_words(&scratch, entry);
        own->lines[MIN(own->count, MOST_LINES_EACH - 1)] =
            arena_format(&self->memory, "  tick %-5" PRIu64 " %s", entry->tick, words);
        arena_free(&scratch);
    }
    own->count++;
}

void account_remove(account *self, uint32_t agent) {
    self->tallies[TALLY_DEATHS]++;
    if (agent >= self->by_agent.count)
        return;
    vec_free(&self->by_agent.items[agent].tasks);
    self->by_agent.items[agent] = (progress){0};
}

static void print_calls(const account *self) {
    uint64_t answers = self->calls - self->failed_calls;
    if (answers > 0)
        print_line(stdout,
                   "Valid answers from language models: %" PRIu64 " of %" PRIu64
                   "; tokens: %" PRIu64 " in prompts, %" PRIu64 " in answers.",
                   answers - self->invalid_answers, answers, self->prompt_tokens,
                   self->answer_tokens);
    if (self->failed_calls > 0)
        print_line(stdout, "Calls that had no answer: %" PRIu64 ". The first: %s",
                   self->failed_calls, self->first_fault);
}

void account_print(const account *self) {
    for (const highlights *own = self->told; own < self->told + self->told_count; own++) {
        print_line(stdout, "%s", "");
        print_line(stdout, "%s walked %.0f m.", own->name, (double)own->walked / METRE);
        for (size_t i = 0; i < MIN(own->count, MOST_LINES_EACH); i++) {
            if (i == MOST_LINES_EACH - 1 && own->count > MOST_LINES_EACH)
                print_line(stdout, "  ... %zu more", own->count - MOST_LINES_EACH);
            print_line(stdout, "%s", own->lines[i]);
        }
        if (own->concepts > 0)
            print_line(stdout, "  It has found %zu concept%s in its sensations.", own->concepts,
                       text_plural(own->concepts));
    }

    printf("\n%sIn all: %.0f m walked",
           self->has_untold ? "Other agents' stories are in the log. " : "",
           (double)self->walked / METRE);
    for (tally_kind tally = TALLY_DONE; tally < TALLIES; tally++)
        if (self->tallies[tally] > 0)
            printf("; %s: %" PRIu64, tally_labels[tally], self->tallies[tally]);
    size_t put_off = 0;
    size_t unfinished = 0;
    vec_each (each, &self->by_agent) {
        vec_each (task, &each->tasks) {
            put_off += task->is_put_off;
            unfinished += !task->is_put_off;
        }
    }
    if (unfinished > 0)
        printf("; tasks still under way: %zu", unfinished);
    if (put_off > 0)
        printf("; tasks put off for want of a lesson: %zu", put_off);
    puts(".");
    print_calls(self);
}
