/* The atlas's life, and its memory of places and people. */
#include "agents/minds/places/atlas_parts.h"

#include "common/base/limits.h"
#include "common/base/text.h"

static const interior unseen_interior;

interior *place_inside(place_memory *self) {
    if (self->inside == &unseen_interior)
        self->inside = memory_new(1, sizeof(interior));
    return (interior *)self->inside;
}

static void forget_interior(atlas *self, place_memory *place) {
    if (place->inside == &unseen_interior)
        return;
    interior *inside = place_inside(place);
    stock_keep_thing(self->common, &inside->seen, NULL);
    vec_free(&inside->things);
    vec_free(&inside->tallies);
    free(inside);
}

void atlas_init(atlas *self, const char *own_name, commonsense *sense, stock *common,
                notebook notes) {
    *self = (atlas){.own_name = own_name,
                    .notes = notes,
                    .common = common,
                    .rates.sense = sense,
                    .edition = 1,
                    .here = NONE};
    self->place_names = self->thing_names = self->person_names = names_pooled(&common->plain);
}

void atlas_free(atlas *self) {
    vec_each (place, &self->places) {
        stock_keep_area(self->common, &place->area, NULL);
        forget_interior(self, place);
    }
    vec_each (thing, &self->things)
        stock_keep_thing(self->common, &thing->seen, NULL);
    vec_each (looks, &self->looks)
        stock_keep_thing(self->common, looks, NULL);
    stock_keep_thing(self->common, &self->own, NULL);
    wits__ties__free_unpacked(self->ties, NULL);
    vec_free(&self->places);
    vec_free(&self->things);
    vec_free(&self->people);
    vec_free(&self->looks);
    vec_free(&self->told_up_to);
    vec_free(&self->company);
    vec_free(&self->carried);
    names_free(&self->place_names);
    names_free(&self->thing_names);
    names_free(&self->person_names);
    stock_free_map(self->common, &self->doors, &self->shared_doors);
    vec_each (lock, &self->locks)
        free(lock->key);
    vec_free(&self->locks);
    rates_free(&self->rates);
}

void atlas_add_named_places(atlas *self) {
    while (self->places.count < names_count(&self->place_names))
        vec_push(&self->places, (place_memory){.type = NONE, .inside = &unseen_interior});
}

uint32_t atlas_place(atlas *self, const char *name) {
    uint32_t place = names_add(&self->place_names, name);
    self->edition += place == self->places.count;
    atlas_add_named_places(self);
    return place;
}

uint32_t atlas_person(atlas *self, const char *name) {
    uint32_t person = names_add(&self->person_names, name);
    if (person == self->people.count) {
        vec_push(&self->people, (person_memory){.place = NONE});
        self->edition += self->has_seen_nesting; /* It may be what something was seen inside. */
    }
    return person;
}

Wits__Place *atlas_describe_place(const atlas *self, arena *memory, uint32_t place) {
    const place_memory *known = &self->places.items[place];
    Wits__Place *wire = wire_new(memory, place);
    wire->name = wire_text(atlas_place_name(self, place));
    if (known->type != NONE)
        wire->type = wire_text(commonsense_kind(self->rates.sense, known->type).name);
    wire->guessed = known->type != NONE && known->certainty <= TYPE_GUESSED;
    if (known->area)
        wire->area = area_to_wire(memory, *known->area);
    vec_each (exit, door_map_exits(&self->doors, place)) {
        const doorway *door = &self->doors.doorways.items[*exit];
        wire_append(memory, wire, doors,
                    doorway_to_wire(memory, door, atlas_place_name(self, door->to)));
    }
    return wire;
}

static bool is_a_name(const char *text) {
    return *text && strlen(text) <= 2 * (size_t)MAX_NAME_BYTES;
}

static bool learn_doors(atlas *self, uint32_t place, const Wits__Place *described) {
    bool news = false;
    for (size_t i = 0; i < described->n_doors; i++) {
        const Wits__Door *door = described->doors[i];
        uint32_t beyond = is_a_name(door->to) ? atlas_place(self, door->to) : place;
        if (beyond == place || door_map_joins(&self->doors, place, beyond))
            continue;
        stock_unshare_map(self->common, &self->doors, &self->shared_doors);
        news = door_map_join(&self->doors,
                             (doorway){place, beyond, point_from_wire(door->at),
                                       point_from_wire(door->exit ? door->exit : door->at)});
    }
    if (news)
        stock_share_map(self->common, &self->doors, &self->shared_doors);
    return news;
}

Wits__Note *atlas_learn_place(atlas *self, const Wits__Place *described, type_certainty certainty,
                              Wits__Source source) {
    if (!is_a_name(described->name))
        return NULL;
    uint32_t place = atlas_place(self, described->name);
    bool news = learn_doors(self, place, described);
    place_memory *known = &self->places.items[place];
    if (described->area && (!known->area || source == WITS__SOURCE__SOURCE_SEEN)) {
        area extent = area_from_wire(described->area);
        news |= stock_keep_area(self->common, &known->area, &extent);
    }
    bool retyped = is_a_name(described->type) && certainty > known->certainty;
    if (retyped)
        atlas_retype(self, place, commonsense_place(self->rates.sense, described->type), certainty);
    if (!news && !retyped)
        return NULL;
    known->revision = ++self->revision;
    self->edition++;
    Wits__Note *note = notebook_add(&self->notes, WITS__NOTE__CHANGE_PLACE, source);
    note->place = atlas_describe_place(self, self->notes.memory, place);
    if (!retyped && known->type != NONE)
        notebook_add_cause(&self->notes, note, known->note); /* The type is older news. */
    known->note = note->id;
    atlas_count_sightings(self, place);
    return note;
}

void atlas_read_profile(atlas *self, const Wits__Profile *profile) {
    commonsense *sense = self->rates.sense;
    classifier_rule_named(profile->classify, &self->rates.rule);
    for (size_t i = 0; i < profile->n_seen; i++) {
        const Wits__Rates *given = profile->seen[i];
        Wits__Note *note = NOTE(&self->notes, RATES, GIVEN);
        note->rates = profile->seen[i];
        kind place = rates_know_of(&self->rates, commonsense_place(sense, given->place_type));
        for (size_t k = 0; k < given->n_things; k++)
            rates_set(&self->rates, place, commonsense_thing(sense, given->things[k]->type),
                      given->things[k]->value)
                ->note = note->id;
    }
    for (size_t i = 0; i < profile->n_places; i++)
        atlas_learn_place(self, profile->places[i], TYPE_GIVEN, WITS__SOURCE__SOURCE_GIVEN);
}

void atlas_hear_of_places(atlas *self, const Wits__Message *message) {
    for (size_t i = 0; i < message->places->n_places; i++) {
        const Wits__Place *told = message->places->places[i];
        Wits__Note *note =
            atlas_learn_place(self, told, told->guessed ? TYPE_GUESSED_BY_ANOTHER : TYPE_TOLD,
                              WITS__SOURCE__SOURCE_TOLD);
        if (note)
            notebook_credit(note, message);
    }
}

void atlas_hear_from(atlas *self, const char *person, const char *place) {
    uint32_t index = atlas_person(self, person);
    if (is_a_name(place) && !self->people.items[index].in_sight)
        self->people.items[index].place = atlas_place(self, place);
}

/* It keeps nothing of a description that says nothing. */
static const Wits__Thing *unless_plain(const Wits__Thing *seen) {
    return seen && (*seen->type || *seen->color || seen->n_attributes > 0) ? seen : NULL;
}

void atlas_keep_looks(atlas *self, uint32_t person, const Wits__Thing *looks) {
    if (!looks && person >= self->looks.count)
        return;
    vec_extend(&self->looks, (size_t)person + 1);
    stock_keep_thing(self->common, &self->looks.items[person], looks);
}

static uint32_t see_figure(atlas *self, const Wits__Figure *figure, uint32_t place) {
    uint32_t person = atlas_person(self, figure->name);
    Wits__Thing looks = WITS__THING__INIT;
    looks.type = figure->type;
    looks.color = figure->color;
    looks.attributes = figure->attributes;
    looks.n_attributes = figure->n_attributes;
    atlas_keep_looks(self, person, unless_plain(&looks));
    self->people.items[person].place = place;
    return person;
}

static void see_attributes(atlas *self, const Wits__Percept *percept) {
    place_memory *room = &self->places.items[self->here];
    if (percept->here || (percept->entered && room->inside->seen)) {
        stock_keep_thing(self->common, &place_inside(room)->seen, unless_plain(percept->here));
        self->attribute_changes++;
    }
    if (percept->own || percept->joined)
        stock_keep_thing(self->common, &self->own, unless_plain(percept->own));
    if (percept->ties || percept->joined) {
        wits__ties__free_unpacked(self->ties, NULL);
        self->ties = percept->ties ? wire_clone(&percept->ties->base) : NULL;
    }
}

static void see_beyond(atlas *self, const Wits__View *view) {
    Wits__Place sign = WITS__PLACE__INIT;
    sign.name = view->place;
    sign.type = view->type;
    atlas_learn_place(self, &sign, TYPE_SEEN, WITS__SOURCE__SOURCE_SEEN);
    uint32_t place = atlas_place(self, view->place);
    for (size_t i = 0; i < view->n_figures; i++)
        see_figure(self, view->figures[i], place);
    bool new_evidence = false;
    for (size_t i = 0; i < view->n_things; i++) {
        const Wits__Thing *seen = view->things[i];
        atlas_see_thing(self, seen, place);
        if (*seen->type && !*seen->beyond && !*seen->held_by &&
            self->places.items[place].visits == 0)
            new_evidence |=
                atlas_glimpse(self, place, commonsense_thing(self->rates.sense, seen->type));
    }
    if (new_evidence)
        atlas_classify(self, place);
    self->edition += view->n_things > 0;
}

static void see_company(atlas *self, const Wits__Company *company) {
    vec_each (person, &self->company) {
        person_memory *known = &self->people.items[*person];
        known->in_sight = known->in_earshot = false;
        if (known->place == self->here)
            known->place = NONE;
    }
    self->company.count = 0;
    for (size_t i = 0; i < company->n_figures; i++) {
        uint32_t person = see_figure(self, company->figures[i], self->here);
        self->people.items[person].in_sight = true;
        self->people.items[person].in_earshot = company->figures[i]->in_earshot;
        vec_push(&self->company, person);
    }
}

/* An agent that left the world took neither its company nor its load along. */
static void start_afresh(atlas *self) {
    see_company(self, &(Wits__Company)WITS__COMPANY__INIT);
    while (self->carried.count > 0)
        atlas_lose_track(self, self->carried.items[0]);
}

void atlas_prefetch(const atlas *self, const Wits__Percept *percept) {
    vec_prefetch(&self->company);
    names_prefetch(&self->person_names);
    vec_prefetch(&self->people);
    if (percept->n_messages > 0 || percept->entered)
        vec_prefetch(&self->things);
    if (percept->entered) {
        vec_prefetch(&self->places);
        names_prefetch(&self->place_names);
        vec_prefetch(&self->doors.exits);
        vec_prefetch(&self->doors.doorways);
    }
    for (size_t i = 0; percept->company && i < percept->company->n_figures; i++)
        pool_prefetch(&self->common->plain, text_slice(percept->company->figures[i]->name));
}

void atlas_perceive(atlas *self, uint64_t tick, const Wits__Percept *percept) {
    self->now = tick + 1;
    if (percept->entered || percept->n_things > 0 || percept->survey)
        self->edition++;
    if (percept->position)
        self->position = point_from_wire(percept->position);
    if (percept->entered) {
        atlas_learn_place(self, percept->entered, TYPE_SEEN, WITS__SOURCE__SOURCE_SEEN);
        self->here = atlas_place(self, percept->entered->name);
        self->entered = self->now;
        self->places.items[self->here].visits++;
        self->places.items[self->here].unreachable = false;
    }
    if (self->here == NONE)
        return;
    if (percept->joined)
        start_afresh(self);
    if (percept->company)
        see_company(self, percept->company);
    for (size_t i = 0; percept->entered && i < self->people.count; i++) {
        person_memory *known = &self->people.items[i];
        if (known->in_sight || known->place == self->here)
            known->place = known->in_sight ? self->here : NONE;
    }
    see_attributes(self, percept);
    atlas_remember(self, percept);
    for (size_t i = 0; percept->beyond && i < percept->beyond->n_views; i++)
        see_beyond(self, percept->beyond->views[i]);
    if (percept->entered)
        atlas_count_sightings(self, self->here); /* A visit counts even if nothing was there. */
}

int64_t *atlas_distances(const atlas *self, route_finder *finder) {
    /* For a place with no known way and no known position: farther than any other. */
    const int64_t far_away = 100 * MAX_COORDINATE;
    int64_t *distances = memory_new(self->places.count, sizeof *distances);
    route_distances(finder, &self->doors, self->here, self->position, distances,
                    self->places.count);
    for (size_t place = 0; place < self->places.count; place++) {
        const place_memory *known = &self->places.items[place];
        if (distances[place] == UNREACHABLE)
            distances[place] =
                known->area ? point_distance(self->position, area_middle(*known->area)) : far_away;
    }
    return distances;
}

int64_t atlas_length_between(const atlas *self, const int64_t *distances, uint32_t from,
                             uint32_t to) {
    const place_memory *start = &self->places.items[from];
    const place_memory *end = &self->places.items[to];
    int64_t length = llabs(distances[to] - distances[from]);
    if (from == self->here || !start->area || !end->area)
        return length;
    return MAX(length, point_distance(area_middle(*start->area), area_middle(*end->area)));
}
