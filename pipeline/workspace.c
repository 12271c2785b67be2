#include "pipeline/workspace.h"

#include "cost/tuning.h"
#include "mlir/export.h"
#include "store/timings.h"

static StoreMachine machine_of(const Workspace *workspace) {
  return (StoreMachine){profile_identity(workspace->profile), profile_threads(workspace->profile)};
}

static bool save_measurement(void *context, const MeasurementRecord *record, Diag *diag) {
  const Workspace *workspace = context;
  StoreMachine machine = machine_of(workspace);
  StoreMeasurement row = {record->signature, record->description, record->features, record->seconds,
                          record->spread};
  return store_put_measurement(workspace->store, &machine, &row, diag);
}

static bool save_model(void *context, const char *json, uint32_t samples, Diag *diag) {
  const Workspace *workspace = context;
  StoreMachine machine = machine_of(workspace);
  return store_put_model(workspace->store, &machine, json, samples, diag);
}

/* What is malformed is left out, and so is measured or fitted again. */
static void restore_measurement(void *profile, const StoreMeasurement *row) {
  profile_restore_measurement(profile, &(MeasurementRecord){row->signature, row->description, row->features,
                                                            row->seconds, row->spread});
}

static bool connect_profile(Workspace *workspace, Diag *diag) {
  StoreMachine machine = machine_of(workspace);
  Text model = {0};
  StoreLookup lookup = store_get_model(workspace->store, &machine, &model, diag);
  if (lookup == STORE_HIT) profile_restore_model(workspace->profile, text_string(&model));
  vec_free(&model);
  profile_set_storage(workspace->profile, (ProfileStorage){workspace, save_measurement, save_model});
  return lookup != STORE_FAILED &&
         store_each_measurement(workspace->store, &machine, restore_measurement, workspace->profile, diag);
}

static void print_program(Ir *ir, const Program *program, Text *out) {
  Module *module = export_module(ir, program, "main", &(ExportOptions){.reorders_sums = true});
  module_print(module, MODULE_TEXT, out);
  module_free(module);
}

bool workspace_open_uncalibrated(Workspace *workspace, const WorkspaceOptions *options, bool exact,
                                 Diag *diag) {
  uint32_t threads = options->threads < UINT32_MAX ? (uint32_t)options->threads : UINT32_MAX;
  *workspace = (Workspace){
      .profile = profile_open(&(ProfileOptions){options->profile, threads, exact, print_program}, diag)};
  if (!workspace->profile) return false;
  workspace->store = store_open(&(StoreOptions){.path = options->database}, diag);
  return workspace->store && (!profile_measures(workspace->profile) || connect_profile(workspace, diag));
}

bool workspace_open(Workspace *workspace, const WorkspaceOptions *options, bool exact,
                    const Progress *progress, Diag *diag) {
  return workspace_open_uncalibrated(workspace, options, exact, diag) &&
         profile_calibrate(workspace->profile, PROFILE_CALIBRATION_SECONDS, progress, diag);
}

void workspace_close(Workspace *workspace) {
  profile_close(workspace->profile);
  store_close(workspace->store);
  *workspace = (Workspace){0};
}
