#include "runner/sweep/plot_curves.h"

#include <math.h>

#include "runner/sweep/curves.h"
#include "runner/sweep/svg.h"

enum { CURVE_HEIGHT = 150, KEY_LINE_HEIGHT = 18, LONGEST_KEY_LINE = 64 };

static const char *const colors[] = {"#1f5fa8", "#d9730d", "#2a8a4a", "#c0392b", "#7b4fb0",
                                     "#8a5a3c", "#c94f9c", "#555555", "#8a8a00", "#0f9aa8"};

typedef struct {
    buffer *out;
    const sweep *work;
    curves shown[COUNT_OF(colors)];
    uint32_t count;
} chart;

static void add_point(buffer *path, const axis scales[2], uint64_t tick, double value) {
    if (!isnan(value))
        buffer_format(path, "%.1f,%.1f ", axis_position(&scales[0], (double)tick),
                      axis_position(&scales[1], value));
}

static void add_curve(chart *self, const axis scales[2], uint32_t combination, uint32_t quantity) {
    const curves *each = &self->shown[combination];
    buffer band = {0}, line = {0};
    for (size_t i = 0; i < 2 * (size_t)each->ticks.count; i++) {
        bool is_back = i >= each->ticks.count;
        size_t mark = is_back ? 2 * each->ticks.count - 1 - i : i;
        estimate found = sample_estimate(*curves_at(each, quantity, mark));
        add_point(&band, scales, each->ticks.items[mark],
                  found.mean + (is_back ? -found.margin : found.margin));
        add_point(&line, scales, each->ticks.items[mark], is_back ? NAN : found.mean);
    }
    buffer_format(self->out,
                  "<polygon points='%s' fill='%s' fill-opacity='0.15'/>\n<polyline points='%s' "
                  "stroke='%s' stroke-width='1.5' fill='none'/>\n",
                  buffer_text(&band), colors[combination], buffer_text(&line), colors[combination]);
    vec_free(&band);
    vec_free(&line);
}

static void add_panel(chart *self, uint32_t quantity, int left, int top) {
    int bottom = top + PANEL_TITLE_HEIGHT + CURVE_HEIGHT;
    axis scales[] = {axis_empty(left, PANEL_WIDTH), axis_empty(bottom, -CURVE_HEIGHT)};
    for (const curves *each = self->shown; each < self->shown + self->count; each++) {
        for (size_t mark = 0; mark < each->ticks.count; mark++) {
            estimate found = sample_estimate(*curves_at(each, quantity, mark));
            axis_widen(&scales[0], (double)each->ticks.items[mark]);
            axis_widen(&scales[1], found.mean);
            axis_widen(&scales[1], found.mean - found.margin);
            axis_widen(&scales[1], found.mean + found.margin);
        }
    }
    axis_settle(&scales[0]);
    axis_settle(&scales[1]);
    svg_add_text(self->out, left, top + 16, "font-weight='bold'",
                 names_text(&self->work->quantities, quantity), LONGEST_LABEL);
    svg_add_axis(self->out, &scales[0], bottom - CURVE_HEIGHT, bottom);
    svg_add_axis(self->out, &scales[1], left, left + PANEL_WIDTH);
    for (uint32_t combination = 0; combination < self->count; combination++)
        add_curve(self, scales, combination, quantity);
}

/* Returns where it ends. */
static int add_key(chart *self, int top) {
    arena memory = {0};
    svg_add_text(self->out, MARGIN, top += KEY_LINE_HEIGHT, "fill='#555'",
                 self->count < self->work->scenarios.count
                     ? "By tick, for the first ten combinations. " CURVES_FILE " has them all."
                     : "By tick, with the same intervals.",
                 INT32_MAX);
    for (uint32_t i = 0; self->work->varied.count > 0 && i < self->count; i++) {
        top += KEY_LINE_HEIGHT;
        buffer_format(self->out, "<path d='M%d %dh16' stroke='%s' stroke-width='3'/>\n", MARGIN,
                      top - 4, colors[i]);
        svg_add_text(self->out, MARGIN + 24, top, "", sweep_label(self->work, &memory, i),
                     LONGEST_KEY_LINE);
    }
    arena_free(&memory);
    return top + KEY_LINE_HEIGHT / 2;
}

int plot_curves(buffer *out, const sweep *work, int left, int top) {
    enum { PANEL_HEIGHT = PANEL_TITLE_HEIGHT + CURVE_HEIGHT + AXIS_HEIGHT };
    int panels = (int)measure_count(work);
    if (panels == 0)
        return 0;
    chart self = {out, work, .count = (uint32_t)MIN(work->scenarios.count, COUNT_OF(colors))};
    for (uint32_t combination = 0; combination < self.count; combination++)
        self.shown[combination] = curves_read(work, combination);
    int below_key = add_key(&self, top);
    for (int panel = 0; panel < panels; panel++)
        add_panel(&self, (uint32_t)panel, left + panel % PANELS_ACROSS * (PANEL_WIDTH + PANEL_GAP),
                  below_key + panel / PANELS_ACROSS * PANEL_HEIGHT);
    for (uint32_t combination = 0; combination < self.count; combination++)
        curves_free(&self.shown[combination]);
    return below_key - top + (panels + PANELS_ACROSS - 1) / PANELS_ACROSS * PANEL_HEIGHT;
}
