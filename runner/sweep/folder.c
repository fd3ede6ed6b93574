/* A sweep's folder, and the file that says which sweep it holds. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "common/base/version.h"
#include "common/storage/run_folder.h"
#include "common/wire/digest.h"
#include "common/yaml/tree.h"
#include "runner/sweep/row.h"

#define PROOF_FOLDER "proof"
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

static json_t *describe(sweep *self) {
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
    return json_pack("{si si so so ss? ss sO so}", "format", SWEEP_FORMAT_VERSION, "simulation",
                     SIMULATION_VERSION, "vary", varied, "scenarios", hashes, "minds", self->minds,
                     "knowledge", knowledge_hash(&self->knowledge, &self->memory), "files",
                     self->stamps, "seeds", seed_ranges(self));
}

static bool differs_in(const json_t *stored, const json_t *wanted, const char *key) {
    return !json_equal(json_object_get(stored, key), json_object_get(wanted, key));
}

static bool refuse(const sweep *self, const char *difference, error *err) {
    return fail(err,
                "%s holds a different sweep, %s; to carry that on, repeat its command with "
                "its files as they were, or else choose a new folder with --out",
                self->folder, difference);
}

static const char *name_changed_key(sweep *self) {
    arena *memory = &self->memory;
    error ignored;
    for (uint32_t combination = 0; combination < self->scenarios.count; combination++) {
        const char *path = path_in(self, frozen_scenario_name(memory, combination));
        const node *then = tree_load(memory, path, &ignored);
        const node *now =
            tree_parse(memory, "", text_slice(self->scenarios.items[combination]), &ignored);
        const char *key = then && now ? tree_find_difference(memory, then, now) : NULL;
        if (key)
            return arena_format(memory, "whose scenario or --set options differ in `%s`", key);
    }
    return "of another scenario, or with other --set or --ticks options";
}

static bool check_same_design(sweep *self, const json_t *stored, const json_t *wanted, error *err) {
    json_int_t simulation = json_integer_value(json_object_get(stored, "simulation"));
    self->is_unproven = simulation < SIMULATION_VERSION;
    if (simulation > SIMULATION_VERSION)
        return refuse(self, "from a newer Wits that simulates differently", err);
    if (differs_in(stored, wanted, "vary"))
        return refuse(self, "with other --vary options", err);
    if (differs_in(stored, wanted, "scenarios"))
        return refuse(self, name_changed_key(self), err);
    return !differs_in(stored, wanted, "minds") || refuse(self, "with other --minds", err);
}

/* While no run is done there is nothing to pool, so a program can still be mended. */
static bool check_same_inputs(sweep *self, const json_t *stored, error *err) {
    const char *file = stamps_find_changed_input(json_object_get(stored, "files"), &self->outputs);
    const char *knowledge = json_text(stored, "knowledge");
    bool has_other_knowledge =
        !text_equal(knowledge, knowledge_hash(&self->knowledge, &self->memory));
    if (self->done == 0 && (file || has_other_knowledge))
        folder_remove(path_in(self, RUNS_FOLDER));
    if (self->done == 0 || self->is_unproven)
        return true;
    if (file)
        return refuse(
            self, arena_format(&self->memory, "as %s has changed since its runs were made", file),
            err);
    return !has_other_knowledge ||
           refuse(self,
                  arena_format(&self->memory, "with another knowledge base, which --kb %s gives",
                               path_in(self, KNOWLEDGE_FILE)),
                  err);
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
        print_line(stderr, "With the seeds that it had before, this sweep has %u.",
                   self->seeds.count);
    return true;
}

static json_t *load_stored(sweep *self, error *err) {
    const char *path = path_in(self, SWEEP_FILE);
    json_error_t fault = {.line = 1, .text = "it has no format"};
    json_t *stored = json_load_file(path, 0, &fault);
    json_int_t format = json_integer_value(json_object_get(stored, "format"));
    if (format < 1)
        error_set(err, "%s:%d: cannot read this: %s; restore it, or choose a new folder with --out",
                  path, MAX(fault.line, 1), stored ? "it has no format" : fault.text);
    else if (format > SWEEP_FORMAT_VERSION)
        error_set(err,
                  "%s has sweep format %" JSON_INTEGER_FORMAT
                  ", and this Wits reads format %d; use a newer Wits",
                  path, format, SWEEP_FORMAT_VERSION);
    else
        return stored;
    json_decref(stored);
    return NULL;
}

bool sweep_load_stamps(sweep *self, error *err) {
    json_t *stored = load_stored(self, err);
    self->stamps = json_incref(json_object_get(stored, "files"));
    json_decref(stored);
    return stored != NULL;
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

static bool join_stored(sweep *self, error *err) {
    json_t *stored = load_stored(self, err);
    json_t *wanted = describe(self);
    bool joined = stored && check_same_design(self, stored, wanted, err) &&
                  add_stored_seeds(self, json_object_get(stored, "seeds"), err);
    if (joined)
        list_rows(self);
    joined = joined && check_same_inputs(self, stored, err);
    self->is_unproven &= self->done > 0;
    json_decref(stored);
    json_decref(wanted);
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

static bool set_up(sweep *self, error *err) {
    json_t *description = describe(self);
    bool is_ready = json_save(path_in(self, SWEEP_FILE), description, err) &&
                    knowledge_keep(&self->knowledge, self->folder, &self->memory, err);
    json_decref(description);
    for (const char *const *part = WORDS(SCENARIOS_FOLDER, RUNS_FOLDER, LOGS_FOLDER);
         is_ready && *part; part++)
        is_ready = folder_make(path_in(self, *part), err);
    for (uint32_t combination = 0; is_ready && combination < self->scenarios.count; combination++)
        is_ready = freeze(self, combination, err);
    return is_ready;
}

bool sweep_take_folder(sweep *self, error *err) {
    if (!lock(self, err))
        return false;
    self->stamps = sweep_stamp_files(self);
    if (access(path_in(self, SWEEP_FILE), F_OK) == 0)
        return join_stored(self, err) && (self->is_unproven || set_up(self, err));
    list_rows(self);
    return check_unused(self, err) && folder_make_private(self->folder, err) && set_up(self, err);
}

bool sweep_begin_proof(sweep *self, sweep *proof, error *err) {
    *proof = (sweep){.folder = path_in(self, PROOF_FOLDER),
                     .name = self->name,
                     .knowledge = self->knowledge,
                     .stamps = self->stamps,
                     .minds = self->minds,
                     .per_process = self->per_process,
                     .launch_words = self->launch_words,
                     .launch_word_count = self->launch_word_count,
                     .jobs = self->jobs};
    proof->scenarios = self->scenarios;
    vec_each (row, &self->rows)
        if (row->state == ROW_DONE && row->is_whole)
            vec_push(&proof->rows, (sweep_row){row->combination, .seed = row->seed});
    folder_remove(proof->folder);
    return folder_make_private(proof->folder, err) && set_up(proof, err);
}

bool sweep_end_proof(sweep *self, const sweep *proof, error *err) {
    const sweep_row *again = proof->rows.items;
    const char *difference = NULL;
    vec_each (row, &self->rows) {
        if (row->state != ROW_DONE || !row->is_whole || difference)
            continue;
        if (again->state != ROW_DONE)
            return fail(err, "its runs could not all be repeated, as %s shows", proof->folder);
        if (!text_equal(again++->digest, row->digest))
            difference = arena_format(&self->memory,
                                      "as its run %s now comes out otherwise, by a change to a "
                                      "program, to the knowledge base or to Wits",
                                      row_name(&self->memory, row));
    }
    folder_remove(proof->folder);
    return difference ? refuse(self, difference, err) : set_up(self, err);
}
