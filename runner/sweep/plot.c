/* A sweep as a picture: a panel for each quantity, and in it a line for each combination, with its
 * runs, their mean and its confidence interval. */
#include <math.h>

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/storage/run_folder.h"
#include "runner/sweep/statistics.h"

/* Lengths are in pixels. */
enum {
    MARGIN = 20,
    HEADING_HEIGHT = 58,
    PANEL_WIDTH = 240,
    PANEL_GAP = 44,
    PANEL_TITLE_HEIGHT = 26,
    AXIS_HEIGHT = 40,
    LINE_HEIGHT = 26,
    LETTER_WIDTH = 8,
    PANELS_ACROSS = 3,
    LONGEST_LABEL = 32, /* In letters. */
    LONGEST_HEADING = 60,
    MOST_DOTS = 20000,
};

typedef struct {
    const sweep *work;
    buffer out;
    int key_widths[MAX_VARIED_KEYS];
    int labels_width, panel_height;
} picture;

typedef struct {
    double low, high, step;
    int left;
} axis;

static bool starts_letter(char byte) {
    return (byte & 0xc0) != 0x80;
}

static int letter_count(const char *text) {
    int count = 0;
    for (; *text; text++)
        count += starts_letter(*text);
    return count;
}

static void add_escaped(buffer *out, const char *text, int most_letters) {
    buffer printable = {0};
    text_add_printable(&printable, text);
    const char *at = buffer_text(&printable);
    int room = letter_count(at) > most_letters ? most_letters - 1 : INT32_MAX;
    for (; *at && (room -= starts_letter(*at)) >= 0; at++) {
        if (strncmp(at, "\xef\xbf\xbe", 3) == 0 || strncmp(at, "\xef\xbf\xbf", 3) == 0)
            at += 2; /* XML has no way to write these two. */
        else if (strchr("<>&\"'", *at))
            buffer_format(out, "&#%d;", *at);
        else
            buffer_add(out, at, 1);
    }
    buffer_add_text(out, *at ? "&#8230;" : "");
    vec_free(&printable);
}

/* One that is cut short shows whole under the pointer. */
static void add_text(picture *self, int x, int y, const char *style, const char *text,
                     int most_letters) {
    buffer_format(&self->out, "<text x='%d' y='%d' %s>", x, y, style);
    add_escaped(&self->out, text, most_letters);
    if (letter_count(text) > most_letters) {
        buffer_add_text(&self->out, "<title>");
        add_escaped(&self->out, text, INT32_MAX);
        buffer_add_text(&self->out, "</title>");
    }
    buffer_add_text(&self->out, "</text>\n");
}

static void widen(axis *scale, double value) {
    scale->low = fmin(scale->low, value);
    scale->high = fmax(scale->high, value);
}

/* It holds every value and interval, and has a few round numbers to mark. */
static axis axis_for(const sweep *work, uint32_t quantity, int left) {
    axis scale = {INFINITY, -INFINITY, .left = left};
    for (uint32_t combination = 0; combination < work->scenarios.count; combination++) {
        estimate found = estimate_of(work, combination, quantity);
        widen(&scale, found.mean - found.margin);
        widen(&scale, found.mean + found.margin);
        for (size_t replicate = 0; replicate < work->seeds.count; replicate++)
            widen(&scale, value_of(work, combination, replicate, quantity));
    }
    if (scale.low >= scale.high) {
        widen(&scale, 0);
        widen(&scale, scale.low == scale.high ? 1 : 0);
    }
    double rough = (scale.high - scale.low) / 4;
    double unit = pow(10, floor(log10(rough)));
    scale.step = unit * (rough <= unit ? 1 : rough <= 2 * unit ? 2 : rough <= 5 * unit ? 5 : 10);
    scale.low = floor(scale.low / scale.step) * scale.step;
    scale.high = ceil(scale.high / scale.step) * scale.step;
    return scale;
}

static double x_of(const axis *scale, double value) {
    return scale->left + (value - scale->low) / (scale->high - scale->low) * PANEL_WIDTH;
}

static void add_axis(picture *self, const axis *scale, int top, int bottom) {
    long first = lround(scale->low / scale->step);
    long last = lround(scale->high / scale->step);
    /* Long numbers would run into each other. */
    long stride = fmax(fabs(scale->low), scale->high) >= 1e5 || scale->step < 1e-3 ? 2 : 1;
    for (long mark = first; mark <= last; mark++) {
        double x = x_of(scale, (double)mark * scale->step);
        buffer_format(&self->out, "<path d='M%.1f %dV%d' stroke='#ddd'/>\n", x, top, bottom);
        if ((mark - first) % stride == 0)
            buffer_format(&self->out,
                          "<text x='%.1f' y='%d' text-anchor='middle' font-size='11' "
                          "fill='#555'>%.10g</text>\n",
                          x, bottom + 15, (double)mark * scale->step);
    }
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
                          x_of(scale, value), y + offset);
    }
    estimate found = estimate_of(work, combination, quantity);
    if (found.count > 1)
        buffer_format(&self->out,
                      "<path d='M%.1f %dv8m0 -4H%.1fm0 -4v8' stroke='#1f5fa8' stroke-width='2' "
                      "fill='none'/>\n",
                      x_of(scale, found.mean - found.margin), y - 4,
                      x_of(scale, found.mean + found.margin));
    if (found.count > 0)
        buffer_format(&self->out,
                      "<circle cx='%.1f' cy='%d' r='4' fill='#1f5fa8'><title>%.6g, from %zu "
                      "run%s</title></circle>\n",
                      x_of(scale, found.mean), y, found.mean, found.count,
                      text_plural(found.count));
    if (found.count < work->seeds.count)
        buffer_format(&self->out, "<text x='%d' y='%d' font-size='10' fill='#a33'>n=%zu</text>\n",
                      scale->left + PANEL_WIDTH + 6, y + 4, found.count);
}

static int middle_of_line(int top, uint32_t combination) {
    return top + PANEL_TITLE_HEIGHT + (int)combination * LINE_HEIGHT + LINE_HEIGHT / 2;
}

static void add_labels(picture *self, int top) {
    const sweep *work = self->work;
    int x = MARGIN;
    for (size_t key = 0; key < work->varied.count; x += self->key_widths[key++]) {
        add_text(self, x, top + 16, "fill='#555'", work->varied.items[key].key, LONGEST_LABEL);
        for (uint32_t combination = 0; combination < work->scenarios.count; combination++)
            add_text(self, x, middle_of_line(top, combination) + 4, "",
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
    add_text(self, left, top + 16, "font-weight='bold'", names_text(&work->quantities, quantity),
             LONGEST_LABEL);
    for (uint32_t combination = 0; combination < work->scenarios.count; combination += 2)
        buffer_format(&self->out, "<rect x='%d' y='%d' width='%d' height='%d' fill='#f4f5f7'/>\n",
                      left, middle_of_line(top, combination) - LINE_HEIGHT / 2, PANEL_WIDTH,
                      LINE_HEIGHT);
    axis scale = axis_for(work, quantity, left);
    add_axis(self, &scale, top + PANEL_TITLE_HEIGHT, top + self->panel_height - AXIS_HEIGHT);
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
    int width = MARGIN + plot.labels_width + across * (PANEL_WIDTH + PANEL_GAP);
    int height = HEADING_HEIGHT + (panels + PANELS_ACROSS - 1) / PANELS_ACROSS * plot.panel_height;
    buffer_format(
        &plot.out,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
        "font-family='sans-serif' font-size='13' fill='#222'>\n"
        "<rect width='100%%' height='100%%' fill='#fff'/>\n",
        width, height, width, height);
    arena memory = {0};
    add_text(&plot, MARGIN, 26, "font-size='16' font-weight='bold'", self->name, LONGEST_HEADING);
    add_text(
        &plot, MARGIN, 45, "fill='#555'",
        arena_format(&memory,
                     "Means over %zu seed%s, with 95%% confidence intervals. Grey dots are runs.",
                     self->seeds.count, text_plural(self->seeds.count)),
        INT32_MAX);
    for (uint32_t quantity = 0; quantity < (uint32_t)panels; quantity++)
        add_panel(&plot, quantity);
    buffer_add_text(&plot.out, "</svg>\n");
    bool is_written = file_replace(run_folder_file(&memory, self->folder, PLOT_FILE),
                                   buffer_slice(&plot.out), err);
    vec_free(&plot.out);
    arena_free(&memory);
    return is_written;
}
