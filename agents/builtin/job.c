/* A job: steps done once, or in every place of a type, or for each match of a query. A query is
 * matched against memory only, so the agent looks through places and inspects what is in doubt. */
#include "agents/builtin/mind.h"
#include "agents/minds/teaching/judgement.h"
#include "common/base/text.h"
#include "common/logic/parse.h"
#include "common/logic/print.h"

static bool needs_steps(mind *self, uint32_t place) {
    return job_covers(self, place) &&
           names_find_bytes(job_handled(self), &place, sizeof place) == NONE;
}

static bool is_first_round(const mind *self) {
    return intention_record(self)->status != TASK_STANDING;
}

/* Where the query itself puts its subject, as `above(X, counter)` does; or NONE. */
static uint32_t place_named_by_query(const mind *self) {
    const rule *query = &job_so_far(&self->task)->query;
    const symbols *words = &self->commons->words;
    for (const literal *each = query->body; each < rule_end(query); each++) {
        if (each->kind != LITERAL_POSITIVE || each->count != 2 ||
            each->args[0] != query->head.args[0] || !term_is_constant(each->args[1]) ||
            !text_is_among(symbols_predicate_name(words, each->predicate),
                           WORDS("inside", "above")))
            continue;
        uint32_t thing = names_find(&self->memory.thing_names, symbols_text(words, each->args[1]));
        return thing == NONE
                   ? names_find(&self->memory.place_names, symbols_text(words, each->args[1]))
                   : atlas_place_of(&self->memory, thing);
    }
    return NONE;
}

/* A job that stands looks round once, without forcing its way, and then minds only where it is. */
static bool is_in_its_round(mind *self, uint32_t place) {
    if (!job_covers(self, place) || !job_given(self)->repeats)
        return job_covers(self, place);
    uint32_t named = place_named_by_query(self);
    return (named == NONE || named == place) &&
           (place == self->memory.here ||
            (is_first_round(self) && !self->memory.places.items[place].unreachable));
}

static bool needs_looking_through(mind *self, uint32_t place) {
    return is_in_its_round(self, place) &&
           !search_is_exhausted(&self->memory, place, self->task.began);
}

static void begin_steps(mind *self, uint32_t site) {
    job_state *job = job_of(&self->task);
    job->under_way = true;
    job->site = site;
    job->step = 0;
    job->it = NONE;
    job->has_changed_things = false;
}

static void begin_match(mind *self, judgement *verdicts, const term *row, uint32_t site) {
    job_state *job = job_of(&self->task);
    const literal *head = &job->query.head;
    names_add_bytes(job_handled(self), row, head->count * sizeof *row);
    agenda_reopen(self, row[0]);
    for (uint32_t i = 0; i < head->count; i++)
        job->match[term_variable_index(head->args[i])] = row[i];
    job->match_note = mind_note_match(self, verdicts, &job->query, job->match);
    intention_record(self)->post = site;
    begin_steps(self, site);
}

/* Begins the nearest true match that has not been handled. Returns whether there was one. */
static bool choose_match(mind *self, judgement *verdicts) {
    facts matches = {0};
    const relation *rows = job_collect(self, verdicts, TERM_ANY, &matches);
    int64_t *distances = NULL; /* Until there is a choice of places. */
    const term *nearest = NULL;
    uint32_t site = NONE;
    for (uint32_t index = rows ? rows->count : 0; index-- > 0;) {
        const term *row = relation_row(rows, index);
        uint32_t place = job_site_of(self, row);
        if (place == site || !agenda_covers(self, verdicts, row[0]) || !job_is_open(self, row))
            continue;
        if (nearest && !distances)
            distances = atlas_distances(&self->memory, &self->commons->routes);
        if (!nearest || distances[place] < distances[site]) {
            nearest = row;
            site = place;
        }
    }
    if (nearest)
        begin_match(self, verdicts, nearest, site);
    free(distances);
    facts_free(&matches);
    return nearest != NULL;
}

/* The same for a place, and for each thing in it. */
static uint32_t find_doubt(mind *self, judgement *verdicts, uint32_t place) {
    if (!is_in_its_round(self, place))
        return NONE;
    vec_each (thing, &self->memory.places.items[place].inside->things) {
        uint32_t doubt = agenda_doubt(self, verdicts, (referent){false, *thing});
        if (doubt != NONE)
            return doubt;
    }
    return agenda_doubt(self, verdicts, (referent){true, place});
}

static progress inspect(mind *self, uint32_t thing) {
    const char *name = atlas_thing_name(&self->memory, thing);
    progress state = find_named(self, name);
    if (state == GAVE_UP)
        id_list_add(&self->task.refused, thing);
    if (state == WORKING)
        return WORKING;
    return mind_act(
        self, (wits_action){"inspect", .target = name},
        (motive){"to see whether it matters to the job", {self->memory.things.items[thing].note}});
}

/* The agent's own place is finished first, since leaving it and coming back is the costly part. */
static progress look_further(mind *self, judgement *verdicts) {
    uint32_t doubt = find_doubt(self, verdicts, self->memory.here);
    uint32_t unseen = doubt == NONE ? mind_nearest_place(self, needs_looking_through) : NONE;
    for (uint32_t place = 0; doubt == NONE && unseen == NONE && place < self->memory.places.count;
         place++)
        doubt = find_doubt(self, verdicts, place);
    /* A subject can also be in no place: an agent, a value, or what the agent carries. */
    if (doubt == NONE && unseen == NONE && !*job_given(self)->place_type && is_first_round(self)) {
        if (verdicts->recalled.part) {
            judgement_free(verdicts);
            judge_all(self, verdicts);
        }
        doubt = job_doubt_about(self, verdicts, TERM_ANY);
    }
    if (doubt != NONE)
        return inspect(self, doubt);
    if (unseen == NONE)
        return DONE;
    return mind_look_through(
        self, unseen, self->task.began,
        (motive){"to find what the job applies to", {self->memory.places.items[unseen].note}});
}

/* DONE if nothing is left. Otherwise WORKING, with steps begun or an action started. */
static progress find_match(mind *self) {
    atlas *memory = &self->memory;
    /* Lids wait until what is in plain view has been handled, since a match may turn on them. */
    if (needs_looking_through(self, memory->here) &&
        memory->places.items[memory->here].inside->surveyed < self->task.began)
        return mind_look_through(self, memory->here, self->task.began,
                                 (motive){.text = "to find what the job applies to"});
    judgement verdicts;
    if (job_given(self)->repeats && names_count(job_handled(self)) > 0) {
        judge_all(self, &verdicts);
        job_forget_lapsed(self, &verdicts);
        judgement_free(&verdicts);
    }
    excerpt part = {0};
    progress state = GAVE_UP;
    if (judge_nearest(self, &part, &verdicts) &&
        judgement_is_sound(&verdicts, account_of(&self->task)))
        state = choose_match(self, &verdicts) ? WORKING : look_further(self, &verdicts);
    if (!judgement_is_sound(&verdicts, account_of(&self->task)))
        state = GAVE_UP;
    judgement_free(&verdicts);
    excerpt_free(&part);
    return state;
}

static progress find_site(mind *self, const Wits__Job *job) {
    if (!*job->place_type) {
        if (job_of(&self->task)->done_count + job_of(&self->task)->failed_count > 0)
            return DONE;
        begin_steps(self, NONE);
        return WORKING;
    }
    uint32_t place = mind_nearest_place(self, needs_steps);
    if (place == NONE)
        return DONE;
    progress arrival =
        mind_go_to(self, place,
                   (motive){mind_phrase(self, "as it is %s %s", text_article(job->place_type),
                                        job->place_type),
                            {self->memory.places.items[place].note}});
    if (arrival != DONE)
        return arrival;
    names_add_bytes(job_handled(self), &place, sizeof place);

    begin_steps(self, place);
    return WORKING;
}

/* On its way to a match, the agent may see that someone else has seen to it. */
static bool is_overtaken(mind *self) {
    job_state *job = job_of(&self->task);
    if (!job->has_query || job->has_changed_things)
        return false;
    if (mind_has_just(self, "take", false) && self->doing.cause == FAILURE_HELD_BY_ANOTHER)
        return true;
    job->has_changed_things = job->step > 0 || self->task.step_acted ||
                              mind_has_just(self, "take", true) ||
                              mind_has_just(self, "open", true);
    if (job->has_changed_things)
        return false;
    judgement verdicts;
    excerpt part = {0};
    judge_subject(self, job->match[term_variable_index(job->query.head.args[0])], &part, &verdicts);
    bool holds = model_holds(partial_truths(verdicts.beliefs), job->query.body,
                             job->query.body_count, job->match);
    bool is_sound = judgement_is_sound(&verdicts, &(error){{0}});
    judgement_free(&verdicts);
    excerpt_free(&part);
    return is_sound && !holds;
}

/* Returns whether the steps have ended, well or badly. */
static bool continue_steps(mind *self, const Wits__Job *job) {
    job_state *state = job_of(&self->task);
    bool overtaken = is_overtaken(self);
    progress result = DONE;
    while (!overtaken && result == DONE && state->step < job->n_steps) {
        result = job_do_step(self, job->steps[state->step]);
        if (result == WORKING)
            return false;
        if (text_equal(job->steps[state->step++]->verb, "go"))
            state->site = self->memory.here;
        state->step_failures = 0;
        hunt_reset(&self->task.search);
        if (self->doing.state != DEED_UNDER_WAY)
            self->doing.state = DEED_NONE;
    }
    /* What was put back where it came from was a tool, and may be got again. */
    if (state->it != NONE && state->it_came_from != state->site &&
        atlas_place_of(&self->memory, state->it) == state->it_came_from)
        id_list_remove(&self->task.used_up, state->it);
    state->done_count += !overtaken && result == DONE;
    state->failed_count += result == GAVE_UP;
    state->under_way = state->awaits_part = false;
    state->step_failures = 0;
    return true;
}

static bool read_query(mind *self, const char *text) {
    job_state *job = job_of(&self->task);
    logic_fault fault;
    job->has_query = query_parse(&job->query, &job->memory, &self->commons->words,
                                 mind_personalise(self, text), NULL, 0, &fault) &&
                     rule_check_for_agent(&job->query, &fault) && job->query.head.count > 0;
    if (!job->has_query)
        return false;
    rule_fold_argument(&job->query, &self->commons->words,
                       symbols_predicate_named(&self->commons->words, "color", 2), 1);
    job->match = rule_new_bindings(&job->query);
    return true;
}

static progress sum_up(mind *self, const Wits__Job *job) {
    const job_state *state = job_of(&self->task);
    bool repeats = *job->place_type || *job->query;
    if (repeats && state->failed_count > 0)
        error_prefix(account_of(&self->task), "did it for %zu of %zu; ", state->done_count,
                     state->done_count + state->failed_count);
    else if (repeats && state->done_count == 0)
        error_set(account_of(&self->task), "found nothing to do");
    else if (repeats)
        error_set(account_of(&self->task), "did it for all %zu that it found", state->done_count);
    return state->failed_count > 0 ? GAVE_UP : DONE;
}

static progress do_round(mind *self, const Wits__Job *job) {
    job_state *state = job_of(&self->task);
    for (;;) {
        if (state->under_way && !continue_steps(self, job))
            return WORKING;
        progress search = state->has_query ? find_match(self) : find_site(self, job);
        if (search == DONE)
            return sum_up(self, job);
        if (search == GAVE_UP || !state->under_way)
            return search;
    }
}

/* Steps that have no match to wait for start again on the next tick, or later if they failed. */
static void end_round(mind *self, const Wits__Job *job, progress result) {
    enum { MOST_DOUBLINGS = 10 };
    task_record *record = intention_record(self);
    bool waits_for_matches = *job->query || *job->place_type;
    if (result == GAVE_UP)
        mind_remark(self, WITS__SOURCE__SOURCE_REASONED,
                    mind_phrase(self, "at \"%s\", %s", self->task.given->title,
                                account_so_far(&self->task)));
    if (!*job->query)
        record->post = NONE;
    else if (place_named_by_query(self) != NONE)
        record->post = place_named_by_query(self);
    else if (is_first_round(self) &&
             job_of(&self->task)->done_count + job_of(&self->task)->failed_count == 0)
        record->post = self->task.home;
    record->status = TASK_STANDING;
    record->note = self->task.note;
    record->failures = result == GAVE_UP ? MIN(record->failures + 1, MOST_DOUBLINGS) : 0;
    record->next_try =
        waits_for_matches ? 0 : wits_tick(self->agent) + ((uint64_t)1 << record->failures);
    job_of(&self->task)->done_count = job_of(&self->task)->failed_count = 0;
    job_of(&self->task)->sleeps = true;
    self->task.refused.count = self->task.used_up.count = 0;
}

progress job_return_to_post(mind *self, task_record *record) {
    progress state =
        record->post == NONE
            ? DONE
            : mind_go_to(self, record->post, (motive){"to be where its work is", {record->note}});
    if (state == GAVE_UP)
        record->post = NONE;
    return state;
}

progress job_pursue(mind *self, const Wits__Task *entry) {
    const Wits__Job *job = entry->job;
    job_state *state = job_of(&self->task);
    if (*job->query && !state->has_query && !read_query(self, job->query))
        return give_up(self, "cannot read the job's query");
    if (!job->repeats)
        return do_round(self, job);
    task_record *record = intention_record(self);
    if (record->next_try <= wits_tick(self->agent)) {
        if (state->sleeps) /* What it has seen on this visit is still so. */
            self->task.began = self->memory.entered;
        state->sleeps = false;
        progress result = do_round(self, job);
        if (result == WORKING)
            return WORKING;
        end_round(self, job, result);
    }
    mind_wake_by(self, record->next_try);
    mind_watch_the_clock(self, job->query);
    /* One of the profile's own tasks lets the others have their turn. */
    if (self->task.own_copy)
        job_return_to_post(self, record);
    return self->task.own_copy ? WORKING : DONE;
}
