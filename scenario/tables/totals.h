/* The rows of sums that a spreadsheet adds, which are no part of a table's data. */
#pragma once

#include "scenario/tables/table.h"

/* Drops each row that has a label such as "Total" or "kitchen Total", and whose figures add up the
 * rows above or below it. Fails at a bare "Total" that has words and no figures. */
bool table_drop_totals(table *self, error *err);
