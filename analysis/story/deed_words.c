#include "analysis/story/deed_words.h"

#include "common/base/text.h"

void add_deed(buffer *out, const char *verb, const char *target) {
    const char *joint = text_is_among(verb, WORDS("go", "say")) ? " to "
                        : text_equal(verb, "point")             ? " at "
                                                                : " ";
    buffer_format(out, "%s%s%s%s", verb, text_equal(verb, "say") ? " something" : "",
                  *target ? joint : "", target);
}

void add_whole_deed(buffer *out, const Wits__Action *action) {
    add_deed(out, action->verb, action->target);
    const char *joint = text_equal(action->verb, "give")   ? "to"
                        : !text_equal(action->verb, "put") ? "with"
                        : action->on_top                   ? "on"
                                                           : "in";
    if (*action->other)
        buffer_format(out, " %s %s", joint, action->other);
    else if (text_equal(action->verb, "put"))
        buffer_add_text(out, " down");
}

void add_intent(buffer *out, const Wits__Intent *intent, const Wits__Action *taken) {
    buffer_add_text(out, "decides to ");
    if (taken)
        add_whole_deed(out, taken);
    else
        add_deed(out, intent->verb, intent->target);
    if (*intent->reason)
        buffer_format(out, ", %s", intent->reason);
}
