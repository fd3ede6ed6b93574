/* The viewer's routes: from a query to an answer. docs/viewer-routes.md describes them. */
#pragma once

#include "cli/view/recording.h"
#include "cli/view/remote.h"
#include "viewer/http.h"

/* The routes' context. */
typedef struct {
    recording *run;
    remote live;
} viewing;

extern const http_route view_routes[];
