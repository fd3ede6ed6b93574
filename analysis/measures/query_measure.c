#include "analysis/measures/query_measure.h"

#include <math.h>

#include "common/logic/print.h"

struct query_measure {
    verdict *judge;
    const measure_spec *spec;
    standing_query *watched;
    bool needs_state;
    bool is_current; /* Whether `value` is that of the present solutions. */
    double value;
    error fault;
};

static void outdate(void *context, const term *row, bool holds) {
    (void)row, (void)holds;
    ((query_measure *)context)->is_current = false;
}

query_measure *query_measure_new(verdict *judge, const measure_spec *spec) {
    query_measure *self = memory_new(1, sizeof *self);
    *self = (query_measure){judge, spec, .watched = verdict_watch(judge, &spec->query.query)};
    self->needs_state = fact_base_needs_state(judge->known, self->watched);
    self->watched->on_change = outdate;
    self->watched->context = self;
    return self;
}

void query_measure_destroy(query_measure *self) {
    if (self)
        self->watched->on_change = NULL;
    free(self);
}

static double refuse(query_measure *self, constant value) {
    buffer shown = {0};
    print_value(&shown, value);
    error_set(&self->fault, "one of its values is %s, which is no number; narrow the query",
              buffer_text(&shown));
    vec_free(&shown);
    return NAN;
}

static double summarise(query_measure *self) {
    size_t count = self->watched->solutions.count;
    measure_kind kind = self->spec->kind;
    if (kind == MEASURE_SOLUTIONS)
        return (double)count;
    double sum = 0, least = NAN, most = NAN;
    term any[MAX_ARITY];
    memset(any, UINT8_MAX, sizeof any);
    row_scan scan = row_scan_start(facts_relation(&self->watched->solutions, 0), any, 0);
    for (const term *row; (row = row_scan_next(&scan, &(uint64_t){0}));) {
        constant value =
            symbols_value(fact_base_words(self->judge->known), row[self->spec->column]);
        if (value.kind == CONSTANT_ATOM)
            return refuse(self, value);
        double number = value.kind == CONSTANT_INTEGER ? (double)value.integer : value.decimal;
        sum += number;
        least = fmin(least, number);
        most = fmax(most, number);
    }
    if (kind == MEASURE_MEAN)
        return count > 0 ? sum / (double)count : NAN;
    return kind == MEASURE_SUM ? sum : kind == MEASURE_MIN ? least : most;
}

double query_measure_read(query_measure *self) {
    if (self->needs_state && *self->judge->fault.message)
        self->fault = self->judge->fault;
    if (*self->fault.message || (self->needs_state && !self->judge->has_state) ||
        !fact_base_update(self->judge->known, self->watched, &self->fault))
        return NAN;
    if (!self->is_current)
        self->value = summarise(self);
    self->is_current = true;
    return self->value;
}

bool query_measure_is_sound(const query_measure *self, error *err) {
    return !*self->fault.message ||
           node_fail(self->spec->query.source, err, "cannot %s %s: %s",
                     self->spec->kind == MEASURE_SOLUTIONS ? "count" : "measure",
                     self->spec->query.text, self->fault.message);
}
