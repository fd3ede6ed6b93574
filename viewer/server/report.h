/* The data that a report's page has in place of a server. docs/viewer-routes.md describes it. */
#pragma once

#include "viewer/model/recording.h"

/* For a recording that is whole. The caller owns the result. */
json_t *report_data(recording *run);
