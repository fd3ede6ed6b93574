/* The rows of sums that a spreadsheet adds, which are no part of a table's data. */
#pragma once

#include "cli/tables/table.h"

/* Drops each row that is a label such as "Total" and then only figures. Fails at a row that starts
 * with such a label and has words too, since it could be either. */
bool table_drop_totals(table *self, error *err);
