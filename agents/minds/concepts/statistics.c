#include "agents/minds/concepts/statistics.h"

#include <math.h>

contingency contingency_of(uint64_t both, uint64_t x, uint64_t y, uint64_t steps) {
    return (contingency){both, x - both, y - both, steps + both - x - y};
}

/* In doubles: on a long trace, the product of the margins overflows 64 bits. */
typedef struct {
    double a, b, c, d;
} cells;

static cells cells_of(contingency table) {
    return (cells){(double)table.both, (double)table.only_x, (double)table.only_y,
                   (double)table.neither};
}

double contingency_phi(contingency table) {
    cells t = cells_of(table);
    double margins = (t.a + t.b) * (t.c + t.d) * (t.a + t.c) * (t.b + t.d);
    return margins > 0 ? (t.a * t.d - t.b * t.c) / sqrt(margins) : 0;
}

double contingency_chi_squared(contingency table) {
    cells t = cells_of(table);
    double phi = contingency_phi(table);
    return (t.a + t.b + t.c + t.d) * (phi * phi);
}

static double g_term(double observed, double row, double column, double total) {
    return observed > 0 ? observed * log(observed * total / (row * column)) : 0;
}

double contingency_g(contingency table) {
    cells t = cells_of(table);
    double total = t.a + t.b + t.c + t.d;
    return 2 *
           (g_term(t.a, t.a + t.b, t.a + t.c, total) + g_term(t.b, t.a + t.b, t.b + t.d, total) +
            g_term(t.c, t.c + t.d, t.a + t.c, total) + g_term(t.d, t.c + t.d, t.b + t.d, total));
}

/* The cut on G is Bonferroni's, by a bound that needs no chi-squared quantile. */
static double least_g(significance needed) {
    return 2 * log(needed.candidates / needed.alpha);
}

bool contingency_passes(contingency table, significance needed) {
    return table.both >= needed.least_count && contingency_phi(table) >= needed.least_phi &&
           contingency_g(table) >= least_g(needed);
}

bool count_exceeds(uint64_t count, double expected, significance needed) {
    double observed = (double)count;
    return observed > expected &&
           2 * (observed * log(observed / expected) - observed + expected) >= least_g(needed);
}
