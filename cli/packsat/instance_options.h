/* The options that choose a function and its arguments, shared by `run` and `compile`. */
#pragma once

#include "cli/command.h"
#include "pipeline/instance.h"

typedef struct {
  const char *function, *constant_args;
  Strings inputs;
  uint64_t seed;
  bool exact;
} InstanceSettings;

extern const Option INSTANCE_OPTIONS[];

/* The options point into the rest, so it must not move. */
typedef struct {
  InstanceOptions options;
  Arguments arguments;
  U32Vec constant_args;
} InstanceRequest;

/* Reads the input files, and returns an exit status. Free the request whatever that is. */
int instance_request_read(const InstanceSettings *settings, InstanceRequest *request, Diag *diag);
void instance_request_free(InstanceRequest *request);
