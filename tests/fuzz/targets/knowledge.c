/* A compiled base, or sources with form feeds between: YAML, ConceptNet, and WordNet's four files
 * (all empty for none). Whatever base comes of it is asked questions. RDF is Raptor's to parse. */
#include "../fuzz.h"
#include "agents/knowledge/compiler/compile.h"
#include "agents/knowledge/compiler/wordnet.h"
#include "common/base/files.h"
#include "common/base/limits.h"

enum { WORDS_ASKED = 4 };

static void add_source(knowledge_recipe *recipe, file_format format, const char *name, slice text) {
    if (text.size == 0)
        return;
    source_file file = {fuzz_write(name, text), format};
    recognise_source(&fuzz_memory, file.path, &(source_file){0}, &(error){{0}});
    vec_push(&recipe->files, file);
}

static const char *compile(slice sources) {
    knowledge_recipe recipe = {.is_quiet = true};
    add_source(&recipe, FILE_YAML, "handbook", fuzz_next_part(&sources));
    add_source(&recipe, FILE_CONCEPTNET, "edges", fuzz_next_part(&sources));
    recipe.wordnet_folder = sources.size > 0 ? fuzz_folder() : NULL;
    for (size_t file = 0; recipe.wordnet_folder && file < WORDNET_FILES; file++)
        fuzz_write(wordnet_file_names[file], fuzz_next_part(&sources));
    const char *path = fuzz_path("base");
    bool compiled = knowledge_compile(&recipe, path, &(error){{0}});
    vec_free(&recipe.files);
    return compiled ? path : NULL;
}

static void ask(const char *path, const knowledge_base *base, size_t first) {
    uint32_t count = knowledge_word_count(base);
    const char *previous = "things";
    buffer rooms = {0};
    buffer_add_text(&rooms, "room_id,room_type,object_type\n");
    fuzz_command(&kb_command, WORDS("sources", "--kb", path));
    for (size_t i = 0; i < MIN(count, WORDS_ASKED); i++) {
        const char *word = knowledge_word_at(base, (uint32_t)((first + i * 7) % count)).spelling;
        for (const char *const *action = WORDS("place", "where", "senses", "about"); *action;
             action++)
            fuzz_command(&kb_command, WORDS(*action, "--kb", path, "--", word));
        fuzz_command(&kb_command, WORDS("isa", "--kb", path, "--", word, previous));
        buffer_format(&rooms, "%zu,%s,%s\n", i, word, previous);
        previous = word;
    }
    fuzz_command(&kb_command,
                 WORDS("classify", fuzz_write("rooms", buffer_slice(&rooms)), "--kb", path));
    vec_free(&rooms);
}

static void run(slice input) {
    bool is_base = knowledge_is_base(input);
    const char *path = is_base ? fuzz_write("base", input) : compile(input);
    error err = {{0}};
    knowledge_base *base = path ? knowledge_open(path, &err) : NULL;
    fuzz_require(base || is_base || !path, "a base that was compiled can be opened", err.message);
    size_t first = 0;
    for (size_t i = 0; i < input.size; i++)
        first += input.bytes[i];
    if (base)
        ask(path, base, first);
    knowledge_close(base);
}

static void sow_compiled(const char *sources_path) {
    buffer sources = {0};
    file_read(sources_path, MIB, &sources, &(error){{0}});
    const char *path = compile(buffer_slice(&sources));
    fuzz_require(path, "the sample sources compile", sources_path);
    fuzz_sow_file(path);
    vec_free(&sources);
}

static void make_seeds(void) {
    fuzz_each_file("tests/fuzz/inputs/knowledge/sample-*", sow_compiled);
}

const fuzz_target knowledge_target = {"knowledge", run, .make_seeds = make_seeds};
