/* Work is counted in steps of a few nanoseconds each, so that results do not depend on the machine. */
#pragma once

#include "base/clock.h"
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
  uint64_t spent, limit, next_look;
  double deadline;
  const volatile sig_atomic_t *interrupted;
  bool out_of_time;
} Budget;

enum { BUDGET_STEPS_PER_LOOK = 1 << 14 };

/* Starts a phase that may take this many steps. */
static inline void budget_grant(Budget *budget, double steps) {
  budget->limit = budget->spent + (uint64_t)(steps < 0x1p60 ? steps : 0x1p60);
}

static inline bool budget_has_time(Budget *budget) {
  if (budget->spent >= budget->next_look) {
    budget->next_look = budget->spent + BUDGET_STEPS_PER_LOOK;
    budget->out_of_time |=
        (budget->interrupted && *budget->interrupted) || clock_seconds() >= budget->deadline;
  }
  return !budget->out_of_time;
}

static inline bool budget_remains(Budget *budget) {
  return budget->spent < budget->limit && budget_has_time(budget);
}
