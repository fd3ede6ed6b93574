/* A sweep's results as tables. Nothing in results.csv or summary.csv depends on how, when or where
 * the runs were carried out. */
#include <math.h>
#include <unistd.h>
#include <utf8proc.h>

#include "common/base/csv_writer.h"
#include "common/base/files.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "common/storage/run_folder.h"
#include "runner/sweep/row.h"

#include "runner/sweep/curves.h"

static void add_texts(csv_writer *out, const char *const *texts) {
    for (; *texts; texts++)
        csv_writer_add_text(out, *texts);
}

static void add_keys(csv_writer *out, const sweep *work, arena *memory) {
    vec_each (varied, &work->varied) {
        bool is_taken = names_find(&work->quantities, varied->key) != NONE;
        csv_writer_add_text(out,
                            is_taken ? arena_format(memory, "set %s", varied->key) : varied->key);
    }
}

static void add_values(csv_writer *out, const sweep *work, uint32_t combination) {
    for (size_t key = 0; key < work->varied.count; key++) {
        const varied_value *value = sweep_value(work, combination, key);
        (value->is_number ? csv_writer_add_digits : csv_writer_add_text)(out, value->shown);
    }
}

static void fill_results(csv_writer *out, const sweep *work, arena *memory) {
    csv_writer_add_text(out, "seed");
    add_keys(out, work, memory);
    vec_each (quantity, &work->quantities.entries)
        csv_writer_add_text(out, quantity->text);
    add_texts(out, WORDS("ending", "digest", "run", "command"));
    csv_writer_end_row(out);
    vec_each (row, &work->rows) {
        if (row->state == ROW_PENDING)
            continue;
        bool is_done = row->state == ROW_DONE;
        arena_reset(memory);
        csv_writer_add_count(out, row->seed);
        add_values(out, work, row->combination);
        for (uint32_t i = 0; i < names_count(&work->quantities); i++)
            csv_writer_add_number(out, is_done ? row->values[i] : (double)NAN);
        add_texts(out, WORDS(is_done ? row->ending : "failed", is_done ? row->digest : "",
                             arena_format(memory, RUNS_FOLDER "/%s", row_name(memory, row)),
                             row_command(work, memory, row)));
        csv_writer_end_row(out);
    }
}

/* Later digits would show only the arithmetic's rounding. */
static void add_rounded(csv_writer *out, arena *memory, double value) {
    csv_writer_add_digits(out, isnan(value) ? "" : arena_format(memory, "%.10g", value));
}

#define ESTIMATE_COLUMNS "n", "mean", "sd", "ci_low", "ci_high"

static void end_with_estimate(csv_writer *out, arena *memory, estimate found) {
    arena_reset(memory);
    csv_writer_add_count(out, found.count);
    add_rounded(out, memory, found.mean);
    add_rounded(out, memory, found.deviation);
    add_rounded(out, memory, found.mean - found.margin);
    add_rounded(out, memory, found.mean + found.margin);
    csv_writer_end_row(out);
}

static void fill_summary(csv_writer *out, const sweep *work, arena *memory) {
    add_keys(out, work, memory);
    add_texts(out, WORDS("measure", ESTIMATE_COLUMNS));
    csv_writer_end_row(out);
    for (uint32_t combination = 0; combination < work->scenarios.count; combination++) {
        for (uint32_t quantity = 0; quantity < summarised_count(work); quantity++) {
            add_values(out, work, combination);
            csv_writer_add_text(out, names_text(&work->quantities, quantity));
            end_with_estimate(out, memory, estimate_of(work, combination, quantity));
        }
    }
}

static void fill_curves(csv_writer *out, const sweep *work, arena *memory) {
    add_keys(out, work, memory);
    add_texts(out, WORDS("measure", "tick", ESTIMATE_COLUMNS));
    csv_writer_end_row(out);
    for (uint32_t combination = 0; combination < work->scenarios.count; combination++) {
        curves found = curves_read(work, combination);
        for (uint32_t quantity = 0; quantity < measure_count(work); quantity++) {
            for (size_t mark = 0; mark < found.ticks.count; mark++) {
                add_values(out, work, combination);
                csv_writer_add_text(out, names_text(&work->quantities, quantity));
                csv_writer_add_count(out, found.ticks.items[mark]);
                end_with_estimate(out, memory, sample_estimate(*curves_at(&found, quantity, mark)));
            }
        }
        curves_free(&found);
    }
}

static void fill_failures(csv_writer *out, const sweep *work, arena *memory) {
    csv_writer_add_text(out, "seed");
    add_keys(out, work, memory);
    add_texts(out, WORDS("run", "cause"));
    csv_writer_end_row(out);
    vec_each (row, &work->rows) {
        if (row->state != ROW_FAILED)
            continue;
        csv_writer_add_count(out, row->seed);
        add_values(out, work, row->combination);
        add_texts(
            out, WORDS(arena_format(memory, RUNS_FOLDER "/%s", row_name(memory, row)), row->cause));
        csv_writer_end_row(out);
    }
}

static bool write_table(const sweep *work, const char *file,
                        void (*fill)(csv_writer *, const sweep *, arena *), error *err) {
    csv_writer table = {0};
    arena memory = {0};
    fill(&table, work, &memory);
    bool is_written =
        file_replace(run_folder_file(&memory, work->folder, file), buffer_slice(&table.text), err);
    vec_free(&table.text);
    arena_free(&memory);
    return is_written;
}

bool sweep_write_tables(const sweep *self, error *err) {
    if (self->failed == 0)
        unlinkat(self->lock, FAILURES_FILE, 0);
    return write_table(self, RESULTS_FILE, fill_results, err) &&
           write_table(self, SUMMARY_FILE, fill_summary, err) &&
           (measure_count(self) == 0 || write_table(self, CURVES_FILE, fill_curves, err)) &&
           (self->failed == 0 || write_table(self, FAILURES_FILE, fill_failures, err));
}

/* In columns of a terminal. */
static int width_of(const char *text) {
    int width = 0;
    utf8proc_int32_t letter;
    for (utf8proc_ssize_t size;
         *text && (size = utf8proc_iterate((const uint8_t *)text, -1, &letter)) > 0; text += size)
        width += utf8proc_charwidth(letter);
    return width;
}

static void print_estimate(const char *name, int width, estimate found) {
    enum { MOST_DECIMALS = 6 };
    /* Enough to show two digits of the margin. */
    double scale = found.margin > 0 ? found.margin : fabs(found.mean) / 100;
    int decimals = scale > 0 && (found.margin > 0 || found.mean != floor(found.mean))
                       ? (int)fmin(fmax(1 - floor(log10(scale)), 0), MOST_DECIMALS)
                       : 0;
    buffer line = {0};
    buffer_format(&line, "  %s%*s %6zu", name, width - width_of(name), "", found.count);
    if (found.count > 0)
        buffer_format(&line, " %11.*f", decimals, found.mean);
    if (found.count > 1)
        buffer_format(&line, "   %.*f to %.*f", decimals, found.mean - found.margin, decimals,
                      found.mean + found.margin);
    print_line(stdout, "%s", buffer_text(&line));
    vec_free(&line);
}

void sweep_print_means(const sweep *self) {
    int width = 0;
    for (uint32_t quantity = 0; quantity < summarised_count(self); quantity++)
        width = MAX(width, width_of(names_text(&self->quantities, quantity)));
    print_line(stdout, "  %*s %6s %11s   %s", width, "", "n", "mean", "95% confidence interval");
    arena memory = {0};
    for (uint32_t combination = 0; combination < self->scenarios.count; combination++) {
        if (self->varied.count > 0)
            print_line(stdout, "%s", sweep_label(self, &memory, combination));
        for (uint32_t quantity = 0; quantity < summarised_count(self); quantity++)
            print_estimate(names_text(&self->quantities, quantity), width,
                           estimate_of(self, combination, quantity));
    }
    arena_free(&memory);
}
