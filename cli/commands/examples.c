#include <dirent.h>
#include <sys/stat.h>

#include "cli/command.h"
#include "common/base/files.h"
#include "common/base/limits.h"
#include "common/base/names.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "runner/processes/installation.h"

#define SUFFIX ".yaml"
#define WORD_BREAKS " \n,[]{}`\"'"
#define MAX_EXAMPLE_BYTES (4 * MIB)

typedef struct {
    arena memory;
    installation home;
    names files;     /* To be copied, by their paths in the copy. */
    text_list texts; /* Numbered like `files`. */
} collection;

static bool is_scenario(const char *path) {
    const char *suffix = strrchr(path, '.');
    return suffix && text_equal(suffix, SUFFIX);
}

static bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* NULL after an error. */
static const char *text_of(arena *memory, const char *path, error *err) {
    buffer contents = {0};
    bool read = file_read(path, MAX_EXAMPLE_BYTES, &contents, err);
    const char *text = read ? arena_text(memory, buffer_text(&contents)) : NULL;
    vec_free(&contents);
    return text;
}

/* A copy holds scenarios and programs side by side. NULL if the file is neither. */
static const char *original_of(collection *self, const char *file) {
    for (const char *const *folder = WORDS("configs", "agents/examples"); *folder; folder++) {
        const char *path = arena_format(&self->memory, "%s/%s/%s", self->home.data, *folder, file);
        if (is_file(path))
            return path;
    }
    return NULL;
}

static void list_names(collection *self, text_list *out) {
    const char *folder = arena_format(&self->memory, "%s/configs", self->home.data);
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *file = entries[i]->d_name;
        if (is_scenario(file))
            vec_push(out, arena_text_part(&self->memory, file, strlen(file) - strlen(SUFFIX)));
        free(entries[i]);
    }
    free((void *)entries);
}

/* Of the comment that a scenario starts with. */
static void add_first_sentence(buffer *out, const char *text) {
    for (; *text == '#'; text += strcspn(text, "\n") + (strchr(text, '\n') != NULL))
        buffer_format(out, "%.*s", (int)strcspn(text + 1, "\n"), text + 1);
    const char *whole = buffer_text(out);
    const char *stop = strstr(whole, ". ");
    if (stop)
        out->count = (size_t)(stop - whole) + 1;
}

static bool print_list(collection *self, const text_list *examples, error *err) {
    vec_each (name, examples) {
        const char *path =
            arena_format(&self->memory, "%s/configs/%s" SUFFIX, self->home.data, *name);
        const char *text = text_of(&self->memory, path, err);
        if (!text)
            return false;
        buffer sentence = {0};
        add_first_sentence(&sentence, text);
        print_line(stdout, "%-12s%s", *name, buffer_text(&sentence));
        vec_free(&sentence);
    }
    return true;
}

static const char *without_folder(const char *word) {
    const char *const *belief_store = WORDS("configs/", "agents/examples/", "../agents/examples/");
    for (; *belief_store; belief_store++)
        if (strncmp(word, *belief_store, strlen(*belief_store)) == 0)
            return word + strlen(*belief_store);
    return word;
}

static const char *path_in_copy(arena *memory, const char *from, const char *path) {
    for (; strchr(from, '/') && strncmp(path, "../", strlen("../")) == 0; path += strlen("../"))
        from = path_folder(memory, from);
    return path_beside(memory, from, path);
}

/* Adds each file that a scenario names, even in a comment on how to run it. Returns the scenario
 * with those names as they are in the copy. */
static const char *follow_names(collection *self, const char *file, const char *text) {
    buffer copy = {0};
    while (*text) {
        size_t length = MAX(strcspn(text, WORD_BREAKS), 1);
        length -= length > 1 && text[length - 1] == '.';
        const char *word = arena_text_part(&self->memory, text, length);
        const char *named = path_in_copy(&self->memory, file, without_folder(word));
        bool is_named = !strstr(named, "..") && original_of(self, named);
        if (is_named)
            names_add(&self->files, named);
        buffer_format(&copy, "%s", is_named ? without_folder(word) : word);
        text += length;
    }
    text = arena_text(&self->memory, buffer_text(&copy));
    vec_free(&copy);
    return text;
}

static bool gather(collection *self, const text_list *examples, const char *name, error *err) {
    suggestion hint = {.typed = name};
    vec_each (example, examples) {
        const char *file = arena_format(&self->memory, "%s" SUFFIX, *example);
        if (text_equal(name, *example) || text_equal(without_folder(name), file))
            names_add(&self->files, file);
        suggestion_consider(&hint, *example);
    }
    if (names_count(&self->files) == 0) {
        error_set(err, "there is no example \"%s\"", name);
        suggestion_explain(&hint, err, "`wits examples` lists them");
        return false;
    }
    for (uint32_t i = 0; i < names_count(&self->files); i++) {
        const char *file = arena_text(&self->memory, names_text(&self->files, i));
        const char *original = original_of(self, file);
        const char *text = original ? text_of(&self->memory, original, err) : NULL;
        if (!text)
            return original ? false : fail(err, "cannot read the example %s", file);
        vec_push(&self->texts, is_scenario(file) ? follow_names(self, file, text) : text);
    }
    return true;
}

/* A file that is there already, and the same, is left: so examples can share a folder. */
static bool write_copies(collection *self, const char *folder, error *err) {
    const char **paths = arena_new(&self->memory, self->texts.count, sizeof *paths);
    for (uint32_t i = 0; i < self->texts.count; i++) {
        const char *path =
            arena_format(&self->memory, "%s/%s", folder, names_text(&self->files, i));
        if (lstat(path, &(struct stat){0}) != 0) {
            paths[i] = path;
            continue;
        }
        const char *there = is_file(path) ? text_of(&self->memory, path, err) : NULL;
        if (!there || !text_equal(there, self->texts.items[i]))
            return fail(err, "%s exists already, and differs; name another folder", path);
    }
    for (size_t i = 0; i < self->texts.count; i++)
        if (paths[i] && !(folder_make(path_folder(&self->memory, paths[i]), err) &&
                          file_replace(paths[i], text_slice(self->texts.items[i]), err)))
            return false;
    return true;
}

static bool copy_out(collection *self, const text_list *examples, const text_list *operands,
                     error *err) {
    if (!gather(self, examples, operands->items[0], err))
        return false;
    const char *file = names_text(&self->files, 0);
    const char *folder = operands->count > 1
                             ? operands->items[1]
                             : arena_text_part(&self->memory, file, strlen(file) - strlen(SUFFIX));
    if (!*folder)
        return fail(err, "the folder's name is empty; write . for this one");
    if (!write_copies(self, folder, err))
        return false;
    vec_each (copied, &self->files.entries)
        print_line(stdout, "%s/%s", folder, copied->text);
    return true;
}

static exit_status run(const arguments *given, error *err) {
    collection self = {0};
    self.home = installation_find(&self.memory);
    text_list examples = {0};
    list_names(&self, &examples);
    bool done = installation_check(&self.home, &self.memory, err) &&
                (given->operands.count == 0 ? print_list(&self, &examples, err)
                                            : copy_out(&self, &examples, &given->operands, err));
    vec_free(&examples);
    vec_free(&self.texts);
    names_free(&self.files);
    arena_free(&self.memory);
    return done ? STATUS_DONE : STATUS_BAD_INPUT;
}

static const option_spec options[] = {{0}};

const command examples_command = {
    .name = "examples",
    .operands = "[NAME [DIR]]",
    .most_operands = 2,
    .summary = "List the example scenarios, or copy one out.\n"
               "The copy goes into DIR, or a folder called NAME, with every file that it names.\n"
               "It prints their paths, the scenario's first, and overwrites nothing.",
    .example = "wits examples NAME mine",
    .options = options,
    .run = run,
};
