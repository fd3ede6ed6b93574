/* A sweep as a picture: a panel for each quantity, and in it a line for each combination, with its
 * runs, their mean and its confidence interval. Below them come the curves over time. */
#include <math.h>

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/storage/run_folder.h"
#include "runner/sweep/plot_curves.h"
#include "runner/sweep/statistics.h"
#include "runner/sweep/svg.h"

enum { HEADING_HEIGHT = 58, LINE_HEIGHT = 26, LONGEST_HEADING = 60, MOST_DOTS = 20000 };

typedef struct {
    const sweep *work;
    buffer out;
    int key_widths[MAX_VARIED_KEYS];
    int labels_width, panel_height;
} picture;

/* It holds every value and interval. */
static axis axis_for(const sweep *work, uint32_t quantity, int left) {
    axis scale = axis_empty(left, PANEL_WIDTH);
    for (uint32_t combination = 0; combination < work->scenarios.count; combination++) {
        estimate found = estimate_of(work, combination, quantity);
        axis_widen(&scale, found.mean - found.margin);
        axis_widen(&scale, found.mean + found.margin);
        for (size_t replicate = 0; replicate < work->seeds.count; replicate++)
            axis_widen(&scale, value_of(work, combination, replicate, quantity));
    }
    axis_settle(&scale);
    return scale;
}

static void add_line(picture *self, const axis *scale, uint32_t combination, uint32_t quantity,
                     int y) {
    const sweep *work = self->work;
    bool has_dots = work->rows.count * summarised_count(work) <= MOST_DOTS;
    for (size_t replicate = 0; has_dots && replicate < work->seeds.count; replicate++) {
        double value = value_of(work, combination, replicate, quantity);
        int offset = (int)((replicate * 3 + 3) % 7) * 2 - 6; /* So that equal values show apart. */
        if (!isnan(value))
            buffer_format(&self->out,
                          "<circle cx='%.1f' cy='%d' r='2' fill='#777' fill-opacity='0.4'/>\n",
                          axis_position(scale, value), y + offset);
    }
    estimate found = estimate_of(work, combination, quantity);
    if (found.count > 1)
        buffer_format(&self->out,
                      "<path d='M%.1f %dv8m0 -4H%.1fm0 -4v8' stroke='#1f5fa8' stroke-width='2' "
                      "fill='none'/>\n",
                      axis_position(scale, found.mean - found.margin), y - 4,
                      axis_position(scale, found.mean + found.margin));
    if (found.count > 0)
        buffer_format(&self->out,
                      "<circle cx='%.1f' cy='%d' r='4' fill='#1f5fa8'><title>%.6g, from %zu "
                      "run%s</title></circle>\n",
                      axis_position(scale, found.mean), y, found.mean, found.count,
                      text_plural(found.count));
    if (found.count < work->seeds.count)
        buffer_format(&self->out, "<text x='%d' y='%d' font-size='10' fill='#a33'>n=%zu</text>\n",
                      scale->start + PANEL_WIDTH + 6, y + 4, found.count);
}

static int middle_of_line(int top, uint32_t combination) {
    return top + PANEL_TITLE_HEIGHT + (int)combination * LINE_HEIGHT + LINE_HEIGHT / 2;
}

static void add_labels(picture *self, int top) {
    const sweep *work = self->work;
    int x = MARGIN;
    for (size_t key = 0; key < work->varied.count; x += self->key_widths[key++]) {
        svg_add_text(&self->out, x, top + 16, "fill='#555'", work->varied.items[key].key,
                     LONGEST_LABEL);
        for (uint32_t combination = 0; combination < work->scenarios.count; combination++)
            svg_add_text(&self->out, x, middle_of_line(top, combination) + 4, "",
                         sweep_value(work, combination, key)->shown, LONGEST_LABEL);
    }
}

static void add_panel(picture *self, uint32_t quantity) {
    const sweep *work = self->work;
    int left =
        MARGIN + self->labels_width + (int)(quantity % PANELS_ACROSS) * (PANEL_WIDTH + PANEL_GAP);
    int top = HEADING_HEIGHT + (int)(quantity / PANELS_ACROSS) * self->panel_height;
    if (quantity % PANELS_ACROSS == 0)
        add_labels(self, top);
    svg_add_text(&self->out, left, top + 16, "font-weight='bold'",
                 names_text(&work->quantities, quantity), LONGEST_LABEL);
    for (uint32_t combination = 0; combination < work->scenarios.count; combination += 2)
        buffer_format(&self->out, "<rect x='%d' y='%d' width='%d' height='%d' fill='#f4f5f7'/>\n",
                      left, middle_of_line(top, combination) - LINE_HEIGHT / 2, PANEL_WIDTH,
                      LINE_HEIGHT);
    axis scale = axis_for(work, quantity, left);
    svg_add_axis(&self->out, &scale, top + PANEL_TITLE_HEIGHT,
                 top + self->panel_height - AXIS_HEIGHT);
    for (uint32_t combination = 0; combination < work->scenarios.count; combination++)
        add_line(self, &scale, combination, quantity, middle_of_line(top, combination));
}

static void lay_out(picture *self) {
    const sweep *work = self->work;
    for (size_t key = 0; key < work->varied.count; key++) {
        const varied_key *varied = &work->varied.items[key];
        int letters = letter_count(varied->key);
        for (size_t i = 0; i < varied->count; i++)
            letters = MAX(letters, letter_count(varied->values[i].shown));
        self->key_widths[key] = MIN(letters, LONGEST_LABEL) * LETTER_WIDTH + MARGIN;
        self->labels_width += self->key_widths[key];
    }
    self->panel_height =
        PANEL_TITLE_HEIGHT + (int)work->scenarios.count * LINE_HEIGHT + AXIS_HEIGHT;
}

bool sweep_write_plot(const sweep *self, error *err) {
    picture plot = {.work = self};
    lay_out(&plot);
    int panels = (int)summarised_count(self);
    int across = panels < PANELS_ACROSS ? 2 : PANELS_ACROSS; /* The heading needs two. */
    int width = MARGIN + MAX(plot.labels_width, CURVE_MARGIN) + across * (PANEL_WIDTH + PANEL_GAP);
    int height = HEADING_HEIGHT + (panels + PANELS_ACROSS - 1) / PANELS_ACROSS * plot.panel_height;
    buffer over_time = {0};
    height += plot_curves(&over_time, self, MARGIN + MAX(plot.labels_width, CURVE_MARGIN), height);
    buffer_format(
        &plot.out,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
        "font-family='sans-serif' font-size='13' fill='#222'>\n"
        "<rect width='100%%' height='100%%' fill='#fff'/>\n",
        width, height, width, height);
    arena memory = {0};
    svg_add_text(&plot.out, MARGIN, 26, "font-size='16' font-weight='bold'", self->name,
                 LONGEST_HEADING);
    svg_add_text(
        &plot.out, MARGIN, 45, "fill='#555'",
        arena_format(&memory,
                     "Means over %u seed%s, with 95%% confidence intervals. Grey dots are runs.",
                     self->seeds.count, text_plural(self->seeds.count)),
        INT32_MAX);
    for (uint32_t quantity = 0; quantity < (uint32_t)panels; quantity++)
        add_panel(&plot, quantity);
    buffer_format(&plot.out, "%s</svg>\n", buffer_text(&over_time));
    vec_free(&over_time);
    bool is_written = file_replace(run_folder_file(&memory, self->folder, PLOT_FILE),
                                   buffer_slice(&plot.out), err);
    vec_free(&plot.out);
    arena_free(&memory);
    return is_written;
}
