/* Reads a file of RDF into a draft. Nothing that the file refers to is fetched or opened. */
#pragma once

#include "agents/knowledge/compiler/draft.h"
#include "agents/knowledge/compiler/recognise.h"

bool rdf_read(knowledge_draft *draft, source_file file, error *err);
