/* Links that no note's `causes` can hold: from a message, an action, or the end of a task. */
#pragma once

#include "analysis/why/decision_log.h"

typedef VEC(const decision_log_line *) line_list;

/* Takes out of a message the places and sightings that the hearer's note is not about. Returns
 * whether it took any. */
bool links_narrow(Wits__Message *message, const Wits__Note *heard);

/* Whether a cause of such a message bears on what the hearer's note is about. */
bool links_bear_on(const Wits__Note *cause, const Wits__Note *heard);

/* The notes that name the message as what they give the reason for. */
void links_stated(witness teller, const decision_log_line *sent, line_list *out);

/* The teller's latest notes, by then, on what the message is about. `heard` may be NULL. */
void links_to_beliefs(witness teller, const decision_log_line *sent, const Wits__Message *message,
                      const Wits__Note *heard, line_list *out);

/* The last few acts towards a task that has ended, unless its report names one. */
void links_to_attempts(witness who, const decision_log_line *ended, const Wits__Note *report,
                       line_list *out);

/* The intents to say something, on the tick of a spoken message. */
void links_to_wish_to_speak(witness teller, const decision_log_line *sent, line_list *out);
