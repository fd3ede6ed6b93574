/* `wits kb classify`: an agent's classifier, on tables. */
#include "agents/minds/places/classify.h"

#include "analysis/samples/rooms.h"
#include "cli/kb/actions.h"
#include "common/base/output.h"
#include "common/base/text.h"
#include "common/yaml/read.h"

typedef struct {
    rate_table rates;
    room_list asked;
    id_list among;
    names labelled;   /* The meanings of the types that the user wrote. */
    text_list labels; /* Numbered like those: each as it was first written. */
    arena memory;
} sorter;

static kind label_type(sorter *self, const char *written) {
    kind type = commonsense_place(self->rates.sense, written);
    if (names_add_pair(&self->labelled, commonsense_kind(self->rates.sense, type).means, 0) ==
        self->labels.count)
        vec_push(&self->labels, written);
    return type;
}

static const char *label_of(const sorter *self, kind type) {
    if (type == NONE)
        return "unknown";
    kind_entry known = commonsense_kind(self->rates.sense, type);
    uint32_t index = names_find_pair(&self->labelled, known.means, 0);
    return index < self->labels.count ? self->labels.items[index] : known.name;
}

static bool read_among(sorter *self, const char *list, error *err) {
    for (char *rest = list ? arena_text(&self->memory, list) : NULL; rest;) {
        char *type = strsep(&rest, ",");
        type += strspn(type, " ");
        for (char *end = type + strlen(type); end > type && end[-1] == ' ';)
            *--end = '\0';
        if (*type)
            vec_push(&self->among, label_type(self, type));
    }
    return !list || self->among.count > 0 ||
           fail(err, "--among needs types of place, with commas between them");
}

static bool read_rule(sorter *self, const char *name, error *err) {
    unsigned rule = RULE_BALANCED;
    bool read = !name || node_choice(&(node){.text = name, .file = "--rule"}, classifier_rule_names,
                                     &rule, err);
    self->rates.rule = rule;
    return read;
}

static bool read_experience(sorter *self, const arguments *given, error *err) {
    text_list paths = arguments_list(given, "seen");
    uint32_t visits = 0;
    bool read = true;
    for (size_t i = 0; read && i < paths.count; i++) {
        room_list seen = {0};
        read = room_list_read(&seen, paths.items[i], true, self->rates.sense, err);
        for (size_t k = 0; read && k < seen.rooms.count; k++) {
            label_type(self, arena_text(&self->memory, seen.rooms.items[k].type));
            room_visit(&self->rates, visits++, &seen.rooms.items[k]);
        }
        room_list_free(&seen);
    }
    return read;
}

static void print_types(sorter *self, bool with_confidence) {
    vec_each (type, &self->among)
        if (rates_visits(&self->rates, *type, false) == 0)
            kb_warn_if_unknown(self->rates.sense, *type);
    for (uint32_t i = 0; i < self->asked.rooms.count; i++) {
        classification verdict =
            classify(&self->rates, (room_view){&self->asked.rooms.items[i].things, true},
                     self->among.count ? &self->among : NULL);
        buffer line = {0};
        text_add_printable(&line, names_text(&self->asked.ids, i));
        buffer_add_text(&line, "\t");
        text_add_printable(&line, label_of(self, verdict.place));
        if (with_confidence)
            buffer_format(&line, "\t%.2f", verdict.confidence);
        puts(buffer_text(&line));
        vec_free(&line);
        vec_free(&verdict.scores);
    }
}

exit_status kb_classify(const open_knowledge *knowledge, const arguments *given, error *err) {
    sorter self = {.rates.sense = knowledge->sense};
    bool read = read_rule(&self, argument(given, "rule"), err) &&
                read_among(&self, argument(given, "among"), err) &&
                read_experience(&self, given, err) &&
                room_list_read(&self.asked, given->operands.items[1], false, knowledge->sense, err);
    if (read)
        print_types(&self, argument(given, "confidence") != NULL);
    rates_free(&self.rates);
    room_list_free(&self.asked);
    vec_free(&self.among);
    vec_free(&self.labels);
    names_free(&self.labelled);
    arena_free(&self.memory);
    return read ? STATUS_DONE : STATUS_BAD_INPUT;
}
