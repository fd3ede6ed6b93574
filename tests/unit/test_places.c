#include "agents/minds/places/hearsay.h"
#include "agents/minds/places/search.h"
#include "check.h"
#include "head.h"

#define GLANCE WITS__SURVEY__SURVEY_GLANCE
#define COMPLETE WITS__SURVEY__SURVEY_COMPLETE

static void visit(head *h, const char *place, const char *type, const char *things) {
    head_perceive(h, percept_of_room(place, type, things, GLANCE));
}

static double rate(head *h, const char *place, const char *thing, bool with_guesses) {
    return rates_lookup(&h->memory.rates, commonsense_place(h->sense, place),
                        commonsense_thing(h->sense, thing), with_guesses)
        .rate;
}

static const char *type_here(const head *h) {
    return atlas_describe_place(&h->memory, &test_memory, h->memory.here)->type;
}

static void hear(head *h, const char *name, const char *type, bool guessed) {
    Wits__Message *message = wire_new(&test_memory, message);
    Wits__Place *place = percept_of_room(name, type, "", GLANCE)->entered;
    place->guessed = guessed;
    message->places = wire_new(&test_memory, places);
    wire_append(&test_memory, message->places, places, place);
    atlas_hear_of_places(&h->memory, message);
}

TEST(a_kind_counts_once_a_visit_on_top_of_its_own_prior) {
    head h;
    head_open(&h);
    CHECK_NUMBER(rate(&h, "kitchen", "blender", false), 1);
    CHECK_NUMBER(rate(&h, "kitchen", "sofa", false), 0);
    for (int i = 0; i < 2; i++)
        visit(&h, "k", "kitchen", "sofa, couch, sofas, microwave oven, guava");
    CHECK_NUMBER(rate(&h, "kitchen", "sofa", false), 2);
    CHECK_NUMBER(rate(&h, "kitchen", "microwave", false), 3);
    /* Its own rate, and not food's as well. */
    CHECK_NUMBER(rate(&h, "kitchen", "guava", false), 2);
    CHECK_NUMBER(rate(&h, "kitchen", "loveseat", false), 2);
    head_close(&h);
}

TEST(a_room_without_evidence_stays_unknown_and_ties_go_by_name) {
    head h;
    head_open(&h);
    visit(&h, "z", "zone", "gizmo x");
    visit(&h, "y", "yonder", "gizmo x");
    visit(&h, "empty", "", "florb");
    CHECK_TEXT(type_here(&h), "");
    visit(&h, "tied", "", "gizmo x");
    CHECK_TEXT(type_here(&h), "yonder");
    head_close(&h);
}

TEST(a_guess_does_not_reinforce_itself_and_later_evidence_revises_it) {
    head h;
    head_open(&h);
    visit(&h, "a", "alpha", "zab");
    visit(&h, "b", "beta", "zob, zub");
    for (int i = 0; i < 10; i++)
        visit(&h, "room", "", "zab");
    CHECK_TEXT(type_here(&h), "alpha");
    CHECK_NUMBER(rate(&h, "alpha", "zab", true), 11);
    visit(&h, "room", "", "zab, zob, zub");
    CHECK_TEXT(type_here(&h), "beta");
    CHECK_NUMBER(rate(&h, "alpha", "zab", true), 1);
    CHECK_NUMBER(rate(&h, "beta", "zab", true), 11);
    CHECK_NUMBER(rate(&h, "beta", "zab", false), 0);
    head_close(&h);
}

TEST(a_sign_outranks_hearsay_which_outranks_a_guess) {
    head h;
    head_open(&h);
    visit(&h, "room", "", "blender, pan");
    hear(&h, "room", "bedroom", true);
    CHECK_TEXT(type_here(&h), "kitchen");
    hear(&h, "room", "shop", false);
    CHECK_TEXT(type_here(&h), "shop");
    visit(&h, "room", "storeroom", "");
    hear(&h, "room", "shop", false);
    CHECK_TEXT(type_here(&h), "storeroom");
    CHECK_NUMBER(rate(&h, "shop", "blender", true), 0);
    head_close(&h);
}

TEST(only_a_complete_survey_shows_that_a_thing_is_gone) {
    head h;
    head_open(&h);
    visit(&h, "room", "", "desk, key");
    visit(&h, "room", "", "desk");
    CHECK_NUMBER(atlas_place_of(&h.memory, 1), 0);
    head_perceive(&h, percept_of_room("room", "", "desk", COMPLETE));
    CHECK_NUMBER(atlas_place_of(&h.memory, 1), NONE);
    head_close(&h);
}

TEST(search_tries_likely_then_unknown_then_unlikely_places) {
    static const char *const places[][2] = {{"bed", "bedroom"},
                                            {"far_unknown", ""},
                                            {"unknown", ""},
                                            {"far", "kitchen"},
                                            {"near", "kitchen"}};
    static const int64_t distances[] = {1000, 9000, 5000, 80000, 40000};
    static const char *const order[] = {"near", "far", "unknown", "far_unknown", "bed"};
    head h;
    head_open(&h);
    for (size_t i = 0; i < COUNT_OF(places); i++)
        hear(&h, places[i][0], places[i][1], false);
    kind wanted = commonsense_thing(h.sense, "blender");
    shortlist kept = {0};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        search_lead lead = search_next_place(&h.memory, &kept, distances, wanted, 1);
        REQUIRE(lead.place != NONE);
        CHECK_TEXT(atlas_place_name(&h.memory, lead.place), order[i]);
        head_perceive(&h, percept_of_room(order[i], "", "", COMPLETE));
    }
    CHECK_NUMBER(search_next_place(&h.memory, &kept, distances, wanted, 1).place, NONE);
    CHECK_NUMBER(search_next_place(&h.memory, &kept, distances, wanted, 99).quality,
                 LEAD_SEEN_BEFORE);
    vec_free(&kept.leads);
    head_close(&h);
}

/* Limit: Things heard of */
TEST(hearsay_of_more_than_100000_things_is_ignored) {
    head listener;
    head_open(&listener);
    head_perceive(&listener, percept_of_room("hall", "", "cup", WITS__SURVEY__SURVEY_GLANCE));
    Wits__Message *message = wire_new(&test_memory, message);
    Wits__Sighting *told = wire_new(&test_memory, sighting);
    message->sender = wire_text("bob");
    message->content_case = WITS__MESSAGE__CONTENT_SIGHTINGS;
    message->sightings = wire_new(&test_memory, sightings);
    wire_append(&test_memory, message->sightings, sightings, told);
    told->type = wire_text("key");
    told->place = wire_new(&test_memory, place);
    told->place->name = wire_text("attic");
    hearsay heard = hearsay_new(&listener.memory);
    for (int i = 1; i <= 100001; i++) {
        told->thing = arena_format(&test_memory, "key_%d", i);
        hearsay_hear(&heard, &listener.memory, message);
    }
    CHECK_NUMBER(heard.rumours.count, 100000);
    CHECK(vec_last(&heard.rumours)->is_live && names_find(&heard.things, "key_100000") != NONE);
    hearsay_free(&heard, &listener.memory);
    head_close(&listener);
}
