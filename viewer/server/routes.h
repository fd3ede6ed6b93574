/* The viewer's routes: from a query to an answer. docs/viewer-routes.md describes them. */
#pragma once

#include "viewer/model/recording.h"
#include "viewer/server/http.h"
#include "viewer/server/remote.h"

/* The routes' context. */
typedef struct {
    recording *run;
    remote live;
} viewing;

extern const http_route view_routes[];
