/* The built-in agent between two steps. A state may be restored among other companions, so what is
 * numbered in the commons goes by name. What is part of the profile goes by its position there. */
#include <limits.h>

#include "agents/builtin/lesson.h"
#include "agents/minds/places/snapshot.h"
#include "common/logic/archive.h"

enum { FORMAT = 3 };

/* For an index that is 0 until it is first set, even if there is nothing yet to number. */
static void archive_loose_index(archive *file, uint32_t *index, size_t count) {
    archive_index_or_none(file, index, MAX(count, 1));
}

static void archive_hunt(archive *file, const atlas *memory, hunt *search) {
    archive_u64(file, &search->began);
    archive_bool(file, &search->has_room);
    archive_loose_index(file, &search->room, memory->places.count);
    archive_indices(file, &search->visited, MAX(memory->places.count, memory->things.count));
    archive_up_to(file, &search->sweeps, UINT_MAX);
    archive_indices(file, &search->asked, memory->people.count);
}

static void archive_job(archive *file, mind *self, job_state *job, size_t step_count) {
    symbols *words = &self->commons->words;
    archive_bool(file, &job->has_query);
    if (job->has_query) {
        archive_rule(file, words, &job->query, &job->memory);
        if (archive_restores(file))
            job->match = rule_new_bindings(&job->query);
        for (uint32_t i = 0; i < job->query.variable_count; i++)
            archive_ground_term(file, words, &job->match[i]);
    }
    archive_bool(file, &job->under_way);
    archive_u64(file, &job->match_note);
    archive_loose_index(file, &job->site, self->memory.places.count);
    archive_up_to(file, &job->step, step_count);
    archive_bool(file, &job->step_acted);
    archive_loose_index(file, &job->it, self->memory.things.count);
    archive_loose_index(file, &job->it_came_from, self->memory.places.count);
    archive_bool(file, &job->has_changed_things);
    archive_up_to(file, &job->step_failures, UINT_MAX);
    archive_size(file, &job->done_count);
    archive_size(file, &job->failed_count);
}

static void archive_wanted(archive *file, const Wits__Choice *choice, const char **wanted) {
    uint32_t drawn = 0;
    while (drawn < choice->n_types && choice->types[drawn] != *wanted)
        drawn++;
    archive_up_to(file, &drawn, choice->n_types);
    *wanted = drawn < choice->n_types ? choice->types[drawn] : NULL;
}

/* Only what the current kind of task can have touched. */
static void archive_progress(archive *file, mind *self, const Wits__Task *given, task_state *task) {
    switch (given->kind_case) {
    case WITS__TASK__KIND_FIND:
        archive_wanted(file, given->find, &task->wanted);
        break;
    case WITS__TASK__KIND_JOB:
        archive_job(file, self, &task->job, given->job->n_steps);
        break;
    case WITS__TASK__KIND_TEACH:
        archive_size(file, &task->teaching.learner);
        archive_size(file, &task->teaching.failures);
        archive_up_to(file, &task->teaching.tries, UINT_MAX);
        archive_bool(file, &task->teaching.must_wait);
        break;
    case WITS__TASK__KIND_PLAY:
        archive_bool(file, &task->play.has_begun);
        archive_loose_index(file, &task->play.thing, self->memory.things.count);
        archive_up_to(file, &task->play.verb, MAX(given->play->n_verbs, 1) - 1);
        break;
    default:
        break;
    }
}

static void archive_task(archive *file, mind *self, task_state *task) {
    const Wits__Profile *profile = wits_profile(self->agent);
    archive_u64(file, &task->began);
    archive_u64(file, &task->note);
    archive_loose_index(file, &task->home, self->memory.places.count);
    archive_hunt(file, &self->memory, &task->search);
    archive_indices(file, &task->refused, self->memory.things.count);
    archive_indices(file, &task->used_up, self->memory.things.count);
    archive_bool(file, &task->has_strolled);
    const char *account = archive_text(file, task->account.message);
    if (archive_restores(file) && *account)
        error_set(&task->account, "%s", account);
    if (profile->n_tasks > 0)
        archive_progress(file, self, profile->tasks[self->task_index], task);
}

/* A key is a match's row of terms, or one place. */
static void archive_handled(archive *file, mind *self, names *handled, bool are_matches) {
    size_t count = archive_count(file, names_count(handled));
    id_list key = {0};
    for (uint32_t i = 0; i < count; i++) {
        key.count = 0;
        size_t size = archive_restores(file) ? 0 : handled->entries.items[i].length;
        vec_extend(&key, size / sizeof *key.items);
        if (key.count > 0)
            memcpy(key.items, names_text(handled, i), size);
        archive_each (file, part, &key) {
            if (are_matches)
                archive_ground_term(file, &self->commons->words, part);
            else
                archive_index(file, part, self->memory.places.count);
        }
        if (archive_restores(file) && archive_require(file, key.count > 0))
            names_add_bytes(handled, key.items, key.count * sizeof *key.items);
    }
    vec_free(&key);
}

static void archive_records(archive *file, mind *self) {
    const Wits__Profile *profile = wits_profile(self->agent);
    archive_require(file, archive_value(file, profile->n_tasks, SIZE_MAX) == profile->n_tasks);
    for (size_t i = 0; i < profile->n_tasks; i++) {
        archive_up_to(file, &self->records[i].status, TASK_ENDED);
        if (profile->tasks[i]->kind_case == WITS__TASK__KIND_JOB)
            archive_handled(file, self, &self->records[i].handled, *profile->tasks[i]->job->query);
    }
    archive_up_to(file, &self->task_index, MAX(profile->n_tasks, 1) - 1);
}

/* The theory that a task brings, or after the last task the profile's own. It may be NULL. */
static const Wits__OwnTheory *theory_at(const Wits__Profile *profile, size_t position) {
    if (position == profile->n_tasks)
        return profile->theory;
    const Wits__Task *task = profile->tasks[position];
    return task->kind_case == WITS__TASK__KIND_REVISE ? task->revise : NULL;
}

static void archive_own_theory(archive *file, mind *self) {
    const Wits__Profile *profile = wits_profile(self->agent);
    if (!archive_flag(file, self->own_theory))
        return;
    size_t position = 0;
    while (position < profile->n_tasks && theory_at(profile, position) != self->own_theory)
        position++;
    archive_up_to(file, &position, profile->n_tasks);
    if (!archive_restores(file) || !archive_require(file, theory_at(profile, position)))
        return;
    mind_hold_theory(self, theory_at(profile, position));
    *self->task.account.message = '\0'; /* A refusal was reported at the time. */
}

static void archive_stage(archive *file, lesson *ongoing) {
    lesson_stage *const *stages = ongoing->as_instructor ? instructor_stages : learner_stages;
    uint32_t position = NONE;
    uint32_t count = 0;
    for (; stages[count]; count++)
        position = stages[count] == ongoing->stage ? count : position;
    archive_index(file, &position, count);
    if (position < count)
        ongoing->stage = stages[position];
}

static void archive_example(archive *file, symbols *words, lesson *ongoing) {
    if (archive_flag(file, ongoing->goal.args))
        archive_fact(file, words, &ongoing->goal, &ongoing->memory);
    archive_each (file, name, &ongoing->things) {
        archive_arena_text(file, name, &ongoing->memory);
        archive_require(file, *name);
    }
    archive_each (file, claim, &ongoing->claims)
        archive_fact(file, words, claim, &ongoing->memory);
    archive_up_to(file, &ongoing->things_handled, ongoing->things.count);
}

static void archive_lesson(archive *file, mind *self, lesson *ongoing) {
    symbols *words = &self->commons->words;
    arena *memory = &ongoing->memory;
    archive_bool(file, &ongoing->as_instructor);
    archive_stage(file, ongoing);
    archive_bool(file, &ongoing->is_over);
    archive_arena_text(file, &ongoing->partner, memory);
    archive_arena_text(file, &ongoing->conversation, memory);
    archive_require(file, ongoing->partner && ongoing->conversation);
    archive_index(file, &ongoing->place, self->memory.places.count);
    archive_example(file, words, ongoing);
    archive_theory(file, words, &ongoing->rules);
    ongoing->origin = archive_message(file, ongoing->origin, &wits__origin__descriptor, memory);
    archive_up_to(file, &ongoing->waits, UINT_MAX);
    archive_up_to(file, &ongoing->unheard, UINT_MAX);
    archive_task(file, self, &ongoing->interrupted);
    archive_bool(file, &ongoing->is_brief);
    archive_bool(file, &ongoing->learner_is_ready);
    if (archive_flag(file, ongoing->told) && archive_restores(file))
        ongoing->told = arena_new(memory, ongoing->rules.rules.count, sizeof *ongoing->told);
    for (size_t i = 0; ongoing->told && i < ongoing->rules.rules.count; i++)
        archive_bool(file, &ongoing->told[i]);
    archive_index_or_none(file, &ongoing->offered, self->rules.serials);
    archive_each (file, predicate, &ongoing->asked)
        archive_predicate(file, words, predicate);
    archive_up_to(file, &ongoing->rounds, UINT_MAX);
    ongoing->to_say = archive_message(file, ongoing->to_say, &wits__message__descriptor, memory);
}

static void archive_errand(archive *file, mind *self, errand *away) {
    if (archive_flag(file, away->interrupted)) {
        if (archive_restores(file))
            away->interrupted = memory_new(1, sizeof *away->interrupted);
        archive_task(file, self, away->interrupted);
    }
    archive_size(file, &away->urge);
    archive_loose_index(file, &away->chosen, self->memory.things.count);
    archive_each (file, unmet, &away->by_need) {
        archive_u64(file, &unmet->next_search);
        archive_u64(file, &unmet->pause);
    }
}

/* An action that has ended is forgotten by the end of the step. */
static void archive_deed(archive *file, deed *doing) {
    archive_up_to(file, &doing->state, DEED_UNDER_WAY);
    if (doing->state == DEED_NONE)
        return;
    archive_owned_text(file, &doing->verb);
    archive_owned_text(file, &doing->target);
    archive_owned_text(file, &doing->other);
    archive_require(file, doing->verb && doing->target && doing->other);
}

static void archive_talk(archive *file, mind *self) {
    archive_bool(file, &self->turn.is_waiting);
    archive_u64(file, &self->turn.due);
    archive_names(file, &self->turn.topics);
    archive_each (file, times, &self->turn.times_heard)
        archive_u32(file, times);
    archive_require(file, self->turn.times_heard.count == names_count(&self->turn.topics));
    archive_each (file, question, &self->unanswered) {
        *question = archive_message(file, *question, &wits__message__descriptor, NULL);
        archive_require(file,
                        *question && (*question)->content_case == WITS__MESSAGE__CONTENT_WHERE);
    }
}

static void archive_way(archive *file, mind *self) {
    if (self->doing.state != DEED_NONE)
        archive_owned_text(file, &self->doing.clears_way_to);
    archive_up_to(file, &self->way.waits, CHAR_BIT);
    archive_indices(file, &self->way.barred, self->memory.places.count);
    archive_owned_text(file, &self->way.reason);
    archive_require(file, self->way.barred.count == 0 || self->way.reason);
}

static void archive_mind(archive *file, mind *self) {
    archive_atlas(file, &self->memory);
    archive_hearsay(file, &self->heard, &self->memory);
    archive_rulebook(file, &self->rules);
    archive_own_theory(file, self);
    archive_deed(file, &self->doing);
    archive_u64(file, &self->alarm);
    archive_indices(file, &self->fetched, self->memory.things.count);
    archive_records(file, self);
    archive_bool(file, &self->has_finished);
    archive_u64(file, &self->survey_began);
    archive_errand(file, self, &self->errand);
    if (archive_flag(file, self->ongoing) && archive_restores(file))
        self->ongoing = memory_new(1, sizeof *self->ongoing);
    if (self->ongoing)
        archive_lesson(file, self, self->ongoing);
    archive_task(file, self, &self->task);
    archive_u32(file, &self->lessons_given);
    archive_pairs(file, &self->offers_settled, self->memory.people.count, self->rules.serials);
    archive_u64(file, &self->next_offer);
    if (archive_flag(file, self->senses))
        archive_sensorium(file, mind_senses(self));
    archive_each (file, heard, &self->warned_up_to)
        archive_u32(file, heard);
    if (file->format >= 2)
        archive_talk(file, self);
    if (file->format >= 3) {
        archive_atlas_attributes(file, &self->memory);
        archive_way(file, self);
    }
}

void mind_save(const mind *self) {
    buffer *state = &self->commons->snapshot;
    state->count = 0;
    archive file = archive_to_save(state, FORMAT, wits_name(self->agent));
    archive_mind(&file, (mind *)self);
    archive_close(&file, NULL);
    wits_save(self->agent, state->items, state->count);
}

bool mind_restore(mind *self, slice state, error *err) {
    archive file = archive_to_restore(state, FORMAT, wits_name(self->agent));
    archive_mind(&file, self);
    return archive_close(&file, err);
}
