#include "analysis/story/sense_words.h"

#include "common/base/output.h"
#include "common/base/text.h"
#include "common/wire/sensations.h"
#include "common/wire/wire.h"

json_t *sensation_to_json(const ProtobufCMessage *message) {
    if (message->descriptor != &wits__sensation__descriptor)
        return NULL;
    const Wits__Sensation *named = (const Wits__Sensation *)message;
    return json_pack("[ss]", named->stream, named->token);
}

static const char *part_of(const json_t *sensation, size_t part) {
    return json_string_value(json_array_get(sensation, part));
}

void add_sensations_json(buffer *out, const json_t *list) {
    arena memory = {0};
    Wits__Sensation **sensations = arena_new(&memory, json_array_size(list), sizeof *sensations);
    for (size_t i = 0; i < json_array_size(list); i++) {
        sensations[i] = wire_new(&memory, sensation);
        sensations[i]->stream = wire_text(part_of(json_array_get(list, i), 0));
        sensations[i]->token = wire_text(part_of(json_array_get(list, i), 1));
    }
    sensations_add_words(out, sensations, json_array_size(list));
    arena_free(&memory);
}

static bool is_from_a_thing(const Wits__Sensing *sensing, Wits__Sensation *const *started) {
    for (size_t i = 0; i < sensing->n_stimuli; i++)
        for (size_t k = 0; k < sensing->stimuli[i]->n_sensations; k++)
            if (compare_wire_sensations((const void *)started,
                                        (const void *)&sensing->stimuli[i]->sensations[k]) == 0)
                return true;
    return false;
}

void add_sensing(buffer *out, const Wits__Sensing *sensing) {
    const char *joint = "is sent by the world: ";
    for (size_t i = 0; i < sensing->n_stimuli; i++) {
        const Wits__Stimulus *each = sensing->stimuli[i];
        if (each->n_sensations == 0)
            continue;
        buffer_add_text(out, joint);
        sensations_add_words(out, each->sensations, each->n_sensations);
        buffer_format(out, " (%s %s)", each->action,
                      *each->thing ? each->thing : "something hidden");
        joint = "; ";
    }
    VEC(Wits__Sensation *) feelings = {0};
    for (size_t i = 0; i < sensing->n_started; i++)
        if (!is_from_a_thing(sensing, &sensing->started[i]))
            vec_push(&feelings, sensing->started[i]);
    if (feelings.count > 0) {
        buffer_add_text(out, joint);
        sensations_add_words(out, feelings.items, feelings.count);
        buffer_add_text(out, " (its body)");
        joint = "; ";
    }
    if (sensing->n_stopped > 0) {
        buffer_format(out, "%sthe end of ", joint);
        sensations_add_words(out, sensing->stopped, sensing->n_stopped);
    }
    vec_free(&feelings);
}

void add_affordance(buffer *out, const Wits__Affordance *affordance) {
    buffer_format(out, "to %s %s brings ", affordance->verb, affordance->thing);
    sensations_add_words(out, affordance->outcome, affordance->n_outcome);
    buffer_format(out, " (%s%s%sconfidence %.2f)", *affordance->like ? "like " : "",
                  affordance->like, *affordance->like ? "; " : "", affordance->confidence);
}

void concepts_print(const json_t *concepts) {
    const json_t *fluents = json_object_get(concepts, "fluents");
    if (json_array_size(fluents) == 0)
        return;
    print_line(stdout, "%s", "");
    print_line(stdout, "Concepts, by the method \"%s\" after %lld steps",
               json_text(concepts, "method"),
               json_integer_value(json_object_get(concepts, "steps")));
    buffer line = {0};
    size_t index;
    json_t *fluent;
    json_array_foreach (fluents, index, fluent) {
        line.count = 0;
        add_sensations_json(&line, json_object_get(fluent, "sensations"));
        buffer_add_text(&line, " go together");
        const json_t *next = json_object_get(fluent, "leads_to");
        for (size_t i = 0; i < json_array_size(next); i++)
            buffer_format(&line, "%s%lld", i ? ", " : "; often followed by ",
                          json_integer_value(json_array_get(next, i)));
        print_line(stdout, "  %zu: %s", index, buffer_text(&line));
    }
    vec_free(&line);
}

/* Graphviz gives a meaning to quotes, backslashes and HTML's entities. */
static void add_dot_text(buffer *out, const char *text) {
    buffer printable = {0};
    text_add_printable(&printable, text);
    for (const char *letter = buffer_text(&printable); *letter; letter++) {
        if (*letter == '"' || *letter == '\\')
            buffer_add_text(out, "\\");
        buffer_add(out, letter, 1);
        if (*letter == '&')
            buffer_add_text(out, "amp;");
    }
    vec_free(&printable);
}

void concepts_print_dot(const json_t *concepts) {
    puts("digraph concepts {\n  rankdir=LR;\n  node [shape=box, style=rounded];");
    buffer label = {0};
    size_t index;
    size_t i;
    json_t *fluent;
    json_t *item;
    json_array_foreach (json_object_get(concepts, "fluents"), index, fluent) {
        label.count = 0;
        json_array_foreach (json_object_get(fluent, "sensations"), i, item) {
            add_dot_text(&label, part_of(item, 0));
            buffer_add_text(&label, ": ");
            add_dot_text(&label, part_of(item, 1));
            buffer_add_text(&label, "\\l");
        }
        printf("  %zu [label=\"%s\"];\n", index, buffer_text(&label));
        json_array_foreach (json_object_get(fluent, "leads_to"), i, item)
            printf("  %zu -> %lld;\n", index, json_integer_value(item));
    }
    puts("}");
    vec_free(&label);
}
