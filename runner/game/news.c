#include "runner/game/news.h"

#include "analysis/story/story.h"
#include "common/base/text.h"
#include "common/wire/fields.h"
#include "runner/game/level.h"

/* What the engine believes of one agent or object. */
typedef struct told {
    char *name; /* NULL while it is not in the world. */
    buffer looks, holder, errand;
    point position;
    point_list path;
    uint64_t placed_at, sent_at;
} told;

void bulletin_destroy(bulletin *self) {
    for (bulletin *next; self; self = next) {
        next = self->next;
        vec_free(&self->items);
        arena_free(&self->memory);
        free(self);
    }
}

static void forget(told *self) {
    free(self->name);
    vec_free(&self->looks);
    vec_free(&self->holder);
    vec_free(&self->errand);
    vec_free(&self->path);
    *self = (told){0};
}

void newsroom_free(newsroom *self) {
    for (entity_kind sort = AN_AGENT; sort <= AN_OBJECT; sort++) {
        vec_each (each, &self->told[sort])
            forget(each);
        vec_free(&self->told[sort]);
    }
    bulletin_destroy(self->draft);
    vec_free(&self->path);
    vec_free(&self->scratch);
}

static bulletin *draft_of(newsroom *self) {
    if (!self->draft)
        self->draft = memory_new(1, sizeof *self->draft);
    return self->draft;
}

bulletin *newsroom_publish(newsroom *self) {
    bulletin *whole = draft_of(self);
    whole->tick = self->run->now.tick;
    whole->chain = self->run->now.chain;
    self->draft = NULL;
    return whole;
}

/* Keeps copies of its texts. */
static void add(newsroom *self, wits_news news) {
    bulletin *draft = draft_of(self);
    const char **texts[] = {&news.name, &news.type,   &news.color, &news.place, &news.holder,
                            &news.verb, &news.target, &news.other, &news.text};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = *texts[i] && **texts[i] ? arena_text(&draft->memory, *texts[i]) : "";
    news.tick = self->run->now.tick;
    vec_push(&draft->items, news);
}

void newsroom_add(newsroom *self, wits_news_kind sort, const char *name, const char *format, ...) {
    error text;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&text, format, arguments);
    va_end(arguments);
    text_repair(text.message);
    add(self, (wits_news){.kind = (int32_t)sort, .name = name, .text = text.message});
}

static double in_metres(int64_t length) {
    return (double)length / METRE;
}

static wits_vector vector_of(point spot) {
    return (wits_vector){in_metres(spot.x), in_metres(spot.y), in_metres(spot.z)};
}

/* Returns whether that is a change. */
static bool replace(buffer *kept, const buffer *now) {
    if (slice_equal(buffer_slice(kept), buffer_slice(now)))
        return false;
    kept->count = 0;
    buffer_add(kept, now->items, now->count);
    return true;
}

/* Sums up some texts and a number, to be compared. */
static const buffer *summary(newsroom *self, const char *const *texts, int64_t number) {
    self->scratch.count = 0;
    for (; *texts; texts++)
        buffer_add(&self->scratch, *texts, strlen(*texts) + 1);
    buffer_add(&self->scratch, &number, sizeof number);
    return &self->scratch;
}

Wits__EngineReport *newsroom_accept(newsroom *self, game_input *input) {
    Wits__EngineReport *report = wire_new(&input->memory, engine_report);
    report->occlusions = input->occlusions.items;
    report->n_occlusions = input->occlusions.count;
    vec_each (each, &input->motions) {
        Wits__Motion *wire = each->wire;
        entity moved = world_find(self->run->truth, wire->name);
        told *known = moved.kind > A_PLACE ? &self->told[moved.kind].items[moved.index] : NULL;
        if (!known || !known->name)
            continue;
        point spot = point_from_wire(wire->position);
        if (each->placed_at < known->placed_at ||
            (point_equal(spot, known->position) && !*wire->place))
            wire->position = NULL;
        if (each->sent_at < known->sent_at)
            wire->arrived = wire->blocked = false;
        if (wire->position) { /* If the world does not go along, the engine is put right. */
            known->position = spot;
            replace(&known->holder, summary(self, WORDS(""), false));
        }
        if (wire->arrived || wire->blocked) /* It stands until it is told again. */
            known->path.count = 0;
        if (wire->position || wire->arrived || wire->blocked)
            wire_append(&input->memory, report, motions, wire);
    }
    return report;
}

/* Whether the engine, which is on the first, will walk the second without being told. */
static bool leads_along(const point_list *old, const point_list *path) {
    if (path->count == 0 || path->count > old->count)
        return path->count == old->count;
    return memcmp(old->items + old->count - path->count, path->items,
                  path->count * sizeof(point)) == 0;
}

static void cover_errand(newsroom *self, uint32_t agent, told *known) {
    world_errand errand = world_errand_of(self->run->truth, agent, &self->path);
    const buffer *now =
        summary(self, WORDS(errand.verb, errand.target, errand.other), errand.speed);
    if (!replace(&known->errand, now) && leads_along(&known->path, &self->path))
        return;
    wits_vector *path = arena_new(&draft_of(self)->memory, self->path.count, sizeof *path);
    known->path.count = 0;
    vec_each (spot, &self->path) {
        path[known->path.count] = vector_of(*spot);
        vec_push(&known->path, *spot);
    }
    known->sent_at = self->run->now.tick;
    add(self, (wits_news){.kind = WITS_NEWS_DOING,
                          .name = known->name,
                          .verb = errand.verb,
                          .target = errand.target,
                          .other = errand.other,
                          .path = path,
                          .path_count = (int32_t)self->path.count,
                          .speed = in_metres(errand.speed) / self->tick_seconds,
                          .within = in_metres(errand.within)});
}

static void cover_pose(newsroom *self, entity which, const world_pose *pose, told *known) {
    const char *state = which.kind == AN_OBJECT ? pose->state : "";
    bool looks_differ = replace(&known->looks, summary(self, WORDS(pose->type, pose->color, state),
                                                       pose->size * 4 + pose->lid));
    bool is_placed = replace(&known->holder, summary(self, WORDS(pose->holder), pose->on_top)) ||
                     (!*pose->holder && !point_equal(known->position, pose->position));
    if (is_placed) {
        known->position = pose->position;
        known->placed_at = self->run->now.tick;
        known->errand.count = 0;
    }
    if (is_placed || looks_differ)
        add(self, (wits_news){.kind = which.kind == AN_AGENT ? WITS_NEWS_BODY : WITS_NEWS_THING,
                              .name = pose->name,
                              .type = pose->type,
                              .color = pose->color,
                              .place = scenario_name_of(self->run->setup.scenario,
                                                        (entity){A_PLACE, pose->place}),
                              .holder = pose->holder,
                              .other = pose->beyond,
                              .text = state,
                              .position = vector_of(pose->position),
                              .size = in_metres(pose->size),
                              .is_placed = is_placed,
                              .is_on_top = pose->on_top,
                              .is_closed = pose->lid == WITS__LID__LID_CLOSED,
                              .is_fixed = pose->fixed});
}

/* What holds a thing is told of first, so that the engine has something to hang it on. */
static void cover(newsroom *self, entity which) {
    world_pose pose = world_pose_of(self->run->truth, which);
    told *known = &self->told[which.kind].items[which.index];
    if (known->name && !text_equal(known->name, pose.name)) {
        add(self, (wits_news){.kind = WITS_NEWS_GONE, .name = known->name});
        forget(known);
    }
    if (pose.place == NONE)
        return;
    if (pose.parent.kind == AN_OBJECT)
        cover(self, pose.parent);
    if (!known->name)
        known->name = memory_copy_text(pose.name);
    cover_pose(self, which, &pose, known);
    if (which.kind == AN_AGENT)
        cover_errand(self, which.index, known);
}

void newsroom_cover_changes(newsroom *self) {
    for (entity each = {AN_AGENT}; each.kind <= AN_OBJECT; each.kind++) {
        uint32_t count = world_count(self->run->truth, each.kind);
        vec_extend(&self->told[each.kind], count);
        for (each.index = 0; each.index < count; each.index++)
            cover(self, each);
    }
}

static bool is_player(const newsroom *self, const char *name) {
    const scenario_spec *scenario = self->run->setup.scenario;
    entity named = scenario_find(scenario, name);
    return named.kind == AN_AGENT &&
           cohort_is_of_players(
               &scenario->cohorts.items[scenario->agents.items[named.index].cohort]);
}

static void cover_speech(newsroom *self, arena *memory, const Wits__Event *event) {
    const Wits__Message *said = event->message;
    bool is_heard = is_player(self, event->agent);
    for (size_t i = 0; i < event->n_recipients; i++)
        is_heard |= is_player(self, event->recipients[i]);
    self->scratch.count = 0;
    if (said->content_case == WITS__MESSAGE__CONTENT_TEXT)
        buffer_add_text(&self->scratch, said->text);
    else if (said->content_case != WITS__MESSAGE__CONTENT__NOT_SET)
        add_message_content(&self->scratch, memory, said);
    add(self, (wits_news){.kind = WITS_NEWS_SPEECH,
                          .name = event->agent,
                          .place = event->place,
                          .verb = field_enum_words(memory, &wits__act__descriptor, (int)said->act),
                          .target = said->to,
                          .text = buffer_text(&self->scratch),
                          .is_heard = is_heard});
}

void newsroom_cover_events(newsroom *self) {
    const Wits__Batch *batch = self->run->batch;
    arena memory = {0};
    for (size_t i = 0; i < batch->n_events; i++) {
        const Wits__Event *event = batch->events[i];
        story_entry entry = {batch->tick, event->kind, event->agent, .event = event};
        if (event->message)
            cover_speech(self, &memory, event);
        else
            add(self, (wits_news){.kind = WITS_NEWS_EVENT,
                                  .name = event->agent,
                                  .type = event->type,
                                  .place = event->place,
                                  .verb = event->kind,
                                  .target = event->object,
                                  .other = event->other,
                                  .text = entry_in_words(&memory, &entry)});
    }
    arena_free(&memory);
}
