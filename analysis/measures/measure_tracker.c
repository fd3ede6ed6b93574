#include "analysis/measures/measure_tracker.h"

#include <math.h>

#include "common/base/text.h"
#include "common/space/geometry.h"
#include "common/wire/fields.h"

measure_tracker measure_tracker_make(verdict *judge, const measure_spec *spec) {
    measure_tracker self = {judge->scenario, spec, judge->common_sense,
                            .queried = spec->query.source ? query_measure_new(judge, spec) : NULL,
                            .has_value = spec->kind != MEASURE_FIRST && spec->kind != MEASURE_LAST};
    vec_each (agent, &self.scenario->agents) {
        vec_push(&self.is_picked,
                 measure_filter_picks(&spec->agents, self.scenario, agent->name, NULL));
        self.agent_count += *vec_last(&self.is_picked);
    }
    return self;
}

void measure_tracker_free(measure_tracker *self) {
    query_measure_destroy(self->queried);
    vec_free(&self->is_picked);
    vec_free(&self->by_agent);
    vec_free(&self->reports);
    arena_free(&self->scratch);
}

static uint64_t *kept_for(measure_tracker *self, uint32_t agent) {
    vec_extend(&self->by_agent, (size_t)agent + 1);
    return &self->by_agent.items[agent];
}

static bool is_in_time(const measure_tracker *self, uint64_t tick) {
    return tick >= self->spec->from && tick <= self->spec->until;
}

static bool is_of_its_kind(const measure_tracker *self, const story_entry *entry) {
    if (!entry->note || entry_is_notable(entry))
        return text_is_among(entry->kind, self->spec->entry_kinds);
    const ProtobufCFieldDescriptor *change =
        protobuf_c_message_descriptor_get_field(&wits__note__descriptor, entry->note->change_case);
    /* A scenario's action hides a kind of note that has its name. */
    return change && text_is_among(change->name, self->spec->entry_kinds) &&
           names_find(&self->scenario->verbs, change->name) == NONE;
}

static bool picks_text(measure_tracker *self, const measure_filter *filter, const char *text) {
    if (!text || filter->entities)
        return text && measure_filter_picks(filter, self->scenario, text, NULL);
    text = text_folded(&self->scratch, text);
    for (size_t i = 0; i < filter->count; i++)
        if (text_equal(text, filter->words[i]) ||
            (text_equal(filter->field, "type") &&
             self->common_sense.is_a(self->common_sense.context, text, filter->words[i])))
            return true;
    return false;
}

/* A text that the log shows just as the event or its cause has it. Otherwise NULL. */
static const char *plain_field(const Wits__Event *event, const char *name) {
    const ProtobufCMessage *parts[] = {&event->base, (const ProtobufCMessage *)event->cause};
    for (size_t i = 0; i < COUNT_OF(parts) && parts[i]; i++) {
        const ProtobufCFieldDescriptor *field =
            protobuf_c_message_descriptor_get_field_by_name(parts[i]->descriptor, name);
        if (field && field->type == PROTOBUF_C_TYPE_STRING &&
            field->label != PROTOBUF_C_LABEL_REPEATED && field_count(parts[i], field) > 0)
            return (const char *)field_get(parts[i], field, 0).bytes.bytes;
    }
    return NULL;
}

static const char *field_as_text(measure_tracker *self, const story_entry *entry,
                                 const char *name) {
    const char *text = entry->event ? plain_field(entry->event, name) : NULL;
    if (text)
        return text;
    json_t *fields = entry_outline_to_json(entry);
    const json_t *value = json_object_get(fields, name);
    if (json_is_integer(value))
        text = arena_format(&self->scratch, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_string(value))
        text = arena_text(&self->scratch, json_string_value(value));
    json_decref(fields);
    return text;
}

static bool passes_filters(measure_tracker *self, const story_entry *entry) {
    for (size_t i = 0; i < self->spec->filter_count; i++) {
        const measure_filter *filter = &self->spec->filters[i];
        if (!picks_text(self, filter, field_as_text(self, entry, filter->field)))
            return false;
    }
    return true;
}

static void add_match(measure_tracker *self, uint64_t tick, uint32_t agent) {
    if (self->spec->kind == MEASURE_COUNT) {
        self->value++;
    } else if (self->spec->kind != MEASURE_AGENTS) {
        self->value = self->spec->kind == MEASURE_FIRST && self->has_value ? self->value : tick;
        self->has_value = true;
    } else if (agent != NONE && !*kept_for(self, agent)) {
        *kept_for(self, agent) = 1;
        self->value++;
    }
}

static void add_walk(measure_tracker *self, const story_entry *entry, uint32_t agent) {
    uint64_t *so_far = kept_for(self, agent);
    if (entry->event->walked <= *so_far)
        return;
    if (is_in_time(self, entry->tick))
        self->value += entry->event->walked - *so_far;
    *so_far = entry->event->walked;
}

static uint64_t count_wanted(const measure_spec *spec, Wits__Sensation *const *felt, size_t count) {
    uint64_t wanted = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < spec->sensation_count; k++)
            wanted += text_equal(felt[i]->token, spec->sensations[k]->token) &&
                      text_equal(felt[i]->stream, spec->sensations[k]->stream);
    return wanted;
}

static void add_feelings(measure_tracker *self, const Wits__Sensing *sensing, uint32_t agent) {
    uint64_t *held = kept_for(self, agent);
    self->feeling_now -= *held >= self->spec->sensation_count;
    *held += count_wanted(self->spec, sensing->started, sensing->n_started);
    uint64_t stopped = count_wanted(self->spec, sensing->stopped, sensing->n_stopped);
    *held -= MIN(stopped, *held);
    self->feeling_now += *held >= self->spec->sensation_count;
}

static void add_report(measure_tracker *self, const story_entry *entry) {
    const Wits__Reading *told = entry->event ? entry->event->report
                                : entry->note->change_case == WITS__NOTE__CHANGE_REPORT
                                    ? entry->note->report
                                    : NULL;
    if (!told || !isfinite(told->value) || !is_in_time(self, entry->tick) ||
        !text_equal(text_folded(&self->scratch, told->name), self->spec->reported))
        return;
    size_t row = entry->number == NONE ? 0 : (size_t)entry->number + 1;
    while (self->reports.count <= row)
        vec_push(&self->reports, NAN);
    self->reports.items[row] = told->value;
}

static bool picks_its_agent(const measure_tracker *self, const story_entry *entry) {
    return entry->number < self->is_picked.count
               ? self->is_picked.items[entry->number]
               : measure_filter_picks(&self->spec->agents, self->scenario, entry->agent,
                                      entry->entry);
}

void measure_tracker_add_entry(measure_tracker *self, const story_entry *entry) {
    const measure_spec *spec = self->spec;
    /* An incident depends on timing, which must not reach a result. */
    if (entry->incident || self->queried ||
        (spec->entry_kinds ? !is_of_its_kind(self, entry) : !entry->event && !spec->reported) ||
        !picks_its_agent(self, entry))
        return;
    if (spec->reported) {
        add_report(self, entry);
    } else if (spec->entry_kinds) {
        if (is_in_time(self, entry->tick) && passes_filters(self, entry))
            add_match(self, entry->tick, entry->number);
    } else if (entry->number != NONE && spec->kind == MEASURE_WALKED) {
        add_walk(self, entry, entry->number);
    } else if (entry->number != NONE && entry->event->sensing) {
        add_feelings(self, entry->event->sensing, entry->number);
    }
    arena_reset(&self->scratch);
}

void measure_tracker_add_birth(measure_tracker *self, const Wits__Birth *birth) {
    self->agent_count +=
        measure_filter_picks(&self->spec->agents, self->scenario, birth->name, birth->entry);
}

void measure_tracker_remove(measure_tracker *self, uint32_t agent) {
    if (agent + 1 < self->reports.count)
        self->reports.items[agent + 1] = NAN;
    if (agent >= self->by_agent.count)
        return;
    if (self->spec->kind == MEASURE_FEELING)
        self->feeling_now -= self->by_agent.items[agent] >= self->spec->sensation_count;
    self->by_agent.items[agent] = 0;
}

void measure_tracker_pass_tick(measure_tracker *self, uint64_t tick) {
    if (is_in_time(self, tick))
        self->value += self->feeling_now;
}

static double combine_reports(const measure_tracker *self) {
    double sum = 0;
    size_t count = 0;
    vec_each (value, &self->reports) {
        if (isnan(*value))
            continue;
        sum += *value;
        count++;
    }
    return self->spec->adds_reports ? sum : count > 0 ? sum / (double)count : NAN;
}

double measure_tracker_read(const measure_tracker *self) {
    const double millionths = 1e6;
    double value = self->queried          ? query_measure_read(self->queried)
                   : self->spec->reported ? combine_reports(self)
                                          : (double)self->value;
    if (self->spec->kind == MEASURE_WALKED)
        value /= METRE;
    if (!self->has_value || (self->spec->per_agent && self->agent_count == 0))
        return NAN;
    return self->spec->per_agent
               ? round(value / (double)self->agent_count * millionths) / millionths
               : value;
}
