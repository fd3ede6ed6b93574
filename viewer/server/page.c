#include "viewer/server/page.h"

#include <ctype.h>
#include <stdio.h>

#include "common/base/text.h"

/* A module in a data: URL has no folder to import from, so each gets a name in the import map. */
#define MODULE_PREFIX "wits/"
#define NO_NETWORK \
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; script-src " \
    "'unsafe-inline' data:; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; " \
    "form-action 'none'\">\n"

static const char *name_of(const shipped_file *file) {
    return strrchr(file->path, '/') + 1;
}

static bool has_ending(const char *name, const char *ending) {
    const char *dot = strrchr(name, '.');
    return dot && text_equal(dot, ending);
}

const char *page_text(const char *name) {
    for (size_t i = 0; i < shipped_page_count; i++)
        if (text_equal(name_of(&shipped_page[i]), name))
            return shipped_page[i].text;
    return NULL;
}

const char *page_media_type(const char *name) {
    return has_ending(name, ".js")    ? "text/javascript; charset=utf-8"
           : has_ending(name, ".css") ? "text/css; charset=utf-8"
                                      : "text/html; charset=utf-8";
}

char *page_json_text(const json_t *value) {
    return json_dumps(value,
                      JSON_COMPACT | JSON_ENSURE_ASCII | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
}

static void add_replacing(buffer *out, const char *text, const char *old, const char *new) {
    for (const char *found; (found = strstr(text, old)); text = found + strlen(old)) {
        buffer_add(out, text, (size_t)(found - text));
        buffer_add_text(out, new);
    }
    buffer_add_text(out, text);
}

/* Only a `<` could end the element, and JSON has one only within a string. */
static void add_json_element(buffer *out, const char *attributes, const json_t *value) {
    char *text = page_json_text(value);
    buffer_format(out, "<script %s>", attributes);
    add_replacing(out, text, "<", "\\u003c");
    buffer_add_text(out, "</script>\n");
    free(text);
}

static json_t *module_address(const char *text) {
    buffer source = {0};
    buffer address = {0};
    add_replacing(&source, text, "from \"./", "from \"" MODULE_PREFIX);
    buffer_add_text(&address, "data:text/javascript;charset=utf-8,");
    vec_each (byte, &source) {
        if (isprint(*byte) && !strchr("%#?", *byte))
            vec_push(&address, *byte);
        else
            buffer_format(&address, "%%%02X", *byte);
    }
    json_t *json = json_string(buffer_text(&address));
    vec_free(&source);
    vec_free(&address);
    return json;
}

static void add_modules(buffer *out, const char *first) {
    arena memory = {0};
    json_t *imports = json_object();
    for (const shipped_file *file = shipped_page; file < shipped_page + shipped_page_count; file++)
        if (has_ending(file->path, ".js"))
            json_object_set_new(imports, arena_format(&memory, MODULE_PREFIX "%s", name_of(file)),
                                module_address(file->text));
    json_t *map = json_pack("{so}", "imports", imports);
    add_json_element(out, "type=\"importmap\"", map);
    buffer_format(out, "<script type=\"module\">import \"" MODULE_PREFIX "%s\";</script>\n", first);
    json_decref(map);
    arena_free(&memory);
}

static void add_line(buffer *out, const char *line, const json_t *data) {
    char name[64];
    if (sscanf(line, " <link rel=\"stylesheet\" href=\"%63[^\"]", name) == 1 && page_text(name)) {
        buffer_format(out, "<style>\n%s</style>\n", page_text(name));
    } else if (sscanf(line, " <script type=\"module\" src=\"%63[^\"]", name) == 1) {
        add_json_element(out, "type=\"application/json\" id=\"report\"", data);
        add_modules(out, name);
    } else {
        buffer_format(out, "%s\n%s", line, strstr(line, "<meta charset") ? NO_NETWORK : "");
    }
}

void page_add_whole(buffer *out, const json_t *data) {
    char *lines = memory_copy_text(page_text(PAGE_START));
    for (char *rest = lines, *line; (line = strsep(&rest, "\n"));)
        add_line(out, line, data);
    free(lines);
}
