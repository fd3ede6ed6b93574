#include <dirent.h>

#include "cli/command.h"
#include "cli/shipped.h"
#include "common/base/files.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "common/yaml/read.h"
#include "runner/processes/installation.h"

/* In a file, the folder of the CMake package. In a command, that of the other SDKs. */
#define FOLDER_MARK "@WITS@"
/* pip and npm build where the source is, and an installed one is not the user's to write in. */
#define SDK_COPY "./.wits"

static const char *const languages[] = {"c", "python", "js", NULL};

static const struct {
    const char *example, *agent;
    bool builds_sdk;
    const char *preparation[3];
} starters[] = {
    {"agents/examples/greeter.c", "agent.c", false, {"cmake -B build", "cmake --build build"}},
    {"agents/examples/greeter.py",
     "agent.py",
     true,
     {"python3 -m venv .venv", ".venv/bin/pip install " FOLDER_MARK "/sdk/python"}},
    {"agents/examples/greeter.mjs",
     "agent.mjs",
     true,
     {"npm install --prefix . " FOLDER_MARK "/sdk/js"}},
};

static const char *filled_in(arena *memory, const char *text, const char *folder) {
    const char *mark = strstr(text, FOLDER_MARK);
    return mark ? arena_format(memory, "%.*s%s%s", (int)(mark - text), text, folder,
                               mark + strlen(FOLDER_MARK))
                : text;
}

static const char *for_a_shell(arena *memory, const char *word) {
    if (word[strspn(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-")] ==
        '\0')
        return word;
    const char *quoted = "'";
    for (; *word; word++)
        quoted = *word == '\'' ? arena_format(memory, "%s'\\''", quoted)
                               : arena_format(memory, "%s%c", quoted, *word);
    return arena_format(memory, "%s'", quoted);
}

static bool check_vacant(const char *folder, error *err) {
    DIR *listing = opendir(folder);
    size_t entries = 0;
    while (listing && readdir(listing))
        entries++;
    if (listing)
        closedir(listing);
    return entries <= 2 || fail(err, "%s is not empty; name a new folder", folder);
}

static bool write_files(arena *memory, const installation *home, unsigned language,
                        const char *folder, error *err) {
    const char *package = home->is_installed
                              ? arena_format(memory, "%s/cmake/wits", home->libraries)
                              : home->libraries;
    const char *own = arena_format(memory, "agents/starters/%s/", languages[language]);
    for (const shipped_file *file = shipped_starters;
         file < shipped_starters + shipped_starters_count; file++) {
        const char *name =
            strncmp(file->path, own, strlen(own)) == 0 ? file->path + strlen(own) : NULL;
        if (text_equal(file->path, starters[language].example))
            name = starters[language].agent;
        if (name && !file_replace(arena_format(memory, "%s/%s", folder, name),
                                  text_slice(filled_in(memory, file->text, package)), err))
            return false;
    }
    return true;
}

static void print_next_steps(arena *memory, const installation *home, unsigned language,
                             const char *folder) {
    print_line(stdout, "# Wrote %s and scenario.yaml. To run them:", starters[language].agent);
    print_line(stdout, "cd %s%s", *folder == '-' ? "./" : "", for_a_shell(memory, folder));
    const char *sdks = for_a_shell(memory, arena_format(memory, "%s/agents", home->data));
    if (home->is_installed && starters[language].builds_sdk) {
        print_line(stdout, "cp -R %s " SDK_COPY, sdks);
        sdks = SDK_COPY;
    }
    for (const char *const *step = starters[language].preparation; *step; step++)
        print_line(stdout, "%s", filled_in(memory, *step, sdks));
    print_line(stdout, "%s run scenario.yaml", for_a_shell(memory, own_program(memory)));
}

static exit_status run(const arguments *given, error *err) {
    const char *folder = given->operands.items[0];
    const char *name = argument(given, "lang");
    unsigned language = 0;
    arena memory = {0};
    installation home = installation_find(&memory);
    bool written =
        (name || fail(err, "say which language, as in `wits new --lang python %s`", folder)) &&
        node_choice(&(node){.text = name, .file = "--lang"}, languages, &language, err) &&
        installation_check(&home, &memory, err) && check_vacant(folder, err) &&
        folder_make(folder, err) && write_files(&memory, &home, language, folder, err);
    if (written)
        print_next_steps(&memory, &home, language, folder);
    arena_free(&memory);
    return written ? STATUS_DONE : STATUS_BAD_INPUT;
}

static const option_spec options[] = {
    {"lang", "LANGUAGE", "c, python or js."},
    {0},
};

const command new_command = {
    .name = "new",
    .operands = "DIR",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Write a working agent and a scenario for it into a new folder.",
    .example = "wits new --lang python mine",
    .options = options,
    .run = run,
};
