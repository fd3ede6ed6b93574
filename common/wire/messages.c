#include "common/wire/messages.h"

#include <assert.h>

#include "common/base/memory.h"

#define DESCRIPTOR(Name, descriptor, ...) &descriptor,
static const ProtobufCMessageDescriptor *const descriptors[] = {EACH_MESSAGE(DESCRIPTOR)};

/* A hash table, by the descriptor's address. Each slot has a type plus one, or 0. */
static uint16_t slots[1024];

static uint16_t *slot_for(const ProtobufCMessageDescriptor *descriptor) {
    for (size_t at = (uintptr_t)descriptor / sizeof *descriptor;; at++) {
        uint16_t *slot = &slots[at % COUNT_OF(slots)];
        if (!*slot || descriptors[*slot - 1] == descriptor)
            return slot;
    }
}

__attribute__((constructor)) static void fill_slots(void) {
    for (size_t type = 0; type < COUNT_OF(descriptors); type++)
        *slot_for(descriptors[type]) = (uint16_t)(type + 1);
}

message_type message_type_of(const ProtobufCMessageDescriptor *descriptor) {
    uint16_t slot = *slot_for(descriptor);
    assert(slot > 0);
    return (message_type)(slot - 1);
}
