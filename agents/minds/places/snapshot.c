#include "agents/minds/places/snapshot.h"

#include "agents/minds/places/atlas_parts.h"

typedef kind kind_reader(commonsense *sense, const char *name);

/* By name, since the numbers belong to the process. It may be NONE. */
static void archive_kind(archive *file, commonsense *sense, kind *which, kind_reader *read) {
    bool has_name = !archive_restores(file) && *which != NONE;
    const char *name =
        archive_text_or_null(file, has_name ? commonsense_kind(sense, *which).name : NULL);
    if (archive_restores(file))
        *which = name ? read(sense, name) : NONE;
}

/* Returns whether the kind may be used. */
static bool archive_some_kind(archive *file, commonsense *sense, kind *which, kind_reader *read) {
    archive_kind(file, sense, which, read);
    return archive_require(file, *which != NONE);
}

static void archive_rate(archive *file, rate_table *self, size_t index) {
    rate_entry entry = archive_restores(file) ? (rate_entry){0} : self->entries.items[index];
    archive_some_kind(file, self->sense, &entry.place, commonsense_place);
    archive_some_kind(file, self->sense, &entry.thing, commonsense_thing);
    archive_bool(file, &entry.is_own);
    archive_double(file, &entry.rate);
    archive_double(file, &entry.sightings);
    archive_double(file, &entry.guessed);
    archive_u64(file, &entry.note);
    if (archive_restores(file) && archive_is_sound(file))
        *rates_set(self, entry.place, entry.thing, entry.is_own ? entry.rate : 1) = entry;
}

/* A room without visits counts for nothing, whatever its type. */
static void archive_room_visits(archive *file, rate_table *self, uint32_t index) {
    room_visits room =
        archive_restores(file) ? (room_visits){.type = NONE} : self->rooms.items[index];
    archive_u32(file, &room.visits);
    if (room.visits > 0) {
        archive_kind(file, self->sense, &room.type, commonsense_place);
        archive_bool(file, &room.guessed);
    }
    if (archive_restores(file))
        rates_set_visits(self, index, room);
}

/* The tables by meaning are built again as the entries and the rooms come back. */
static void archive_rates(archive *file, rate_table *self) {
    archive_up_to(file, &self->rule, RULE_SUM);
    archive_each (file, place, &self->place_kinds) {
        if (!archive_some_kind(file, self->sense, place, commonsense_place))
            return;
        meaning means = commonsense_kind(self->sense, *place).means;
        if (archive_flag(file, id_list_has(&self->vouched_types, means)))
            id_list_add(&self->vouched_types, means);
    }
    size_t count = archive_count(file, self->entries.count);
    for (size_t index = 0; index < count; index++)
        archive_rate(file, self, index);
    count = archive_count(file, self->rooms.count);
    for (uint32_t index = 0; index < count; index++)
        archive_room_visits(file, self, index);
}

static void archive_place(archive *file, atlas *self, place_memory *place) {
    archive_kind(file, self->rates.sense, &place->type, commonsense_place);
    archive_up_to(file, &place->certainty, TYPE_SEEN);
    if (archive_flag(file, place->area)) {
        area extent = place->area ? *place->area : (area){0};
        archive_point(file, &extent.corner);
        archive_i64(file, &extent.width);
        archive_i64(file, &extent.depth);
        if (archive_restores(file))
            stock_keep_area(self->common, &place->area, &extent);
    }
    archive_u32(file, &place->visits);
    interior inside = *place->inside;
    archive_u64(file, &inside.surveyed);
    archive_bool(file, &place->has_faded);
    archive_bool(file, &place->unreachable);
    archive_indices(file, &inside.things, self->things.count);
    archive_each (file, tally, &inside.tallies) {
        archive_some_kind(file, self->rates.sense, &tally->thing, commonsense_thing);
        archive_u32(file, &tally->visits);
        archive_u32(file, &tally->last_visit);
        archive_u32(file, &tally->counted);
    }
    if (archive_restores(file) && (inside.surveyed || inside.things.items || inside.tallies.items))
        *place_inside(place) = inside;
    archive_u32(file, &place->revision);
    archive_u64(file, &place->note);
}

/* What is restored lasts for the step. */
static const Wits__Thing *archive_looks(archive *file, atlas *self, const Wits__Thing *seen) {
    return archive_message(file, (void *)seen, &wits__thing__descriptor, self->notes.memory);
}

static void archive_kept_looks(archive *file, atlas *self, const Wits__Thing **kept) {
    const Wits__Thing *looks = archive_looks(file, self, *kept);
    if (archive_restores(file))
        stock_keep_thing(self->common, kept, looks);
}

/* Its name and its kind follow from the description. */
static void archive_thing(archive *file, atlas *self, thing_memory *thing) {
    archive_kept_looks(file, self, &thing->seen);
    archive_index_or_none(file, &thing->place, names_count(&self->place_names));
    archive_u64(file, &thing->seen_at);
    archive_u64(file, &thing->inspected);
    archive_u64(file, &thing->looked_into);
    archive_u32(file, &thing->sightings);
    archive_u32(file, &thing->last_visit);
    archive_u64(file, &thing->note);
    archive_require(file, thing->seen && (thing->place == NONE || thing->sightings > 0));
    if (!archive_restores(file) || !thing->seen)
        return;
    self->has_seen_nesting |= thing->seen->n_inside > 0;
    thing->type = commonsense_thing(self->rates.sense, thing->seen->type);
    archive_require(file,
                    names_add(&self->thing_names, thing->seen->name) == thing - self->things.items);
}

/* Each doorway is followed by its way back, which joining adds again. */
static void archive_doors(archive *file, door_map *map, size_t place_count) {
    size_t count = archive_count(file, map->doorways.count / 2);
    for (size_t i = 0; i < count; i++) {
        doorway door = archive_restores(file) ? (doorway){0} : map->doorways.items[2 * i];
        archive_index(file, &door.from, place_count);
        archive_index(file, &door.to, place_count);
        archive_point(file, &door.at);
        if (archive_flag(file, point_equal(door.at, door.exit)))
            door.exit = door.at;
        else
            archive_point(file, &door.exit);
        if (archive_restores(file))
            door_map_join(map, door);
    }
}

static void archive_told(archive *file, id_list *told_up_to, size_t person) {
    uint32_t revision = person < told_up_to->count ? told_up_to->items[person] : 0;
    archive_u32(file, &revision);
    if (revision == 0)
        return;
    vec_extend(told_up_to, person + 1);
    told_up_to->items[person] = revision;
}

static void archive_attributes(archive *file, atlas *self) {
    vec_each (place, &self->places) {
        const Wits__Thing *looks = archive_looks(file, self, place->inside->seen);
        if (archive_restores(file) && looks)
            stock_keep_thing(self->common, &place_inside(place)->seen, looks);
    }
    for (uint32_t person = 0; person < self->people.count; person++) {
        const Wits__Thing *looks = archive_looks(file, self, atlas_looks_of(self, person));
        if (archive_restores(file))
            atlas_keep_looks(self, person, looks);
    }
    archive_kept_looks(file, self, &self->own);
    self->ties = archive_message(file, self->ties, &wits__ties__descriptor, NULL);
}

void archive_atlas(archive *file, atlas *self) {
    archive_rates(file, &self->rates);
    archive_names(file, &self->place_names);
    archive_names(file, &self->person_names);
    atlas_add_named_places(self);
    vec_extend(&self->people, names_count(&self->person_names));
    archive_each (file, thing, &self->things)
        archive_thing(file, self, thing);
    vec_each (place, &self->places)
        archive_place(file, self, place);
    vec_each (person, &self->people) {
        archive_index_or_none(file, &person->place, self->places.count);
        archive_bool(file, &person->in_sight);
        archive_bool(file, &person->in_earshot);
        archive_told(file, &self->told_up_to, (size_t)(person - self->people.items));
    }
    archive_indices(file, &self->company, self->people.count);
    archive_indices(file, &self->carried, self->things.count);
    archive_doors(file, &self->doors, self->places.count);
    stock_share_map(self->common, &self->doors, &self->shared_doors);
    archive_u32(file, &self->revision);
    archive_bool(file, &self->ignores_common_sense);
    archive_bool(file, &self->ignores_experience);
    archive_u64(file, &self->now);
    archive_u64(file, &self->entered);
    archive_index_or_none(file, &self->here, self->places.count);
    archive_point(file, &self->position);
    archive_attributes(file, self);
    archive_each (file, lock, &self->locks) {
        archive_index(file, &lock->thing, self->things.count);
        archive_owned_text(file, &lock->key);
        archive_require(file, lock->key);
        archive_bool(file, &lock->is_type);
        archive_u64(file, &lock->note);
    }
}

void archive_hearsay(archive *file, hearsay *self, const atlas *memory) {
    archive_names(file, &self->things);
    vec_extend(&self->rumours, names_count(&self->things));
    vec_each (each, &self->rumours) {
        archive_some_kind(file, memory->rates.sense, &each->type, commonsense_thing);
        archive_index(file, &each->place, memory->places.count);
        archive_u64(file, &each->seen_at);
        archive_u64(file, &each->since);
        const char *witness = archive_text(file, each->witness);
        if (archive_restores(file))
            each->witness = pool_hold(&memory->common->plain, text_slice(witness));
        archive_u32(file, &each->hops);
        archive_bool(file, &each->is_live);
        archive_u64(file, &each->note);
    }
}
