/* The mean of a quantity over a combination's seeds, and how sure it is. */
#pragma once

#include "runner/sweep/sweep.h"

/* What cannot be told from so few values is NAN. */
typedef struct {
    size_t count; /* Of the runs that have a value. */
    double mean, deviation;
    double margin; /* Half the 95% confidence interval of the mean. */
} estimate;

/* All zeroes is an empty one. */
typedef struct {
    size_t count;
    double mean, squares;
} sample;

/* Ignores NAN. */
void sample_add(sample *self, double value);
estimate sample_estimate(sample self);

estimate estimate_of(const sweep *work, uint32_t combination, uint32_t quantity);

/* NAN if the run has none, or is not whole. */
double value_of(const sweep *work, uint32_t combination, size_t replicate, uint32_t quantity);

/* How many of the sweep's quantities are worth a mean. */
uint32_t summarised_count(const sweep *work);
