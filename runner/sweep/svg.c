#include "runner/sweep/svg.h"

#include <math.h>

#include "common/base/text.h"

static bool starts_letter(char byte) {
    return (byte & 0xc0) != 0x80;
}

int letter_count(const char *text) {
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

void svg_add_text(buffer *out, int x, int y, const char *style, const char *text,
                  int most_letters) {
    buffer_format(out, "<text x='%d' y='%d' %s>", x, y, style);
    add_escaped(out, text, most_letters);
    if (letter_count(text) > most_letters) {
        buffer_add_text(out, "<title>");
        add_escaped(out, text, INT32_MAX);
        buffer_add_text(out, "</title>");
    }
    buffer_add_text(out, "</text>\n");
}

axis axis_empty(int start, int length) {
    return (axis){INFINITY, -INFINITY, .start = start, length};
}

void axis_widen(axis *self, double value) {
    self->low = fmin(self->low, value);
    self->high = fmax(self->high, value);
}

void axis_settle(axis *self) {
    if (self->low >= self->high) {
        axis_widen(self, 0);
        axis_widen(self, self->low == self->high ? 1 : 0);
    }
    double rough = (self->high - self->low) / 4;
    double unit = pow(10, floor(log10(rough)));
    self->step = unit * (rough <= unit ? 1 : rough <= 2 * unit ? 2 : rough <= 5 * unit ? 5 : 10);
    self->low = floor(self->low / self->step) * self->step;
    self->high = ceil(self->high / self->step) * self->step;
}

double axis_position(const axis *self, double value) {
    return self->start + (value - self->low) / (self->high - self->low) * self->length;
}

void svg_add_axis(buffer *out, const axis *scale, int from, int to) {
    long first = lround(scale->low / scale->step);
    long last = lround(scale->high / scale->step);
    bool is_upright = scale->length < 0;
    /* Long numbers would run into each other. */
    long stride =
        !is_upright && (fmax(fabs(scale->low), scale->high) >= 1e5 || scale->step < 1e-3) ? 2 : 1;
    for (long mark = first; mark <= last; mark++) {
        double value = (double)mark * scale->step;
        double at = axis_position(scale, value);
        if (is_upright)
            buffer_format(out, "<path d='M%d %.1fH%d' stroke='#ddd'/>\n", from, at, to);
        else
            buffer_format(out, "<path d='M%.1f %dV%d' stroke='#ddd'/>\n", at, from, to);
        if ((mark - first) % stride == 0)
            buffer_format(out,
                          "<text x='%.1f' y='%.1f' text-anchor='%s' font-size='11' "
                          "fill='#555'>%.10g</text>\n",
                          is_upright ? from - 4 : at, is_upright ? at + 4 : to + 15,
                          is_upright ? "end" : "middle", value);
    }
}
