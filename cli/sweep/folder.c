/* A sweep's folder, and the file that says which sweep it holds. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "cli/output.h"
#include "cli/run_folder.h"
#include "cli/sweep/row.h"
#include "common/digest.h"
#include "common/files.h"
#include "common/text.h"
#include "common/version.h"

#define SWEEP_FILE "sweep.json"
enum { SWEEP_FORMAT_VERSION = 1 };

static const char *path_in(sweep *self, const char *file) {
    return run_folder_file(&self->memory, self->folder, file);
}

static json_t *hash_of(slice text) {
    buffer bytes = {0};
    digest hash = {0};
    digest_add_bytes(&bytes, text.bytes, text.size);
    digest_extend(&hash, &bytes);
    bytes.count = 0;
    digest_add_hex(&bytes, hash.bytes, sizeof hash.bytes);
    json_t *hex = json_string(buffer_text(&bytes));
    vec_free(&bytes);
    return hex;
}

static json_t *seed_ranges(const sweep *self) {
    json_t *ranges = json_array();
    const uint64_t *seeds = self->seeds.items;
    for (size_t first = 0, last = 0; first < self->seeds.count; first = ++last) {
        while (last + 1 < self->seeds.count && seeds[last + 1] == seeds[last] + 1)
            last++;
        json_array_append_new(ranges,
                              json_pack("[II]", (json_int_t)seeds[first], (json_int_t)seeds[last]));
    }
    return ranges;
}

/* All but the seeds. */
static json_t *describe(const sweep *self) {
    json_t *varied = json_array();
    vec_each (each, &self->varied) {
        json_t *values = json_array();
        for (size_t i = 0; i < each->count; i++)
            json_array_append_new(values, json_string(each->values[i].typed));
        json_array_append_new(varied, json_pack("{ss so}", "key", each->key, "values", values));
    }
    json_t *hashes = json_array();
    vec_each (text, &self->scenarios)
        json_array_append_new(hashes, hash_of(text_slice(*text)));
    return json_pack("{si si so so ss?}", "format", SWEEP_FORMAT_VERSION, "simulation",
                     SIMULATION_VERSION, "vary", varied, "scenarios", hashes, "minds", self->minds);
}

static bool check_same(sweep *self, const json_t *stored, const json_t *wanted, error *err) {
    static const char *const parts[][2] = {
        {"simulation", "from a Wits that simulates differently"},
        {"vary", "with other --vary options"},
        {"scenarios", "of another scenario, or with other --set or --ticks options"},
        {"minds", "with other --minds"},
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (!json_equal(json_object_get(stored, parts[i][0]), json_object_get(wanted, parts[i][0])))
            return fail(err,
                        "%s holds a different sweep, %s; to carry that on, repeat its command with "
                        "its files as they were, or else choose a new folder with --out",
                        self->folder, parts[i][1]);
    return true;
}

static int compare_seeds(const void *left, const void *right) {
    return COMPARE(*(const uint64_t *)left, *(const uint64_t *)right);
}

static bool add_stored_seeds(sweep *self, json_t *ranges, error *err) {
    uint64_t given[] = {self->seeds.items[0], *vec_last(&self->seeds)};
    json_int_t before = -1;
    for (size_t i = 0; i < MAX(json_array_size(ranges), 1); i++) {
        json_int_t first;
        json_int_t last;
        if (json_unpack(json_array_get(ranges, i), "[II!]", &first, &last) != 0 ||
            first <= before || last < first || last - first >= MAX_SWEEP_RUNS)
            return fail(
                err, "%s is damaged, in its seeds; restore it, or choose a new folder with --out",
                path_in(self, SWEEP_FILE));
        for (uint64_t seed = (uint64_t)first; seed <= (uint64_t)last; seed++)
            if (seed < given[0] || seed > given[1])
                vec_push(&self->seeds, seed);
        if (!sweep_check_size(self, self->seeds.count, err))
            return false;
        before = last;
    }
    vec_sort(&self->seeds, compare_seeds);
    if (self->seeds.count > given[1] - given[0] + 1)
        print_line(stderr, "With the seeds that it had before, this sweep has %zu.",
                   self->seeds.count);
    return true;
}

static bool join_stored(sweep *self, const json_t *wanted, error *err) {
    const char *path = path_in(self, SWEEP_FILE);
    json_error_t fault = {.line = 1, .text = "it has no format"};
    json_t *stored = json_load_file(path, 0, &fault);
    json_int_t format = json_integer_value(json_object_get(stored, "format"));
    bool joined = false;
    if (format < 1)
        error_set(err, "%s:%d: cannot read this: %s; restore it, or choose a new folder with --out",
                  path, MAX(fault.line, 1), stored ? "it has no format" : fault.text);
    else if (format > SWEEP_FORMAT_VERSION)
        error_set(err,
                  "%s has sweep format %" JSON_INTEGER_FORMAT
                  ", and this Wits reads format %d; use a newer Wits",
                  path, format, SWEEP_FORMAT_VERSION);
    else
        joined = check_same(self, stored, wanted, err) &&
                 add_stored_seeds(self, json_object_get(stored, "seeds"), err);
    json_decref(stored);
    return joined;
}

/* A draft of the sweep's file is all that a sweep can leave if it is killed as it begins. */
static bool check_unused(const sweep *self, error *err) {
    DIR *folder = opendir(self->folder);
    bool is_unused = folder != NULL;
    for (const struct dirent *entry; is_unused && (entry = readdir(folder));)
        is_unused = text_is_among(entry->d_name, WORDS(".", "..")) ||
                    strncmp(entry->d_name, SWEEP_FILE ".", sizeof SWEEP_FILE) == 0;
    if (folder)
        closedir(folder);
    return is_unused ||
           fail(err, "%s holds something other than a sweep; choose a new folder with --out",
                self->folder);
}

static bool lock(sweep *self, error *err) {
    if (!folder_make(self->folder, err))
        return false;
    self->lock = open(self->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (self->lock < 0)
        return fail(err, "cannot use %s as a sweep's folder: %s; choose another with --out",
                    self->folder, strerror(errno));
    return flock(self->lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
           fail(err, "another sweep is using %s; wait for it, or choose another folder with --out",
                self->folder);
}

static bool freeze(sweep *self, uint32_t combination, error *err) {
    const char *path = path_in(self, frozen_scenario_name(&self->memory, combination));
    slice wanted = text_slice(self->scenarios.items[combination]);
    if (access(path, F_OK) != 0)
        return file_replace(path, wanted, err);
    buffer found = {0};
    bool is_same =
        file_read(path, wanted.size, &found, err) && slice_equal(buffer_slice(&found), wanted);
    vec_free(&found);
    return is_same || fail(err,
                           "%s has been changed since the sweep wrote it; move it away, and it is "
                           "written again",
                           path);
}

static bool set_up(sweep *self, json_t *description, error *err) {
    json_object_set_new(description, "seeds", seed_ranges(self));
    bool is_ready = json_save(path_in(self, SWEEP_FILE), description, err);
    for (const char *const *part = WORDS(SCENARIOS_FOLDER, RUNS_FOLDER, LOGS_FOLDER);
         is_ready && *part; part++)
        is_ready = folder_make(path_in(self, *part), err);
    for (uint32_t combination = 0; is_ready && combination < self->scenarios.count; combination++)
        is_ready = freeze(self, combination, err);
    return is_ready;
}

static void list_rows(sweep *self) {
    for (uint32_t combination = 0; combination < self->scenarios.count; combination++) {
        vec_each (seed, &self->seeds) {
            sweep_row row = {combination, .seed = *seed};
            row_recall(self, &row);
            vec_push(&self->rows, row);
        }
    }
}

bool sweep_take_folder(sweep *self, error *err) {
    if (!lock(self, err))
        return false;
    json_t *description = describe(self);
    bool is_ours = access(path_in(self, SWEEP_FILE), F_OK) == 0
                       ? join_stored(self, description, err)
                       : check_unused(self, err);
    bool is_ready = is_ours && set_up(self, description, err);
    json_decref(description);
    if (is_ready)
        list_rows(self);
    return is_ready;
}
