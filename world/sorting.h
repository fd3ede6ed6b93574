/* Sorts ids in linear time. Each tick sorts all who are awake, and qsort is slow at that. */
#pragma once

#include "common/base/memory.h"

/* `spare` is working memory, which the two lists may exchange. */
void sort_ids(id_list *ids, id_list *spare);
