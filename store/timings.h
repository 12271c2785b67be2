/* Kernel times and the models fitted to them, kept apart by machine. */
#pragma once

#include "store/store.h"

/* All that a time depends on besides the kernel. */
typedef struct {
  const char *identity; /* the processor, the compiler, its flags and the kernel generator */
  uint32_t threads;
} StoreMachine;

typedef struct {
  const char *signature, *description;
  const char *features; /* a JSON array */
  double seconds;
  double spread; /* how far repeated timings disagreed, as a fraction of `seconds` */
} StoreMeasurement;

/* Of two times for one kernel the shorter is kept, since noise only adds. */
bool store_put_measurement(Store *store, const StoreMachine *machine, const StoreMeasurement *measurement,
                           Diag *diag);
/* In order of signature. The strings last only for the call. */
bool store_each_measurement(Store *store, const StoreMachine *machine,
                            void (*visit)(void *context, const StoreMeasurement *measurement), void *context,
                            Diag *diag);

/* `samples` is the number of measurements behind the model: a merge keeps the model that has more. */
bool store_put_model(Store *store, const StoreMachine *machine, const char *json, uint32_t samples,
                     Diag *diag);
StoreLookup store_get_model(Store *store, const StoreMachine *machine, Text *json, Diag *diag);
