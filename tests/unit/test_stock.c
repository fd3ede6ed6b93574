/* What atlases share must stay each one's own to change, and go with its last holder. */
#include "check.h"
#include "head.h"

static Wits__Percept *room_with_door(const char *room, const char *to, const char *things) {
    Wits__Percept *percept = percept_of_room(room, "", things, WITS__SURVEY__SURVEY_GLANCE);
    Wits__Door *door = wire_new(&test_memory, door);
    door->to = wire_text(to);
    wire_append(&test_memory, percept->entered, doors, door);
    return percept;
}

TEST(two_atlases_share_what_is_alike_and_neither_sees_the_others_changes) {
    head ann;
    head_open(&ann);
    atlas bob;
    atlas_init(&bob, "bob", ann.sense, &ann.common, ann.memory.notes);
    head_perceive(&ann, room_with_door("hall", "den", "lamp"));
    atlas_perceive(&bob, 0, room_with_door("hall", "den", "lamp"));
    CHECK(ann.memory.things.items[0].seen == bob.things.items[0].seen);
    CHECK(ann.memory.doors.doorways.items == bob.doors.doorways.items);

    Wits__Percept *later = room_with_door("hall", "attic", "lamp");
    later->things[0]->color = wire_text("red");
    head_perceive(&ann, later);
    CHECK_TEXT(ann.memory.things.items[0].seen->color, "red");
    CHECK_TEXT(bob.things.items[0].seen->color, "");
    CHECK_NUMBER(door_map_exits(&ann.memory.doors, ann.memory.here)->count, 2);
    CHECK_NUMBER(door_map_exits(&bob.doors, bob.here)->count, 1);
    CHECK_NUMBER(names_find(&bob.place_names, "attic"), NONE);

    CHECK_NUMBER(ann.common.things.count + ann.common.maps.count, 4);
    atlas_free(&bob);
    CHECK_NUMBER(ann.common.things.count + ann.common.maps.count, 2);
    CHECK_TEXT(atlas_place_name(&ann.memory, ann.memory.here), "hall");
    head_close(&ann);
}

TEST(pooled_names_keep_their_numbers_as_the_table_outgrows_a_plain_list) {
    enum { COUNT = 500 };
    pool texts = {0};
    names one = names_pooled(&texts);
    names other = names_pooled(&texts);
    for (uint32_t i = 0; i < COUNT; i++) {
        CHECK_NUMBER(names_add(&one, arena_format(&test_memory, "n%u", i)), i);
        CHECK_NUMBER(names_add(&one, arena_format(&test_memory, "n%u", i / 2)), i / 2);
        CHECK_NUMBER(names_find(&one, arena_format(&test_memory, "n%u", i + 1)), NONE);
    }
    CHECK_NUMBER(names_add(&other, "n7"), 0);
    CHECK(names_text(&other, 0) == names_text(&one, 7));
    names_free(&one);
    CHECK_NUMBER(texts.count, 1);
    CHECK_TEXT(names_text(&other, 0), "n7");
    names_free(&other);
    CHECK_NUMBER(texts.count, 0);
    pool_free(&texts);
}
