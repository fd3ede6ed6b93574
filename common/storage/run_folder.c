#include "common/storage/run_folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/text.h"

#define DEFAULT_PARENT "runs"

char *run_folder_file(arena *memory, const char *folder, const char *file) {
    return arena_format(memory, "%s/%s", folder, file);
}

static char *with_replaced(arena *memory, const char *text, const char *unwanted,
                           char replacement) {
    char *copy = arena_text(memory, text);
    for (char *letter = strpbrk(copy, unwanted); letter; letter = strpbrk(letter + 1, unwanted))
        *letter = replacement;
    return copy;
}

char *run_folder_log(arena *memory, const char *folder, const char *role, const char *agent) {
    if (!agent)
        return arena_format(memory, "%s/logs/%s.log", folder, role);
    return arena_format(memory, "%s/logs/agents/%s.log", folder,
                        with_replaced(memory, agent, "/", '_'));
}

static bool is_empty(const char *path) {
    DIR *folder = opendir(path);
    bool empty = folder != NULL;
    for (const struct dirent *entry; empty && (entry = readdir(folder));)
        empty = text_equal(entry->d_name, ".") || text_equal(entry->d_name, "..");
    if (folder)
        closedir(folder);
    return empty;
}

/* mkdir is atomic, so two runs that start together get different numbers. */
static const char *make_numbered(arena *memory, const char *name, error *err) {
    if (!folder_make(DEFAULT_PARENT, err))
        return NULL;
    const char *stem = with_replaced(memory, name, " /\\'\"$`&;|<>()*?!#", '-');
    for (unsigned number = 1;; number++) {
        const char *path = arena_format(memory, DEFAULT_PARENT "/%s-%u", stem, number);
        if (mkdir(path, S_IRWXU) == 0)
            return path;
        if (errno != EEXIST) {
            error_set(err, "cannot make the folder %s: %s; choose another with --out", path,
                      strerror(errno));
            return NULL;
        }
    }
}

bool run_folder_create(run_folder *self, arena *memory, const char *path, const char *name,
                       error *err) {
    *self = (run_folder){path ? path : make_numbered(memory, name, err), -1};
    if (!self->path || !folder_make(self->path, err))
        return false;
    self->lock = open(self->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (self->lock < 0)
        return fail(err, "cannot use %s as a run's folder: %s; choose another with --out",
                    self->path, strerror(errno));
    if (flock(self->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return fail(err, "another run is using %s; choose another folder with --out", self->path);
    if (!is_empty(self->path))
        return fail(err,
                    "%s is not empty, and a run never overwrites anything; "
                    "choose a new folder with --out",
                    self->path);
    return folder_make_private(self->path, err); /* It will hold every agent's settings. */
}

bool run_folder_reopen(run_folder *self, const char *path, error *err) {
    *self = (run_folder){path, open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    if (self->lock < 0)
        return fail(err, "cannot open %s: %s; give the folder that `wits run` named", path,
                    strerror(errno));
    /* A launcher that was killed a moment ago holds it until its last child has gone. */
    enum { TRIES = 100, STEP_US = 10000 };
    for (int tries = 0; flock(self->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
         tries++) {
        if (tries == TRIES)
            return fail(err, "the run in %s is still going; wait for it, or end its `wits` first",
                        path);
        usleep(STEP_US);
    }
    return true;
}

bool run_folder_check(const run_folder *self, error *err) {
    return file_is_at(self->lock, self->path) ||
           fail(err,
                "%s was deleted or moved while its run went on, so the run has stopped; if it was "
                "moved, `wits resume` goes on with it there",
                self->path);
}

void run_folder_release(run_folder *self) {
    if (self->path && self->lock >= 0)
        close(self->lock);
    self->lock = -1;
}
