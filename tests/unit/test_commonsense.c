#include "agents/knowledge/commonsense.h"
#include "check.h"
#include "common/wire/wire.h"

static bool is_a(commonsense *sense, const char *type, const char *category) {
    return commonsense_is_a(sense, commonsense_thing(sense, type),
                            commonsense_thing(sense, category));
}

static bool suggests(commonsense *sense, const char *place, const char *thing) {
    const id_list *contents = commonsense_contents(sense, commonsense_place(sense, place));
    const id_list *classes = commonsense_classes(sense, commonsense_thing(sense, thing));
    vec_each (category, classes)
        if (id_list_has(contents, *category))
            return true;
    return false;
}

TEST(words_get_their_physical_sense) {
    static const char *const yes[][2] = {
        {"banana", "food"},         {"fern", "plant"},
        {"plant", "organism"},      {"mouse", "device"},
        {"table", "furniture"},     {"printer", "device"},
        {"plate", "tableware"},     {"microwave", "kitchen appliance"},
        {"light", "device"},        {"dog", "animal"},
        {"Knives", "TOOL"},         {"Microwave_Oven", "microwave"},
        {"fridge", "refrigerator"}, {"laboratory desk", "furniture"}};
    static const char *const no[][2] = {{"banana", "plant"},    {"printer", "person"},
                                        {"furniture", "table"}, {"desk", "laboratory desk"},
                                        {"toilet", "pot"},      {"zab", "zob"}};
    commonsense *sense = commonsense_new(test_knowledge());
    for (size_t i = 0; i < COUNT_OF(yes); i++)
        CHECK_TEXT(is_a(sense, yes[i][0], yes[i][1]) ? yes[i][0] : "no", yes[i][0]);
    for (size_t i = 0; i < COUNT_OF(no); i++)
        CHECK_TEXT(is_a(sense, no[i][0], no[i][1]) ? no[i][0] : "no", "no");
    commonsense_destroy(sense);
}

TEST(wordnet_suggests_what_places_hold) {
    commonsense *sense = commonsense_new(test_knowledge());
    CHECK(suggests(sense, "kitchen", "microwave oven") && suggests(sense, "kitchen", "pan") &&
          suggests(sense, "kitchen", "blender"));
    CHECK(suggests(sense, "kitchen", "banana") && suggests(sense, "staff kitchen", "pan") &&
          suggests(sense, "kitchenette", "pan"));
    CHECK(suggests(sense, "bedroom", "bed") && suggests(sense, "lab", "bunsen burner"));
    CHECK(!suggests(sense, "office", "dishwasher"));
    CHECK(!suggests(sense, "bedroom", "blender") && !suggests(sense, "kitchen", "bed") &&
          !suggests(sense, "room", "pan"));
    commonsense_destroy(sense);
}

static Wits__TypeDefinition *definition(const char *name, const char *sense_class,
                                        const char *is_a_kind, const char *found_in) {
    Wits__TypeDefinition *type = wire_new(&test_memory, type_definition);
    type->name = wire_text(name);
    type->sense_class = wire_text(sense_class);
    if (is_a_kind)
        wire_append(&test_memory, type, is_a, wire_text(is_a_kind));
    if (found_in)
        wire_append(&test_memory, type, found_in, wire_text(found_in));
    return type;
}

TEST(a_scenario_can_pin_a_sense_and_add_types) {
    Wits__TypeDefinition *types[] = {
        definition("mouse", "animal", NULL, NULL), definition("zab", "", "zob", "garage"),
        definition("zob", "", "zab", NULL),        definition("glorp", "", "fruit", NULL),
        definition("mess", "", "kitchen", NULL),   definition("pan", "galaxy", NULL, NULL)};
    commonsense *sense = commonsense_new(test_knowledge());
    size_t faulty;
    error err;
    CHECK(commonsense_define(sense, types, COUNT_OF(types) - 1, &faulty, &err));
    CHECK(is_a(sense, "mice", "rodent") && !is_a(sense, "mouse", "device"));
    CHECK(is_a(sense, "zabs", "zob") && is_a(sense, "zob", "zab") && is_a(sense, "glorp", "fruit"));
    CHECK(suggests(sense, "garage", "zob") && suggests(sense, "mess", "blender"));
    CHECK(!commonsense_define(sense, types, COUNT_OF(types), &faulty, &err) &&
          faulty == COUNT_OF(types) - 1);
    commonsense_destroy(sense);
}

TEST(senses_suit_a_scene) {
    static const char *const yes[][2] = {{"television", "receiver"}, {"mail", "message"},
                                         {"flyer", "advertisement"}, {"hammer", "tool"},
                                         {"glass", "container"},     {"bird", "animal"},
                                         {"cake", "food"},           {"windows", "window"}};
    commonsense *sense = commonsense_new(test_knowledge());
    for (size_t i = 0; i < COUNT_OF(yes); i++)
        CHECK_TEXT(is_a(sense, yes[i][0], yes[i][1]) ? yes[i][0] : "no", yes[i][0]);
    commonsense_destroy(sense);
}

TEST(gaps_plurals_and_compounds_are_read) {
    static const char *const yes[][2] = {
        {"arm chair", "armchair"},        {"TrashCan", "trash can"},
        {"tea-pots", "teapot"},           {"bottle of milk", "bottle"},
        {"bottles of milk", "milk"},      {"slice of bread", "bread"},
        {"table with drawers", "table"},  {"steelbucket", "bucket"},
        {"wall-mounted shelves", "shelf"}};
    static const char *const no[][2] = {
        {"picture of a dog", "dog"}, {"table with drawers", "drawer"}, {"zorbucket", "bucket"}};
    commonsense *sense = commonsense_new(test_knowledge());
    for (size_t i = 0; i < COUNT_OF(yes); i++)
        CHECK_TEXT(is_a(sense, yes[i][0], yes[i][1]) ? yes[i][0] : "no", yes[i][0]);
    for (size_t i = 0; i < COUNT_OF(no); i++)
        CHECK_TEXT(is_a(sense, no[i][0], no[i][1]) ? no[i][0] : "no", "no");
    commonsense_destroy(sense);
}
