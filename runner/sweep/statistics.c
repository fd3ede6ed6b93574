#include "runner/sweep/statistics.h"

#include <math.h>

/* The chance that Student's t lies within tan(angle) * sqrt(freedom) of 0. For whole degrees of
 * freedom it is a finite sum. */
static double central_chance(double angle, size_t freedom) {
    double cosine = cos(angle);
    double summand = freedom % 2 ? cosine : 1;
    double sum = 0;
    for (size_t power = freedom % 2; power + 2 <= freedom; power += 2) {
        sum += summand;
        summand *= cosine * cosine * (double)(power + 1) / (double)(power + 2);
    }
    return freedom % 2 ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum;
}

static double critical_t(size_t freedom) {
    enum { HALVINGS = 52 };
    const double confidence = 0.95;
    double low = 0;
    double high = M_PI_2;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;
        *(central_chance(middle, freedom) < confidence ? &low : &high) = middle;
    }
    return sqrt((double)freedom) * tan(low);
}

double value_of(const sweep *work, uint32_t combination, size_t replicate, uint32_t quantity) {
    const sweep_row *row = &work->rows.items[(size_t)combination * work->seeds.count + replicate];
    return row->state == ROW_DONE && row->is_whole ? row->values[quantity] : (double)NAN;
}

/* Welford's way, in which equal values give a deviation of exactly 0. */
void sample_add(sample *self, double value) {
    if (isnan(value))
        return;
    double step = value - self->mean;
    self->mean += step / (double)++self->count;
    self->squares += step * (value - self->mean);
}

estimate sample_estimate(sample self) {
    estimate found = {self.count, self.count > 0 ? self.mean : NAN, NAN, NAN};
    if (self.count > 1) {
        found.deviation = sqrt(self.squares / (double)(self.count - 1));
        found.margin = critical_t(self.count - 1) * found.deviation / sqrt((double)self.count);
    }
    return found;
}

estimate estimate_of(const sweep *work, uint32_t combination, uint32_t quantity) {
    sample values = {0};
    for (size_t replicate = 0; replicate < work->seeds.count; replicate++)
        sample_add(&values, value_of(work, combination, replicate, quantity));
    return sample_estimate(values);
}

uint32_t summarised_count(const sweep *work) {
    return names_count(&work->quantities) - !work->has_expectations;
}
