/* Reads a protobuf message from YAML through its descriptor, so that a new field needs no code. */
#pragma once

#include "common/wire/wire.h"
#include "common/yaml/tree.h"

/* Keys are the fields' names, and a Theory or a Literal may be text in the rule language. NULL
 * after an error. The message borrows from the tree. */
void *message_from_tree(arena *memory, const ProtobufCMessageDescriptor *type, const node *map,
                        error *err);
