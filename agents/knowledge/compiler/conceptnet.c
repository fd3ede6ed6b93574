/* The official dump has five columns: edge, relation, start, end, and JSON with the weight. An
 * extract has relation, start, end and perhaps the weight, and may have been through a
 * spreadsheet. */
#include "agents/knowledge/compiler/conceptnet.h"

#include <math.h>

#include "agents/knowledge/compiler/wordnet.h"
#include "common/base/limits.h"
#include "common/base/text.h"

enum { OFFICIAL_COLUMNS = 5, FEWEST_COLUMNS = 3 };

/* Stands among the relations for the one that gives plurals. */
#define FORM_OF RELATIONS

typedef struct {
    const char *name;
    fact_relation how;
    bool reversed;
} known_relation;

static const known_relation relations[] = {
    {"AtLocation", RELATION_FOUND_IN, false}, {"IsA", RELATION_IS_A, false},
    {"Synonym", RELATION_SAME_AS, false},     {"FormOf", FORM_OF, false},
    {"LocatedNear", RELATION_NEAR, false},    {"PartOf", RELATION_PART_OF, false},
    {"HasA", RELATION_PART_OF, true},         {"HasProperty", RELATION_COLOR, false},
    {"UsedFor", RELATION_USED_FOR, false},
};

/* /c/en/NAME/PART OF SPEECH/RESOURCE/SENSE, of which the last three may be missing. */
typedef struct {
    const char *name, *part_of_speech, *resource, *sense;
} edge_end;

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool conceptnet_is_edge(const char *line) {
    line += strspn(line, "\" ");
    return starts_with(line, "/a/[") || (starts_with(line, "/r/") && strstr(line, "/c/"));
}

/* Returns what follows the closing quote, or NULL if there is none. */
static char *unquote(char *field) {
    char *to = field;
    for (char *from = field + 1; *from; from++) {
        if (*from == '"' && *++from != '"') {
            *to = '\0';
            return from;
        }
        *to++ = *from;
    }
    return NULL;
}

/* Counts all fields up to the last that is not empty, and keeps the first OFFICIAL_COLUMNS. */
static size_t split(char *line, char separator, char **fields) {
    size_t count = 0;
    for (size_t column = 0; line; column++) {
        char *field = line + strspn(line, " ");
        char *rest = *field == '"' ? unquote(field) : field;
        line = rest ? strchr(rest, separator) : NULL;
        char *end = line ? line++ : field + strlen(field);
        while (end > field && end[-1] == ' ')
            end--;
        *end = '\0';
        if (column < OFFICIAL_COLUMNS)
            fields[column] = field;
        count = *field ? column + 1 : count;
    }
    return count;
}

static char find_separator(const char *line) {
    /* An official edge's first column has commas of its own. */
    const char *bracket = strstr(line, "/a/[") ? strchr(line, ']') : NULL;
    const char *found = strchr(line, '\t') ? "\t" : strpbrk(bracket ? bracket : line, ",;|");
    return *(found ? found : "\t");
}

static bool read_weight(char *text, double *weight) {
    if (strchr(text, ','))
        *strchr(text, ',') = '.';
    char *end;
    *weight = strtod(text, &end);
    return end > text && !*end && isfinite(*weight);
}

/* A JSON parser would spend most of the import on lists of contributors. Inside a JSON string the
 * closing quote would be escaped, so only a key can match. */
static bool read_json_weight(const char *json, double *weight) {
    static const char key[] = "\"weight\"";
    if (*json != '{' || json[strlen(json) - 1] != '}')
        return false;
    for (const char *found = strstr(json, key); found; found = strstr(found + 1, key)) {
        const char *colon = found + strlen(key) + strspn(found + strlen(key), " ");
        char *end;
        if (*colon != ':')
            continue;
        *weight = strtod(colon + 1, &end);
        return end > colon + 1 && isfinite(*weight);
    }
    return false;
}

static const char *next_part(char **rest) {
    return *rest ? strsep(rest, "/") : "";
}

static bool read_end(knowledge_draft *draft, char *uri, edge_end *out) {
    if (!starts_with(uri, "/c/en/"))
        return false;
    uri += strlen("/c/en/");
    out->name = text_folded(&draft->scratch, next_part(&uri));
    out->part_of_speech = next_part(&uri);
    out->resource = next_part(&uri);
    out->sense = next_part(&uri);
    return *out->name && strlen(out->name) <= MAX_NAME_BYTES;
}

static bool may_be_noun(const edge_end *end) {
    return !*end->part_of_speech || text_equal(end->part_of_speech, "n");
}

static uint32_t sense_in_domain(const knowledge_draft *draft, uint32_t word, uint32_t domain,
                                word_role as) {
    uint32_t usual = draft->words.items[word].as[as];
    if (draft_is_synset(draft, usual) && draft->synsets.items[usual].domain == domain)
        return usual;
    concept_ids senses = draft_senses(draft, word);
    vec_each (sense, &senses)
        if (draft_is_synset(draft, *sense) && draft->synsets.items[*sense].domain == domain)
            return *sense;
    return NONE;
}

/* OpenCyc and Wikipedia tell senses apart by a class, as in table_piece_of_furniture. The longest
 * ending of the tag that some sense is a kind of decides. */
static uint32_t sense_by_class(knowledge_draft *draft, uint32_t word, const char *tag) {
    for (const char *rest = text_folded(&draft->scratch, tag); rest;
         rest = strchr(rest, ' ') ? strchr(rest, ' ') + 1 : NULL) {
        uint32_t class_word = draft_find_word(draft, rest);
        uint32_t sense = class_word == word ? NONE : draft_sense_below(draft, word, class_word);
        if (sense != NONE)
            return sense;
    }
    return NONE;
}

/* Wiktionary's tag numbers a word's origins, of which the first is the common one. */
static bool is_plain_sense(knowledge_draft *draft, const edge_end *end) {
    return !*end->sense || text_equal(end->sense, "en_1") ||
           words_compare_without_gaps(text_folded(&draft->scratch, end->sense), end->name) == 0;
}

/* NONE if it is a sense of one of WordNet's words that cannot be told, such as a title. */
static uint32_t concept_at(knowledge_draft *draft, const edge_end *end, word_role as) {
    uint32_t word = is_plain_sense(draft, end) ? NONE : draft_find_word(draft, end->name);
    if (draft_senses(draft, word).count == 0)
        return as == AS_PLACE ? draft_location_named(draft, end->name)
                              : draft_concept_named(draft, end->name, as);
    uint32_t sense = sense_in_domain(draft, word, wordnet_domain_named(end->sense), as);
    return sense != NONE || text_equal(end->resource, "wn")
               ? sense
               : sense_by_class(draft, word, end->sense);
}

static bool is_color(const char *phrase) {
    static const char *const colors[] = {"black", "blue",   "brown",  "golden", "gray",
                                         "green", "grey",   "orange", "pink",   "purple",
                                         "red",   "silver", "white",  "yellow"};
    const char *last_word = strrchr(phrase, ' ') ? strrchr(phrase, ' ') + 1 : phrase;
    return bsearch(&last_word, colors, COUNT_OF(colors), sizeof *colors, compare_texts) != NULL;
}

/* A weight is 1 for one contributor's word, and grows with the root of those who agree. */
static unsigned strength_of(double weight) {
    enum { STRONGEST = 80, WEIGHT_OF_HALF_THAT = 2 };
    return (unsigned)MAX(1, STRONGEST * (weight / (weight + WEIGHT_OF_HALF_THAT)));
}

static void add_edge(knowledge_draft *draft, fact_relation how, edge_end start, edge_end end,
                     double weight) {
    bool takes_phrase = relation_takes_phrase(how);
    if (!may_be_noun(&start) || (!takes_phrase && !may_be_noun(&end)) ||
        (how == RELATION_COLOR && !is_color(end.name)))
        return;
    if (how == FORM_OF) {
        if (*start.part_of_speech)
            draft_add_plural(draft, start.name, end.name);
        return;
    }
    /* These are WordNet's own, with senses that are coarser than it has them. */
    if (!takes_phrase && text_equal(start.resource, "wn") && text_equal(end.resource, "wn") &&
        draft_senses(draft, draft_find_word(draft, start.name)).count > 0 &&
        draft_senses(draft, draft_find_word(draft, end.name)).count > 0)
        return;
    uint32_t subject = concept_at(draft, &start, AS_THING);
    if (subject == NONE)
        return;
    uint32_t object = takes_phrase
                          ? names_add(&draft->phrases, end.name)
                          : concept_at(draft, &end, how == RELATION_FOUND_IN ? AS_PLACE : AS_THING);
    if (object != NONE)
        draft_add_fact(draft, subject, how, object, strength_of(weight));
}

/* `edge` is the relation, the start and the end. */
static void consider_edge(knowledge_draft *draft, char **edge, double weight) {
    for (const known_relation *each = relations; each < relations + COUNT_OF(relations); each++) {
        edge_end ends[2];
        if (text_equal(edge[0] + strlen("/r/"), each->name) && read_end(draft, edge[1], &ends[0]) &&
            read_end(draft, edge[2], &ends[1]))
            add_edge(draft, each->how, ends[each->reversed], ends[!each->reversed], weight);
    }
    arena_reset(&draft->scratch);
}

static bool read_edge(conceptnet_reader *self, char **fields, error *err) {
    bool is_official = self->columns == OFFICIAL_COLUMNS;
    char **edge = fields + is_official;
    if (!starts_with(edge[0], "/r/") || !strchr(edge[1], '/') || !strchr(edge[2], '/'))
        return fail(err, "expected a relation, a start and an end, as in /r/IsA, /c/en/oak and "
                         "/c/en/tree; mend this line or remove it");
    double weight = 1;
    if (is_official && !read_json_weight(edge[3], &weight))
        return fail(err, "the last column should be JSON with a weight; if the file is cut off, "
                         "get it again");
    if (!is_official && self->columns > FEWEST_COLUMNS && !read_weight(edge[3], &weight))
        return fail(err, "the weight \"%.40s\" is not a number; mend this line or remove it",
                    edge[3]);
    if (weight > 0)
        consider_edge(self->draft, edge, weight);
    return draft_check_size(self->draft, err);
}

bool conceptnet_read_line(conceptnet_reader *self, char *line, error *err) {
    if (line[strspn(line, " \t,;|\"")] == '\0' || *line == '#')
        return true;
    if (!self->separator && !conceptnet_is_edge(line)) {
        /* A title or a header is let by, but not a damaged edge. */
        return (++self->headings <= CONCEPTNET_MOST_HEADINGS && !strstr(line, "/c/")) ||
               fail(err, "expected an edge of ConceptNet, which starts with /a/ or /r/");
    }
    char nothing[] = "";
    char *fields[OFFICIAL_COLUMNS] = {nothing, nothing, nothing, nothing, nothing};
    bool is_first = !self->separator;
    if (is_first)
        self->separator = find_separator(line);
    size_t count = split(line, self->separator, fields);
    if (is_first)
        self->columns = starts_with(fields[0], "/a/")
                            ? OFFICIAL_COLUMNS
                            : MIN(MAX(count, FEWEST_COLUMNS), OFFICIAL_COLUMNS - 1);
    if (count != self->columns)
        return fail(err,
                    "this line has %zu column%s, not %zu; mend it, or get the file again if it "
                    "is cut off",
                    count, text_plural(count), self->columns);
    return read_edge(self, fields, err);
}
