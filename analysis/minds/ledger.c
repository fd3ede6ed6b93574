#include "analysis/minds/ledger.h"

#include "analysis/minds/belief_store.h"
#include "common/base/text.h"
#include "common/wire/sensations.h"

struct ledger {
    belief_store kept;
    buffer key;
    arena scratch;
    belief_list listed;
};

/* One note on its way into the ledger. */
typedef struct {
    ledger *book;
    uint32_t agent;
    uint64_t tick;
    const Wits__Note *note;
    bool is_default;
} posting;

static const ProtobufCMessageDescriptor *const content_types[BELIEF_KINDS] = {
    [BELIEF_PLACE] = &wits__place__descriptor,
    [BELIEF_THING] = &wits__thing__descriptor,
    [BELIEF_HEARSAY] = &wits__sighting__descriptor,
    [BELIEF_VISITS] = &wits__visits__descriptor,
    [BELIEF_RATE] = &wits__score__descriptor,
    [BELIEF_TASK] = &wits__task_report__descriptor,
    [BELIEF_LESSON] = &wits__lesson_report__descriptor,
    [BELIEF_RULE] = &wits__learned_rule__descriptor,
    [BELIEF_CONCEPTS] = &wits__concepts__descriptor,
    [BELIEF_AFFORDANCE] = &wits__affordance__descriptor,
    [BELIEF_SKILL] = &wits__skill__descriptor,
};

ledger *ledger_new(void) {
    ledger *self = memory_new(1, sizeof *self);
    belief_store_init(&self->kept);
    return self;
}

void ledger_destroy(ledger *self) {
    if (!self)
        return;
    belief_store_free(&self->kept);
    vec_free(&self->key);
    vec_free(&self->listed);
    arena_free(&self->scratch);
    free(self);
}

/* A key is the kind in one byte, and then the name. The caller may add to it. */
static buffer *key_for(const posting *self, belief_kind kind, const char *name) {
    buffer *key = &self->book->key;
    key->count = 0;
    vec_push(key, (uint8_t)kind);
    buffer_add_text(key, name);
    return key;
}

static stored_belief *find(const posting *self, const buffer *key) {
    stored_belief *found = belief_store_find(&self->book->kept, self->agent, buffer_slice(key));
    return found && found->content != NONE ? found : NULL;
}

static void hold(const posting *self, const buffer *key, const ProtobufCMessage *content) {
    belief_store *kept = &self->book->kept;
    if (self->is_default && belief_store_find(kept, self->agent, buffer_slice(key)))
        return;
    stored_belief *entry = belief_store_add(kept, self->agent, buffer_slice(key));
    belief_store_fill(kept, entry, content);
    entry->tick = self->tick;
    entry->note = self->note->id;
    entry->source = self->note->source;
    entry->origin = names_add(&kept->origins, self->note->origin);
    entry->uses = 0;
}

/* Returns whether it was held. */
static bool drop(const posting *self, const buffer *key) {
    stored_belief *entry = find(self, key);
    if (entry)
        entry->content = NONE;
    return entry != NULL;
}

static Wits__Place *place_in(const posting *self, const stored_belief *entry) {
    arena *memory = &self->book->scratch;
    arena_reset(memory);
    return entry ? wire_decode(memory, place, belief_store_bytes(&self->book->kept, entry))
                 : wire_new(memory, place);
}

/* A place's stamp says how its type came to be believed, so news of a door leaves it alone. */
static void believe_place(const posting *self, const Wits__Place *place) {
    const buffer *key = key_for(self, BELIEF_PLACE, place->name);
    stored_belief *entry = find(self, key);
    const Wits__Place *before = place_in(self, entry);
    if (entry && text_equal(before->type, place->type) && !before->guessed == !place->guessed)
        belief_store_fill(&self->book->kept, entry, &place->base);
    else
        hold(self, key, &place->base);
}

static void believe_guess(const posting *self, const Wits__Classification *guess) {
    const buffer *key = key_for(self, BELIEF_PLACE, guess->place);
    Wits__Place *place = place_in(self, find(self, key));
    place->name = guess->place;
    place->type = guess->type;
    place->guessed = *guess->type != '\0';
    hold(self, key, &place->base);
}

/* The agent's own sighting goes first, and leaves a later rumour to take its place. */
static void forget_thing(const posting *self, const char *name) {
    if (!drop(self, key_for(self, BELIEF_THING, name)))
        drop(self, key_for(self, BELIEF_HEARSAY, name));
}

static void believe_rates(const posting *self, const Wits__Rates *rates) {
    Wits__Source source = self->note->source;
    if (source == WITS__SOURCE__SOURCE_COMMON_SENSE)
        return; /* A prior that was consulted, not learned. */
    bool is_given = source == WITS__SOURCE__SOURCE_GIVEN;
    if (rates->visits && (rates->visits->certain > 0 || rates->visits->guessed > 0))
        hold(self, key_for(self, BELIEF_VISITS, rates->place_type), &rates->visits->base);
    else if (rates->visits)
        drop(self, key_for(self, BELIEF_VISITS, rates->place_type));
    for (size_t i = 0; i < rates->n_things; i++) {
        Wits__Score rate = *rates->things[i];
        buffer *key = key_for(self, BELIEF_RATE, rates->place_type);
        vec_push(key, '\0');
        buffer_add_text(key, rate.type);
        if (is_given && rate.sightings == 0)
            rate.sightings = rate.value;
        if (rate.value == 0 && !is_given && source != WITS__SOURCE__SOURCE_INHERITED)
            drop(self, key);
        else
            hold(self, key, &rate.base);
    }
}

static void believe_task(const posting *self, const Wits__TaskReport *report) {
    buffer *key = key_for(self, BELIEF_TASK, "");
    buffer_format(key, "%u", report->number);
    hold(self, key, &report->base);
}

/* A thing that changes its appearance affords something else in each. */
static void believe_affordance(const posting *self, const Wits__Affordance *affordance) {
    buffer *key = key_for(self, BELIEF_AFFORDANCE, affordance->verb);
    buffer_format(key, " %s (", affordance->thing);
    sensations_add_words(key, affordance->appearance, affordance->n_appearance);
    buffer_add_text(key, ")");
    hold(self, key, &affordance->base);
}

static void count_uses(const posting *self, const Wits__Match *match) {
    for (size_t i = 0; i < match->n_rules; i++) {
        stored_belief *used = find(self, key_for(self, BELIEF_RULE, match->rules[i]));
        if (used && used->uses < UINT32_MAX)
            used->uses++;
    }
}

static void post(const posting *self) {
    const Wits__Note *note = self->note;
    switch (note->change_case) {
    case WITS__NOTE__CHANGE_LESSON:
        hold(self, key_for(self, BELIEF_LESSON, note->lesson->conversation), &note->lesson->base);
        break;
    case WITS__NOTE__CHANGE_RULE:
        hold(self, key_for(self, BELIEF_RULE, note->rule->text), &note->rule->base);
        break;
    case WITS__NOTE__CHANGE_FORGOTTEN:
        drop(self, key_for(self, BELIEF_RULE, note->forgotten->text));
        break;
    case WITS__NOTE__CHANGE_MATCH:
        count_uses(self, note->match);
        break;
    case WITS__NOTE__CHANGE_PLACE:
        believe_place(self, note->place);
        break;
    case WITS__NOTE__CHANGE_CLASSIFICATION:
        believe_guess(self, note->classification);
        break;
    case WITS__NOTE__CHANGE_THING:
        drop(self, key_for(self, BELIEF_HEARSAY, note->thing->name));
        hold(self, key_for(self, BELIEF_THING, note->thing->name), &note->thing->base);
        break;
    case WITS__NOTE__CHANGE_HEARSAY:
        hold(self, key_for(self, BELIEF_HEARSAY, note->hearsay->thing), &note->hearsay->base);
        break;
    case WITS__NOTE__CHANGE_GONE:
        forget_thing(self, note->gone);
        break;
    case WITS__NOTE__CHANGE_FADED:
        forget_thing(self, note->faded);
        break;
    case WITS__NOTE__CHANGE_RATES:
        believe_rates(self, note->rates);
        break;
    case WITS__NOTE__CHANGE_CONCEPTS:
        hold(self, key_for(self, BELIEF_CONCEPTS, ""), &note->concepts->base);
        break;
    case WITS__NOTE__CHANGE_AFFORDANCE:
        believe_affordance(self, note->affordance);
        break;
    case WITS__NOTE__CHANGE_TASK:
        believe_task(self, note->task);
        break;
    case WITS__NOTE__CHANGE_SKILL:
        hold(self, key_for(self, BELIEF_SKILL, note->skill->verb), &note->skill->base);
        break;
    /* With no default, the compiler asks what becomes of a new kind. */
    case WITS__NOTE__CHANGE_PLAN:
    case WITS__NOTE__CHANGE_REMARK:
    case WITS__NOTE__CHANGE_INTENT:
    case WITS__NOTE__CHANGE_IS_A:
    case WITS__NOTE__CHANGE_CONSULTATION:
    case WITS__NOTE__CHANGE_REPORT:
    case WITS__NOTE__CHANGE__NOT_SET:
    case _WITS__NOTE__CHANGE__CASE_IS_INT_SIZE:
        break;
    }
}

void ledger_add_note(ledger *self, uint32_t agent, uint64_t tick, const Wits__Note *note) {
    post(&(posting){self, agent, tick, note, false});
}

void ledger_add_default(ledger *self, uint32_t agent, const Wits__Note *note) {
    post(&(posting){self, agent, 0, note, true});
}

void ledger_forget(ledger *self, uint32_t agent) {
    belief_store_forget(&self->kept, agent);
}

const belief_list *ledger_beliefs(ledger *self, uint32_t agent) {
    belief_store *kept = &self->kept;
    self->listed.count = 0;
    belief_store_trim_cache(kept);
    vec_extend(&kept->by_agent, (size_t)agent + 1);
    vec_each (entry, &kept->by_agent.items[agent].entries) {
        if (entry->content == NONE)
            continue;
        const char *key = names_text(&kept->keys, entry->key);
        belief_kind kind = (belief_kind)key[0];
        vec_push(&self->listed,
                 (belief){kind, key + 1, belief_store_decoded(kept, entry, content_types[kind]),
                          entry->tick, entry->note, entry->source,
                          names_text(&kept->origins, entry->origin), entry->uses});
    }
    return &self->listed;
}
