/* The tables of minds.sqlite, as docs/stored-minds.md describes them. A later format may add tables
 * and columns, but must still read this one. */
#pragma once

#define MINDS_FILE "minds.sqlite"
/* A copy of the minds that a run started from. */

enum {
    MINDS_APPLICATION_ID = 0x57495453, /* "WITS" */
    MINDS_FORMAT_VERSION = 2,
};

typedef enum {
    TABLE_RUN,
    TABLE_AGENTS,
    TABLE_PLACES,
    TABLE_DOORS,
    TABLE_THINGS,
    TABLE_ATTRIBUTES,
    TABLE_HEARSAY,
    TABLE_VISITS,
    TABLE_RATES,
    TABLE_TASKS,
    TABLE_LESSONS,
    TABLE_PROOF_STEPS,
    TABLE_RULES,
    TABLE_RULE_SUPPORT,
    TABLE_RULE_CLASSES,
    TABLE_RULE_PLACES,
    TABLE_CONCEPTS,
    TABLE_CONCEPT_SENSATIONS,
    TABLE_CONCEPT_LINKS,
    TABLE_PREDICTIONS,
    TABLE_PREDICTION_SIGNS,
    TABLE_AFFORDANCES,
    TABLE_AFFORDANCE_SENSATIONS,
    TABLE_SKILLS, /* Since format 2, as is the next. */
    TABLE_SKILL_FAILURES,
    MINDS_TABLES,
} minds_table;

typedef struct {
    const char *name;
    const char *columns; /* Parted by commas, with none inside a column. */
    const char *key;
} table_shape;

extern const table_shape minds_tables[MINDS_TABLES];

/* What a sensation is to an affordance. */
#define ROLE_APPEARANCE "appearance"
#define ROLE_OUTCOME "outcome"
#define ROLE_OCCASIONAL "occasional"
#define ROLE_MASKED "masked"
