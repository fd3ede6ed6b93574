#include "runner/loading/program_files.h"

#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "runner/loading/loading.h"

#define WORD_ENDS " \t\r\n\"'`,;:=()[]{}<>|&\\"
#define MAX_SOURCE_BYTES (16 * MIB)
enum { MAX_PROGRAM_FILES = 10000, MAX_PACKAGE_DEPTH = 16 };

typedef struct {
    names *paths;
    text_list roots; /* Where modules are looked for, besides next to what imports them. */
    arena memory, *lasting;
} gatherer;

static const char *extension_of(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot : "";
}

static bool is_source(const char *path) {
    return text_is_among(extension_of(path),
                         WORDS(".py", ".js", ".mjs", ".cjs", ".ts", ".sh", ".rb", ".lua", ".pl",
                               ".R", ".jl", ".php", ".java", ".go"));
}

bool program_file_is_code(const char *path) {
    return is_source(path) ||
           text_is_among(extension_of(path),
                         WORDS(".jar", ".class", ".so", ".awk", ".jq", ".tcl")) ||
           (!*extension_of(path) && access(path, X_OK) == 0);
}

static bool add_file(gatherer *self, const char *folder, const char *name) {
    const char *path = *name == '/' ? name : arena_format(&self->memory, "%s/%s", folder, name);
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || strstr(path, "/proc/") == path ||
        strstr(path, "/sys/") == path || strstr(path, "/dev/") == path)
        return false;
    const char *whole = path_resolved(&self->memory, path);
    if (whole && !text_holds_control(whole) && names_count(self->paths) < MAX_PROGRAM_FILES)
        names_add(self->paths, whole);
    return true;
}

static bool add_package(gatherer *self, const char *path, unsigned depth) {
    DIR *folder = depth < MAX_PACKAGE_DEPTH ? opendir(path) : NULL;
    bool has_code = false;
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        if (text_equal(extension_of(entry->d_name), ".py"))
            has_code |= add_file(self, path, entry->d_name);
        else if (entry->d_type != DT_LNK && !strchr(entry->d_name, '.'))
            has_code |= add_package(self, arena_format(&self->memory, "%s/%s", path, entry->d_name),
                                    depth + 1);
    }
    if (folder)
        closedir(folder);
    return has_code;
}

/* As in `import tools.paths` or `require("./tools")`. */
static bool add_module(gatherer *self, const char *folder, const char *word,
                       const char *extension) {
    const char *name = strchr(word, '/') ? word : word + strspn(word, ".");
    name = strchr(word, '/') ? name : arena_text_part(&self->memory, name, strcspn(name, "."));
    if (!*name || !*extension)
        return false;
    return add_file(self, folder, arena_format(&self->memory, "%s%s", name, extension)) ||
           (text_equal(extension, ".py") && !strchr(name, '/') &&
            add_package(self, arena_format(&self->memory, "%s/%s", folder, name), 0));
}

/* `extension` is that of the modules that its words may name, or empty. */
static bool add_mentioned(gatherer *self, const char *text, const char *beside,
                          const char *extension) {
    bool found = false;
    char *rest = arena_text(&self->memory, text);
    for (const char *word; (word = strtok_r(NULL, WORD_ENDS, &rest));) {
        for (size_t i = 0; i <= self->roots.count; i++) {
            const char *folder = i ? self->roots.items[i - 1] : beside;
            found |= (strpbrk(word, "./") && add_file(self, folder, word)) ||
                     add_module(self, folder, word, extension);
        }
    }
    return found;
}

/* A script that changes where modules are looked for may do so with any folder that it names. */
static void add_named_folders(gatherer *self, const char *text, const char *beside) {
    enum { MOST_ROOTS = 64 };
    vec_push(&self->roots, arena_text(self->lasting, beside));
    vec_push(&self->roots, path_folder(self->lasting, beside));
    char *rest = arena_text(self->lasting, text);
    for (const char *word; (word = strtok_r(NULL, WORD_ENDS, &rest));) {
        for (size_t i = self->roots.count; i-- > 0 && self->roots.count < MOST_ROOTS;) {
            const char *from = *word == '/' && word[1] ? "" : self->roots.items[i];
            const char *folder =
                path_resolved(&self->memory, arena_format(&self->memory, "%s/%s", from, word));
            struct stat status;
            bool is_new = folder && stat(folder, &status) == 0 && S_ISDIR(status.st_mode);
            vec_each (root, &self->roots)
                is_new = is_new && !text_equal(*root, folder);
            if (is_new)
                vec_push(&self->roots, arena_text(self->lasting, folder));
        }
        arena_reset(&self->memory);
    }
}

static void read_source(gatherer *self, const char *path) {
    buffer text = {0};
    bool is_script = program_file_is_code(path) &&
                     file_read(path, MAX_SOURCE_BYTES, &text, &(error){{0}}) &&
                     (is_source(path) || strncmp(buffer_text(&text), "#!", 2) == 0);
    const char *extension = *extension_of(path) ? extension_of(path) : ".py";
    if (is_script &&
        (strstr(buffer_text(&text), "sys.path") || strstr(buffer_text(&text), "addsitedir")))
        add_named_folders(self, buffer_text(&text), path_folder(self->lasting, path));
    char *rest = is_script ? (char *)buffer_text(&text) : NULL;
    for (const char *line; (line = strsep(&rest, "\n"));) {
        arena_reset(&self->memory);
        bool imports = strstr(line, "import") || strstr(line, "require");
        add_mentioned(self, line, path_folder(&self->memory, path), imports ? extension : "");
    }
    vec_free(&text);
}

void program_files_gather(const program_spec *program, const char *folder, names *paths) {
    if (!program->command)
        return;
    arena lasting = {0};
    gatherer self = {.paths = paths, .lasting = &lasting};
    vec_push(&self.roots, folder);
    char *rest = arena_text(&lasting, getenv("PYTHONPATH") ? getenv("PYTHONPATH") : "");
    for (const char *root; (root = strtok_r(NULL, ":", &rest));)
        vec_push(&self.roots, *root == '/' ? root : arena_format(&lasting, "%s/%s", folder, root));
    uint32_t first = names_count(paths);
    bool names_a_file = false;
    for (const char **word = program->command + 1; *word; word++)
        names_a_file |=
            add_file(&self, folder, *word) ||
            add_mentioned(&self, *word, folder,
                          text_equal(word[-1], "-m") || strstr(*word, "import") ? ".py" : "");
    /* Otherwise it is an interpreter from the PATH, which is no more the program than Wits is. */
    const char *executable = !names_a_file || strchr(*program->command, '/')
                                 ? find_program(&lasting, *program->command, folder)
                                 : NULL;
    if (executable)
        add_file(&self, folder, executable);
    add_mentioned(&self, program->settings, folder, "");
    for (uint32_t next = first; next < names_count(paths); next++)
        read_source(&self, names_text(paths, next));
    vec_free(&self.roots);
    arena_free(&self.memory);
    arena_free(&lasting);
}
