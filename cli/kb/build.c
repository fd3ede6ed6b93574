#include <errno.h>
#include <stdio.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "agents/knowledge/compiler/compile.h"
#include "cli/kb/actions.h"
#include "common/base/files.h"
#include "common/base/text.h"

enum { MAX_SOURCE_FILES = 1000 };

/* Before a long import, not after it. A slip of the hand must not replace a source. */
static bool check_destination(arena *memory, const char *path, error *err) {
    struct stat status;
    if (stat(path, &status) == 0) {
        uint8_t start[16];
        FILE *file = S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
        size_t size = file ? fread(start, 1, sizeof start, file) : 0;
        bool is_spare = file && (size == 0 || knowledge_is_base((slice){start, size}));
        if (file)
            fclose(file);
        if (!is_spare)
            return fail(
                err, "%s exists and is not a knowledge base; remove it, or give --out another name",
                path);
    }
    return access(path_folder(memory, path), W_OK | X_OK) == 0 ||
           fail(err, "cannot write %s: %s", path, strerror(errno));
}

static bool leave_out(knowledge_recipe *recipe, const char *source, bool names_wordnet,
                      error *err) {
    if (strcasecmp(source, "table") == 0)
        recipe->with_table = false;
    else if (strcasecmp(source, "wordnet") != 0)
        return fail(err, "--without takes wordnet or table, not \"%s\"; give it twice for both",
                    source);
    else if (names_wordnet)
        return fail(err, "%s is WordNet, which --without leaves out; drop one of the two",
                    recipe->wordnet_folder);
    else
        recipe->wordnet_folder = NULL;
    return true;
}

static bool read_omissions(const arguments *given, knowledge_recipe *recipe, bool names_wordnet,
                           error *err) {
    text_list omitted = arguments_list(given, "without");
    bool read = true;
    vec_each (source, &omitted)
        read = read && leave_out(recipe, *source, names_wordnet, err);
    return read;
}

static bool read_recipe(arena *memory, const arguments *given, knowledge_recipe *recipe,
                        error *err) {
    if (given->operands.count - 1 > MAX_SOURCE_FILES)
        return fail(err, "a base is built from at most %d files; join some", MAX_SOURCE_FILES);
    bool names_wordnet = false;
    for (size_t i = 1; i < given->operands.count; i++) {
        source_file file;
        if (!recognise_source(memory, given->operands.items[i], &file, err))
            return false;
        names_wordnet |= file.format == FILE_WORDNET;
        if (file.format == FILE_WORDNET)
            recipe->wordnet_folder = file.path;
        else
            vec_push(&recipe->files, file);
    }
    return read_omissions(given, recipe, names_wordnet, err) &&
           (recipe->wordnet_folder || recipe->with_table || recipe->files.count > 0 ||
            fail(err, "there is nothing to build from; name a file"));
}

exit_status kb_build(const arguments *given, error *err) {
    const char *path = argument(given, "out");
    if (!path && (given->operands.count > 1 || argument(given, "without"))) {
        error_set(err, "say where the base goes, as in `wits kb build FILE --out my.kb`");
        return STATUS_BAD_INPUT;
    }
    arena memory = {0};
    knowledge_recipe recipe = {usual_wordnet_folder(), .with_table = true};
    open_knowledge built = {0};
    bool done =
        !path || (read_recipe(&memory, given, &recipe, err) &&
                  check_destination(&memory, path, err) && knowledge_compile(&recipe, path, err));
    done = done && knowledge_load(&built, path, err);
    if (done)
        kb_sources(&built, given, err);
    knowledge_unload(&built);
    vec_free(&recipe.files);
    arena_free(&memory);
    return done ? STATUS_DONE : STATUS_BAD_INPUT;
}
