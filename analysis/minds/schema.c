#include "analysis/minds/schema.h"

#define AGENT "agent TEXT, "
#define STAMP ", tick INTEGER, source TEXT, origin TEXT, note INTEGER"
#define SENSATION "stream TEXT, token TEXT"

const table_shape minds_tables[MINDS_TABLES] = {
    [TABLE_RUN] = {"run", "name TEXT, seed INTEGER, last_tick INTEGER", "name"},
    [TABLE_AGENTS] = {"agents", AGENT "number INTEGER, inherited_from TEXT", "agent"},
    [TABLE_PLACES] = {"places", AGENT "place TEXT, type TEXT, guessed INTEGER" STAMP,
                      "agent, place"},
    [TABLE_DOORS] = {"doors", AGENT "place TEXT, leads_to TEXT", "agent, place, leads_to"},
    [TABLE_THINGS] = {"things",
                      AGENT "thing TEXT, type TEXT, color TEXT, size REAL, place TEXT, "
                            "inside TEXT, rests_on TEXT, held_by TEXT, lid TEXT, fixed INTEGER, "
                            "x REAL, y REAL, z REAL" STAMP,
                      "agent, thing"},
    [TABLE_ATTRIBUTES] = {"attributes", AGENT "thing TEXT, attribute TEXT, value",
                          "agent, thing, attribute"},
    [TABLE_HEARSAY] = {"hearsay",
                       AGENT "thing TEXT, type TEXT, place TEXT, witness TEXT, seen_at INTEGER, "
                             "hops INTEGER" STAMP,
                       "agent, thing"},
    [TABLE_VISITS] = {"visits", AGENT "place_type TEXT, certain INTEGER, guessed INTEGER" STAMP,
                      "agent, place_type"},
    [TABLE_RATES] = {"rates",
                     AGENT "place_type TEXT, thing_type TEXT, rate REAL, sightings REAL, "
                           "guessed_sightings REAL" STAMP,
                     "agent, place_type, thing_type"},
    [TABLE_TASKS] = {"tasks", AGENT "task INTEGER, title TEXT, state TEXT, detail TEXT" STAMP,
                     "agent, task"},
    [TABLE_LESSONS] = {"lessons",
                       AGENT "conversation TEXT, role TEXT, partner TEXT, concept TEXT, "
                             "goal TEXT, status INTEGER, reason TEXT, detail TEXT" STAMP,
                       "agent, conversation"},
    [TABLE_PROOF_STEPS] = {"proof_steps",
                           AGENT "conversation TEXT, step INTEGER, depth INTEGER, proved TEXT, "
                                 "by_rule TEXT",
                           "agent, conversation, step"},
    [TABLE_RULES] = {"rules",
                     AGENT "rule INTEGER, concept TEXT, text TEXT, dormant INTEGER, uses INTEGER, "
                           "teacher TEXT, instructor TEXT, theory TEXT, version INTEGER, "
                           "hops INTEGER, declarations TEXT, example TEXT" STAMP,
                     "agent, rule"},
    [TABLE_RULE_SUPPORT] = {"rule_support", AGENT "rule INTEGER, position INTEGER, text TEXT",
                            "agent, rule, position"},
    [TABLE_RULE_CLASSES] = {"rule_classes",
                            AGENT "rule INTEGER, position INTEGER, type TEXT, kind_of TEXT",
                            "agent, rule, position"},
    [TABLE_RULE_PLACES] = {"rule_places", AGENT "rule INTEGER, place TEXT, present INTEGER",
                           "agent, rule, place"},
    [TABLE_CONCEPTS] = {"concepts", AGENT "concept INTEGER, method TEXT, steps INTEGER" STAMP,
                        "agent, concept"},
    [TABLE_CONCEPT_SENSATIONS] = {"concept_sensations", AGENT "concept INTEGER, " SENSATION,
                                  "agent, concept, stream, token"},
    [TABLE_CONCEPT_LINKS] = {"concept_links", AGENT "concept INTEGER, leads_to INTEGER",
                             "agent, concept, leads_to"},
    [TABLE_PREDICTIONS] = {"omens", AGENT "omen INTEGER, " SENSATION ", comes_later INTEGER",
                           "agent, omen"},
    [TABLE_PREDICTION_SIGNS] = {"omen_signs", AGENT "omen INTEGER, " SENSATION,
                                "agent, omen, stream, token"},
    [TABLE_AFFORDANCES] = {"affordances",
                           AGENT "affordance INTEGER, verb TEXT, thing TEXT, tries INTEGER, "
                                 "confidence REAL, resembles TEXT" STAMP,
                           "agent, affordance"},
    [TABLE_AFFORDANCE_SENSATIONS] = {"affordance_sensations",
                                     AGENT "affordance INTEGER, role TEXT, " SENSATION
                                           ", share REAL",
                                     "agent, affordance, role, stream, token"},
    [TABLE_SKILLS] = {"skills",
                      AGENT "verb TEXT, ticks INTEGER, condition TEXT, effects TEXT, "
                            "rules TEXT, successes INTEGER" STAMP,
                      "agent, verb"},
    [TABLE_SKILL_FAILURES] = {"skill_failures", AGENT "verb TEXT, failure INTEGER, unmet INTEGER",
                              "agent, verb, failure"},
};
