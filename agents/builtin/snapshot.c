/* The built-in agent between two steps. A state may be restored among other companions, so what is
 * numbered in the commons goes by name. What is part of the profile goes by its position there. */
#include <limits.h>

#include "agents/builtin/lesson.h"
#include "agents/minds/places/snapshot.h"
#include "common/logic/archive.h"

enum { FORMAT = 5 };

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

static void archive_job(archive *file, mind *self, intention *task, size_t step_count) {
    job_state *job = job_of(task);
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
    archive_bool(file, &task->step_acted);
    archive_loose_index(file, &job->it, self->memory.things.count);
    archive_loose_index(file, &job->it_came_from, self->memory.places.count);
    archive_bool(file, &job->has_changed_things);
    archive_up_to(file, &job->step_failures, UINT_MAX);
    archive_size(file, &job->done_count);
    archive_size(file, &job->failed_count);
    archive_bool(file, &job->awaits_part);
    archive_bool(file, &job->sleeps);
}

static void archive_wanted(archive *file, const Wits__Choice *choice, const char **wanted) {
    uint32_t drawn = 0;
    while (drawn < choice->n_types && choice->types[drawn] != *wanted)
        drawn++;
    archive_up_to(file, &drawn, choice->n_types);
    *wanted = drawn < choice->n_types ? choice->types[drawn] : NULL;
}

static void archive_needed_text(archive *file, char **text) {
    archive_owned_text(file, text);
    archive_require(file, *text);
}

static void archive_texts(archive *file, owned_texts *list) {
    archive_each (file, text, list)
        archive_needed_text(file, text);
}

static void archive_looks(archive *file, owned_looks *list) {
    archive_each (file, each, list) {
        archive_up_to(file, &each->how, LOOK_INTO);
        archive_needed_text(file, (char **)&each->name);
    }
}

static void archive_goal(archive *file, const atlas *memory, intention *task) {
    goal_state *goal = goal_of(task);
    archive_bool(file, &goal->has_planned);
    archive_bool(file, &task->step_acted);
    archive_texts(file, &goal->plan);
    archive_texts(file, &goal->gist);
    archive_u64(file, &goal->plan_note);
    archive_owned_text(file, &goal->seeking);
    archive_owned_text(file, &goal->step_key);
    archive_require(file, goal->step_key || !task->step_acted);
    archive_looks(file, &goal->relied_on);
    archive_looks(file, &goal->changes);
    archive_looks(file, &goal->to_check);
    archive_u64(file, &goal->acted_at);
    archive_names(file, &goal->steps_taken);
    archive_indices(file, &goal->times_taken, UINT32_MAX);
    archive_require(file, goal->times_taken.count == names_count(&goal->steps_taken));
    archive_up_to(file, &goal->inspections, UINT_MAX);
    archive_u32(file, &goal->walks);
    archive_u32(file, &goal->turns);
    archive_indices(file, &goal->shunned, memory->places.count);
    archive_owned_text(file, &goal->obstacle);
    archive_indices(file, &goal->asked, memory->people.count);
    archive_owned_text(file, &goal->lack);
    archive_u32(file, &goal->skills_revision);
    archive_u64(file, &goal->listens_until);
}

static void archive_request(archive *file, const atlas *memory, request_state *request) {
    archive_loose_index(file, &request->place, memory->places.count);
    archive_up_to(file, &request->stage, REQUEST_FAILED);
    archive_owned_text(file, &request->conversation);
    archive_owned_text(file, &request->worker);
    archive_require(file, (request->conversation || request->stage == REQUEST_UNSENT) &&
                              (request->worker || request->stage <= REQUEST_CALLED));
    archive_u64(file, &request->due);
    archive_u64(file, &request->patience);
    archive_names(file, &request->bidders);
    archive_names(file, &request->failed);
    archive_u64(file, &request->lowest_bid);
}

/* Only what the current kind of task can have touched. */
static void archive_progress(archive *file, mind *self, const Wits__Task *given, intention *task) {
    switch (given->kind_case) {
    case WITS__TASK__KIND_FIND:
        archive_wanted(file, given->find, &task->wanted);
        break;
    case WITS__TASK__KIND_JOB:
        archive_job(file, self, task, given->job->n_steps);
        break;
    case WITS__TASK__KIND_ACHIEVE:
        archive_goal(file, &self->memory, task);
        break;
    case WITS__TASK__KIND_REQUEST:
        archive_request(file, &self->memory, request_of(task));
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

static void archive_record(archive *file, mind *self, const Wits__Task *given,
                           task_record *record) {
    archive_up_to(file, &record->status, TASK_STANDING);
    if (given->kind_case != WITS__TASK__KIND_JOB) {
        archive_require(file, record->status != TASK_STANDING);
        return;
    }
    archive_handled(file, self, &record->handled, *given->job->query);
    archive_u64(file, &record->note);
    archive_loose_index(file, &record->post, self->memory.places.count);
    archive_u64(file, &record->next_try);
    archive_up_to(file, &record->failures, CHAR_BIT * sizeof(uint32_t));
}

static void archive_deed(archive *file, deed *doing) {
    archive_up_to(file, &doing->state, DEED_SUCCEEDED);
    if (doing->state == DEED_NONE)
        return;
    archive_needed_text(file, &doing->verb);
    archive_needed_text(file, &doing->target);
    archive_needed_text(file, &doing->other);
    archive_owned_text(file, &doing->clears_way_to);
}

static void archive_order(archive *file, Wits__Message **order) {
    *order = archive_message(file, *order, &wits__message__descriptor, NULL);
    archive_require(file, !*order || ((*order)->content_case == WITS__MESSAGE__CONTENT_COMMISSION &&
                                      task_check((*order)->commission->task, &(error){{0}})));
}

/* Which task it is. */
static void archive_purpose(archive *file, mind *self, intention *task) {
    const Wits__Profile *profile = wits_profile(self->agent);
    archive_up_to(file, &task->purpose, FOR_A_REACTION);
    archive_up_to(file, &task->index,
                  task->purpose == FOR_THE_ROUTINE ? self->habit_ends.count - 1 : UINT32_MAX);
    archive_bool(file, &task->is_part);
    task->own_copy = archive_message(file, task->own_copy, &wits__task__descriptor, NULL);
    if (task->own_copy && archive_require(file, task_check(task->own_copy, &(error){{0}}))) {
        task->given = task->own_copy;
        archive_record(file, self, task->given, &task->record);
    } else if (archive_flag(file, task->given) &&
               archive_require(file, task->index < profile->n_tasks)) {
        task->given = profile->tasks[task->index];
    }
    archive_order(file, &task->order);
    archive_bool(file, &task->is_cancelled);
    archive_bool(file, &task->opens_lock);
    archive_loose_index(file, &task->lock, self->memory.things.count);
    archive_loose_index(file, &task->lock_bars, self->memory.places.count);
}

static void archive_intention(archive *file, mind *self, intention *task) {
    archive_purpose(file, self, task);
    archive_u64(file, &task->began);
    archive_u64(file, &task->note);
    archive_u64(file, &task->last_word);
    archive_u64(file, &task->last_act);
    archive_loose_index(file, &task->home, self->memory.places.count);
    archive_hunt(file, &self->memory, &task->search);
    archive_indices(file, &task->refused, self->memory.things.count);
    archive_indices(file, &task->used_up, self->memory.things.count);
    archive_u64(file, &task->paused_until);
    archive_up_to(file, &task->harms, UINT_MAX);
    archive_owned_text(file, &task->last_alarm);
    archive_u64(file, &task->last_alarm_visit);
    archive_deed(file, &task->ended);
    archive_up_to(file, &task->part_ended, GAVE_UP);
    archive_bool(file, &task->has_strolled);
    const char *account = archive_text(file, account_so_far(task));
    if (archive_restores(file) && *account)
        error_set(account_of(task), "%s", account);
    if (task->given && archive_is_sound(file))
        archive_progress(file, self, task->given, task);
}

static void archive_intentions(archive *file, mind *self) {
    const Wits__Profile *profile = wits_profile(self->agent);
    archive_require(file, archive_value(file, profile->n_tasks, SIZE_MAX) == profile->n_tasks);
    for (size_t i = 0; i < profile->n_tasks; i++)
        archive_record(file, self, profile->tasks[i], &self->records[i]);
    archive_each (file, matches, &self->answered)
        archive_names(file, matches);
    archive_each (file, tick, &self->habit_ends)
        archive_u64(file, tick);
    archive_each (file, task, &self->suspended)
        archive_intention(file, self, task);
    archive_intention(file, self, &self->task);
    archive_require(file, !intention_at(self, self->suspended.count)->is_part);
}

static void archive_own_theory(archive *file, mind *self) {
    const Wits__OwnTheory *first = wits_profile(self->agent)->theory;
    Wits__OwnTheory *revised = archive_message(
        file, self->revised_theory, &wits__own_theory__descriptor, &self->commons->step_memory);
    if (!archive_flag(file, self->own_theory) || !archive_restores(file) ||
        !archive_require(file, revised || first))
        return;
    mind_hold_theory(self, revised ? revised : first);
    intention_forget_account(&self->task); /* A refusal was reported at the time. */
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

static void archive_talk(archive *file, mind *self) {
    archive_u64(file, &self->answer_due);
    archive_bool(file, &self->turn.is_waiting);
    archive_u64(file, &self->turn.due);
    archive_names(file, &self->turn.topics);
    archive_each (file, times, &self->turn.times_heard)
        archive_u32(file, times);
    archive_require(file, self->turn.times_heard.count == names_count(&self->turn.topics));
    archive_each (file, question, &self->unanswered) {
        *question = archive_message(file, *question, &wits__message__descriptor, NULL);
        archive_require(file,
                        *question && ((*question)->content_case == WITS__MESSAGE__CONTENT_WHERE ||
                                      (*question)->content_case == WITS__MESSAGE__CONTENT_HOW));
    }
}

static void archive_errand(archive *file, mind *self, errand *away) {
    archive_loose_index(file, &away->chosen, self->memory.things.count);
    archive_each (file, unmet, &away->by_need) {
        archive_u64(file, &unmet->next_search);
        archive_u64(file, &unmet->pause);
    }
}

static void archive_setback(archive *file, const atlas *memory, setback *failed) {
    archive_needed_text(file, &failed->verb);
    archive_needed_text(file, &failed->target);
    archive_needed_text(file, &failed->other);
    archive_needed_text(file, &failed->reason);
    archive_index_or_none(file, &failed->place, memory->places.count);
    archive_up_to(file, &failed->cause, FAILURE_OF_CONDITION);
    archive_up_to(file, &failed->count, UINT_MAX);
    archive_u64(file, &failed->failed_at);
    archive_u64(file, &failed->until);
    archive_u64(file, &failed->note);
    archive_index_or_none(file, &failed->closed_place, memory->places.count);
    archive_index_or_none(file, &failed->closed_door, memory->things.count);
}

static void archive_way(archive *file, const atlas *memory, hindrance *way) {
    archive_each (file, failed, &way->setbacks)
        archive_setback(file, memory, failed);
    archive_each (file, harm, &way->hazards) {
        archive_index_or_none(file, &harm->place, memory->places.count);
        archive_index_or_none(file, &harm->thing, memory->things.count);
        archive_needed_text(file, &harm->what);
        archive_up_to(file, &harm->count, UINT_MAX);
        archive_u64(file, &harm->until);
        archive_bool(file, &harm->is_here);
        archive_u64(file, &harm->note);
    }
    archive_each (file, lock, &way->dead_ends) {
        archive_index(file, &lock->thing, memory->things.count);
        archive_u64(file, &lock->knowledge);
        archive_needed_text(file, &lock->reason);
    }
    archive_indices(file, &way->barred, memory->places.count);
}

static void archive_dealings(archive *file, dealings *work) {
    archive_each (file, each, &work->waiting) {
        archive_order(file, &each->order);
        archive_require(file, each->order);
        archive_u64(file, &each->note);
        archive_u64(file, &each->ticks);
    }
    archive_each (file, draft, &work->owed) {
        *draft = archive_message(file, *draft, &wits__message__descriptor, NULL);
        archive_require(file, *draft);
    }
    archive_u32(file, &work->requests_made);
    archive_u32(file, &work->tasks_given);
    archive_each (file, each, &work->receipts) {
        archive_u64(file, &each->number);
        archive_up_to(file, &each->state, GAVE_UP);
        archive_needed_text(file, &each->account);
    }
}

static void archive_mind(archive *file, mind *self) {
    archive_atlas(file, &self->memory);
    archive_hearsay(file, &self->heard, &self->memory);
    archive_rulebook(file, &self->rules);
    archive_own_theory(file, self);
    archive_deed(file, &self->doing);
    archive_u64(file, &self->alarm);
    archive_indices(file, &self->fetched, self->memory.things.count);
    archive_bool(file, &self->has_finished);
    archive_intentions(file, self);
    archive_errand(file, self, &self->errand);
    if (archive_flag(file, self->ongoing) && archive_restores(file) &&
        archive_require(file, self->suspended.count > 0))
        self->ongoing = memory_new(1, sizeof *self->ongoing);
    if (self->ongoing)
        archive_lesson(file, self, self->ongoing);
    archive_u32(file, &self->lessons_given);
    archive_pairs(file, &self->offers_settled, self->memory.people.count, self->rules.serials);
    archive_u64(file, &self->next_offer);
    if (archive_flag(file, self->senses))
        archive_sensorium(file, mind_senses(self));
    archive_indices(file, &self->warned_up_to, UINT32_MAX);
    if (archive_flag(file, self->skills))
        archive_know_how(file, mind_skills(self));
    archive_indices(file, &self->skills_told_to, UINT32_MAX);
    archive_talk(file, self);
    archive_way(file, &self->memory, &self->way);
    archive_dealings(file, &self->work);
}

void mind_save(const mind *self, buffer *out) {
    archive file = archive_to_save(out, FORMAT, wits_name(self->agent));
    archive_mind(&file, (mind *)self);
    archive_close(&file, NULL);
}

bool mind_restore(mind *self, slice state, error *err) {
    archive file = archive_to_restore(state, FORMAT, wits_name(self->agent));
    archive_mind(&file, self);
    if (!archive_close(&file, err))
        return false;
    /* Before its first step it has inherited nothing yet. */
    const Wits__Heritage *heritage = self->memory.now ? wits_heritage(self->agent) : NULL;
    if (heritage)
        atlas_inherit_visits(&self->memory, heritage);
    if (heritage && self->senses)
        sensorium_borrow_concepts(self->senses, heritage);
    return true;
}
