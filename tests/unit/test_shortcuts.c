/* Each of the world's quick ways must give what the plain way gives. */
#include "check.h"
#include "scenario/floor.h"
#include "stage.h"
#include "world/encoding.h"
#include "world/nearby.h"
#include "world/sorting.h"

static int64_t draw(random_stream *random, int64_t bound) {
    return (int64_t)random_below(random, (uint64_t)bound);
}

TEST(ids_are_sorted_as_by_qsort) {
    random_stream random = {1};
    id_list spare = {0};
    for (size_t count = 0; count < 3000; count += count / 2 + 1) {
        id_list ids = {0};
        while (ids.count < count)
            vec_push(&ids, (uint32_t)random_next(&random) >> count % 32);
        id_list expected = id_list_copy(&ids);
        vec_sort(&expected, compare_ids);
        sort_ids(&ids, &spare);
        CHECK_NUMBER(compare_id_lists(&ids, &expected), 0);
        vec_free(&ids);
        vec_free(&expected);
    }
    vec_free(&spare);
}

TEST(a_search_of_rising_ids_counts_what_a_scan_counts) {
    id_list odd = {0};
    for (uint32_t count = 0; count < 40; count++) {
        for (uint32_t id = 0; id <= 2 * count + 1; id++)
            CHECK_NUMBER(id_list_count_below(&odd, id), MIN(id / 2, count));
        vec_push(&odd, 2 * count + 1);
    }
    vec_free(&odd);
}

TEST(a_view_of_a_map_has_the_exits_of_the_map) {
    enum { PLACES = 30 };
    random_stream random = {1};
    door_map map = {0};
    for (size_t i = 0; i < PLACES; i++) {
        door_map_join(&map, (doorway){2 * (uint32_t)draw(&random, PLACES / 3),
                                      1 + 2 * (uint32_t)draw(&random, PLACES / 3)});
        door_map view = door_map_view(map.doorways.items, map.doorways.count);
        for (uint32_t place = 0; place < PLACES; place++)
            CHECK_NUMBER(
                compare_id_lists(door_map_exits(&view, place), door_map_exits(&map, place)), 0);
        free(view.exits.items);
    }
    door_map_free(&map);
}

static void check_surroundings(const figure_tree *tree, const figure *viewer, int64_t range) {
    enum { MOST = 5 };
    id_list distances = {0};
    vec_each (other, tree)
        if (point_distance(viewer->position, other->position) <= range)
            vec_push(&distances, (uint32_t)point_distance(viewer->position, other->position));
    vec_sort(&distances, compare_ids);
    neighbour_list found = {0};
    nearby_find_all(tree, viewer->position, range, &found);
    CHECK_NUMBER(found.count, distances.count);
    nearby_find_nearest(tree, viewer, range, MOST, &found);
    REQUIRE(found.count < distances.count && found.count == MIN(distances.count - 1, MOST));
    for (size_t i = 0; i < found.count; i++)
        CHECK_NUMBER(found.items[i].distance, distances.items[i + 1]);
    vec_free(&found);
    vec_free(&distances);
}

TEST(a_tree_finds_what_a_scan_finds_even_where_many_share_a_spot) {
    random_stream random = {1};
    for (int64_t side = 1; side < 1000; side *= 3) {
        figure_tree tree = {0};
        for (uint32_t count = (uint32_t)draw(&random, 300); tree.count <= count;)
            vec_push(&tree, (figure){{draw(&random, side), draw(&random, side), draw(&random, 2)},
                                     (uint32_t)tree.count});
        nearby_arrange(&tree);
        vec_each (viewer, &tree)
            check_surroundings(&tree, viewer, draw(&random, side));
        vec_free(&tree);
    }
}

TEST(a_floor_finds_the_first_overlap_that_a_scan_finds) {
    enum { AREAS = 1000 };
    random_stream random = {1};
    floor_plan taken = {0};
    area *areas = arena_new(&test_memory, AREAS, sizeof *areas);
    for (uint32_t count = 0; count < AREAS; count++) {
        areas[count] = (area){{draw(&random, 200) - 100, draw(&random, 200) - 100, 0},
                              1 + draw(&random, 6),
                              1 + draw(&random, 6)};
        uint32_t first = 0;
        while (!area_overlaps(areas[first], areas[count]))
            first++;
        CHECK_NUMBER(floor_find_overlap(&taken, areas[count]), first < count ? first : NONE);
        floor_add(&taken, areas[count]);
    }
    floor_free(&taken);
}

TEST(a_percept_that_is_written_straight_has_the_bytes_that_protobuf_c_gives) {
    const point spots[] = {{0, 0, 0}, {-1, 64, 0}, {INT64_MIN, INT64_MAX, -MAX_COORDINATE}};
    for (int length = 0; length < 20000; length += length / 16 + 1) {
        point spot = spots[length % 3];
        char *text = arena_format(&test_memory, "%*s", length, "");
        Wits__Percept *percept = wire_new(&test_memory, percept);
        percept->position = point_to_wire(&test_memory, spot);
        percept->outcome = wire_new(&test_memory, outcome);
        percept->outcome->verb = wire_text("go");
        percept->outcome->target = percept->outcome->reason = text;
        percept->outcome->obstacle = percept->outcome->key = text;
        percept->outcome->succeeded = length % 2;
        buffer expected = {0};
        wire_encode(&expected, &percept->base);

        buffer written = {0};
        encode_point(&written, TAG_PERCEPT_POSITION, spot);
        encode_outcome(&written, percept->outcome);
        CHECK(slice_equal(buffer_slice(&written), buffer_slice(&expected)));
        vec_free(&written);
        vec_free(&expected);
    }
}

static const Wits__Percept *glance_at(stage *play, uint64_t tick) {
    while (play->batch->tick < tick - 1)
        stage_tick(play);
    stage_perform(play, 0, "look", "", "");
    return stage_percept(play, 0);
}

TEST(a_glance_shows_what_changed_since_the_last_one) {
    stage play;
    stage_open(&play, "places: {hall: {}, shed: {doors: [hall]}}\n"
                      "objects:\n"
                      "  - {name: box, type: box, in: hall, lid: open, size: 1}\n"
                      "  - {name: cup, type: cup, in: box, color: red}\n"
                      "  - {name: tub, type: tub, in: shed, size: 2}\n"
                      "agents: {ann: {in: hall}}\n"
                      "events:\n"
                      "  - {tick: 3, set: cup, to: {color: blue}}\n"
                      "  - {tick: 6, move: tub, in: hall}\n"
                      "  - {tick: 9, move: box, in: tub}\n"
                      "  - {tick: 12, set: box, to: {lid: closed}}\n"
                      "  - {tick: 15, move: tub, in: shed}");
    CHECK_TEXT(glance_at(&play, 2)->things[1]->color, "red");
    CHECK_TEXT(glance_at(&play, 5)->things[1]->color, "blue");
    CHECK_TEXT(things_in(glance_at(&play, 8)), "box cup tub");
    CHECK_NUMBER(glance_at(&play, 11)->things[2]->n_inside, 2);
    CHECK_TEXT(things_in(glance_at(&play, 14)), "box tub");
    CHECK_TEXT(things_in(glance_at(&play, 17)), "");
    stage_close(&play);
}
