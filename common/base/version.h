#pragma once

#define WITS_VERSION "0.1.0"

/* Rises whenever the same scenario and seed would give another digest. */
enum { SIMULATION_VERSION = 6 };
