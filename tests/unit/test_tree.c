#include "check.h"
#include "common/yaml/read.h"

static const node *parse(const char *text, error *err) {
    return tree_parse(&test_memory, "f", text_slice(text), err);
}

static const char *as_json(const node *root) {
    REQUIRE(root);
    json_t *json = tree_to_json(root, CORE_SCHEMA);
    char *text = json_dumps(json, JSON_COMPACT | JSON_ENCODE_ANY);
    const char *copy = arena_text(&test_memory, text);
    free(text);
    json_decref(json);
    return copy;
}

static const char *read_back(const char *text) {
    error err;
    const node *root = parse(text, &err);
    return root ? as_json(root) : arena_text(&test_memory, err.message);
}

TEST(own_keys_win_over_merged_ones_and_earlier_merges_over_later) {
    CHECK_CONTAINS(read_back("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {<<: [*a, *b], x: 3}"),
                   "\"c\":{\"y\":1,\"z\":2,\"x\":3}");
}

TEST(scalars_have_the_types_of_the_core_schema) {
    CHECK_TEXT(read_back("[no, 007, '5', +5, -1.5, 1e3, .5, 0x10, 0o17, 1_000, 1e, nan]"),
               "[\"no\",7,\"5\",5,-1.5,1000.0,0.5,16,15,\"1_000\",\"1e\",\"nan\"]");
    CHECK_TEXT(read_back("[true, FALSE, tRUE, ~, Null, NULL, nULL]"),
               "[true,false,\"tRUE\",null,null,null,\"nULL\"]");
}

TEST(a_tag_gives_a_scalar_its_type_or_is_refused) {
    CHECK_TEXT(
        read_back("!!seq [!!int 3, !!int '0x10', !!float 3, !!str 3, !!bool 'true', !!null '']"),
        "[3,16,3.0,\"3\",true,null]");
    CHECK_CONTAINS(read_back("!!int 3.5"), "f:1:1: \"3.5\" is no !!int");
    CHECK_CONTAINS(read_back("!!int [3]"), "means nothing here");
}

TEST(faults_name_their_line_and_column) {
    CHECK_CONTAINS(read_back("a: 1\nb: 2\na: 3"),
                   "f:3:1: duplicate key \"a\", first given on line 1");
    CHECK_CONTAINS(read_back("a:\n  b: 1\n\tc: 2"), "f:3:1: a tab");
    CHECK_CONTAINS(read_back("a: &x [*x]"), "f:1:8: the alias *x lies inside its own anchor");
    CHECK_CONTAINS(read_back("a: *x"), "f:1:4: no anchor &x");
    CHECK_CONTAINS(read_back("a: [1, 2\nb: 3"), "starts at line 1, column 4");
    CHECK_CONTAINS(read_back("a: 1\n---\nb: 2"), "f:3:1: a second document");
    CHECK_CONTAINS(read_back("a: \"x\\0y\""), "NUL");
    CHECK_CONTAINS(read_back("a: 1\nb: \x01"), "f:2:4: ");
}

TEST(aliases_cannot_nest_past_the_limit_either) {
    buffer text = {0};
    buffer_add_text(&text, "k0: &k0 []\n");
    for (int i = 1; i < 70; i++)
        buffer_format(&text, "k%d: &k%d [*k%d]\n", i, i, i - 1);
    CHECK_CONTAINS(read_back(buffer_text(&text)), "more than 64 deep");
    vec_free(&text);
}

static const node *with_setting(const node *root, const char *text, error *err) {
    tree_setting setting;
    REQUIRE(tree_setting_read(&setting, &test_memory, text, err));
    return tree_set(&test_memory, root, &setting, err);
}

TEST(a_setting_changes_one_use_of_an_anchor_only) {
    error err;
    const node *root = parse("a: &s {x: [1, 2]}\nb: *s", &err);
    CHECK_TEXT(as_json(with_setting(root, "b.x[1]={y: 3}", &err)),
               "{\"a\":{\"x\":[1,2]},\"b\":{\"x\":[1,{\"y\":3}]}}");
    CHECK(!with_setting(root, "b.x.2=0", &err));
    CHECK_CONTAINS(err.message, "--set b.x.2=0: \"2\" is not a position");
}

TEST(written_yaml_reads_back_the_same) {
    const char *text = "a: [no, '5', 'x: y', \"two\\nlines\", '', Küche]\n'<<': {b: , c: 'p(X, "
                       "Y)'}\nd:\n- \\+ p(X), q\n";
    buffer written = {0};
    tree_write_yaml(&written, parse(text, &(error){{0}}));
    CHECK_TEXT(read_back(buffer_text(&written)), read_back(text));
    vec_free(&written);
}
