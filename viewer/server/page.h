/* The page: its files as they are served, and all of them as one file. */
#pragma once

#include <jansson.h>

#include "common/base/buffer.h"
#include "common/base/shipped_file.h"

extern const shipped_file shipped_page[];
extern const size_t shipped_page_count;

#define PAGE_START "index.html"
#define PAGE_REFUSAL "expired.html"

/* NULL if the page has no such file. */
const char *page_text(const char *name);
const char *page_media_type(const char *name);

/* Appends the page with all that it needs inside it, and with this data in place of a server. */
void page_add_whole(buffer *out, const json_t *data);

/* As the page is sent it. The caller frees the result. */
char *page_json_text(const json_t *value);
