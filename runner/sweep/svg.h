/* Texts and axes, for the pictures of a sweep. Lengths are in pixels. */
#pragma once

#include "common/base/buffer.h"

enum {
    MARGIN = 20,
    PANEL_WIDTH = 240,
    PANEL_GAP = 44,
    PANEL_TITLE_HEIGHT = 26,
    AXIS_HEIGHT = 40,
    PANELS_ACROSS = 3,
    LETTER_WIDTH = 8,
    LONGEST_LABEL = 32, /* In letters. */
};

int letter_count(const char *text);
/* One that is cut short shows whole under the pointer. */
void svg_add_text(buffer *out, int x, int y, const char *style, const char *text, int most_letters);

typedef struct {
    double low, high, step;
    int start, length; /* An upright one has a negative length. */
} axis;

axis axis_empty(int start, int length);
/* Ignores NAN. */
void axis_widen(axis *self, double value);
/* Once it holds every value: gives it a few round numbers to mark. */
void axis_settle(axis *self);
double axis_position(const axis *self, double value);
/* Its marks are lines across it, from one coordinate to the other. */
void svg_add_axis(buffer *out, const axis *scale, int from, int to);
