/* Who is present, and who subscribes to which topics. All zeroes is an empty directory. */
#pragma once

#include "common/base/names.h"
#include "common/base/roster.h"
#include "common/wire/wire.h"

typedef struct {
    bool present;
    id_list topics;
} listing;

typedef struct {
    roster agents;
    VEC(listing) listings;
    names topics;
    VEC(id_list) subscribers; /* By topic. */
} directory;

void directory_add_agent(directory *self, uint32_t agent, const char *name);
void directory_drop_topics_of(directory *self, uint32_t agent);
uint32_t directory_add_topic(directory *self, const char *topic);
void directory_subscribe(directory *self, uint32_t agent, const char *topic);
void directory_unsubscribe(directory *self, uint32_t agent, const char *topic);

void directory_drop_subscriptions(directory *self);

/* Whether the decision's subscriptions and look-ups stay within the limits. */
bool directory_allows(const directory *self, uint32_t agent, const Wits__Decision *decision,
                      error *err);

/* Present or not, in order of subscription. */
const id_list *directory_subscribers(const directory *self, const char *topic);

Wits__Directory *directory_to_wire(const directory *self, arena *memory);
/* Those of the services that someone offers. It sorts their names. */
Wits__Directory *directory_look_up(const directory *self, arena *memory, char **services,
                                   size_t count);
void directory_free(directory *self);
