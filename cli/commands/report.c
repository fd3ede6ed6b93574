#include "viewer/server/report.h"
#include "cli/command.h"

#include <sys/stat.h>

#include "common/base/files.h"
#include "common/base/output.h"
#include "common/storage/run_folder.h"
#include "viewer/server/page.h"

static bool read_whole(recording *run, error *err) {
    while (recording_read(run, 1))
        continue;
    if (scratch_fault(&run->store))
        return fail(err, "%s", scratch_fault(&run->store));
    if (!story_is_sound(run->told, err))
        return false;
    if (run->ticks == 0)
        return fail(err, "%s has no tick to show", run->journal_path);
    story_warn_if_unfinished(run->told);
    run->is_whole = true; /* As far as the report goes, if the run does go on. */
    return true;
}

static bool write_report(recording *run, const char *path, error *err) {
    json_t *data = report_data(run);
    buffer page = {0};
    page_add_whole(&page, data);
    bool written = file_replace(path, buffer_slice(&page), err);
    const json_t *left_out = json_object_get(data, "left_out");
    if (written && json_array_size(left_out) > 0)
        print_line(stderr, "The run is too large for one file; `wits view` shows all of it.");
    for (size_t i = 0; written && i < json_array_size(left_out); i++)
        print_line(stderr, "  %s", json_string_value(json_array_get(left_out, i)));
    vec_free(&page);
    json_decref(data);
    return written;
}

/* The file is replaced, which must not befall a device or a link. */
static bool check_out(const char *path, error *err) {
    struct stat status;
    return !path || lstat(path, &status) != 0 || S_ISREG(status.st_mode) ||
           fail(err, "--out: %s is not a plain file; name one, such as report.html", path);
}

static exit_status run(const arguments *given, error *err) {
    const char *folder = given->operands.items[0];
    const char *path = argument(given, "out");
    recording *opened = check_out(path, err) ? recording_open(folder, err) : NULL;
    if (opened && !path)
        path = run_folder_file(&opened->memory, folder, REPORT_FILE);
    exit_status status = !opened || !read_whole(opened, err) ? STATUS_BAD_INPUT
                         : write_report(opened, path, err)   ? STATUS_DONE
                                                             : STATUS_FAILED;
    if (status == STATUS_DONE)
        print_line(stdout, "%s", path);
    recording_close(opened);
    return status;
}

static const option_spec options[] = {
    {"out", "FILE", "Write this file, and nothing in the run's folder."},
    {0},
};

const command report_command = {
    .name = "report",
    .operands = "RUN",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Write a run's viewer as one file, RUN/report.html, which needs no network.",
    .example = "wits report runs/first",
    .options = options,
    .run = run,
};
