/* The part of a sweep's picture that shows each measure over time. */
#pragma once

#include "common/base/buffer.h"
#include "runner/sweep/sweep.h"

enum { CURVE_MARGIN = 30 }; /* In pixels, for the numbers to the left of a panel. */

/* Returns its height. */
int plot_curves(buffer *out, const sweep *work, int left, int top);
