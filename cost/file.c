/* Profiles as JSON: whole ones in files, and their parts in a database. */
#include "base/file.h"

#include "base/document.h"
#include "base/memory.h"
#include "cost/state.h"
#include "kernels/pool.h"
#include <math.h>
#include <string.h>

enum { FORMAT = 1, MAX_FILE_BYTES = 1 << 26, MAX_SECONDS = 1 << 20 };
static const char *const ISA_NAMES[] = {
    [ISA_PORTABLE] = "portable", [ISA_AVX2] = "avx2", [ISA_AVX512] = "avx512", [ISA_NEON] = "neon"};

static bool is_printable(const char *text) {
  while (*text >= ' ' && *text <= '~') text++;
  return !*text;
}

bool profile_restore_measurement(Profile *profile, const MeasurementRecord *record) {
  Measurement measurement = {
      .observation.seconds = record->seconds, .description = record->description, .spread = record->spread};
  if (!(record->seconds > 0 && record->seconds < MAX_SECONDS) || !isfinite(record->spread) ||
      !is_printable(record->signature) || !is_printable(record->description) ||
      !features_parse(record->features, &measurement.observation.features))
    return false;
  profile_learn(profile, record->signature, measurement);
  return true;
}

static bool take_model(Profile *profile, const json_t *json) {
  Model model;
  if (!model_from_json(json, &model)) return false;
  profile_set_model(profile, &model);
  return true;
}

bool profile_restore_model(Profile *profile, const char *json) {
  json_t *parsed = json_loads(json, 0, NULL);
  bool ok = take_model(profile, parsed);
  json_decref(parsed);
  return ok;
}

static bool take_machine(Profile *profile, json_t *json) {
  const char *identity = NULL;
  const char *isa_name = NULL;
  json_int_t threads = 0;
  json_int_t level2 = 0;
  json_int_t last_level = 0;
  int dot_bf16 = 0;
  int dot_int8 = 0;
  int runs_iree = 0;
  if (json_unpack(json, "{ss sI ss sI sI sb sb s?b}", "identity", &identity, "threads", &threads, "isa",
                  &isa_name, "level2_bytes", &level2, "last_level_bytes", &last_level, "dot_bf16", &dot_bf16,
                  "dot_int8", &dot_int8, "iree", &runs_iree))
    return false;
  size_t isa = 0;
  while (isa < COUNT_OF(ISA_NAMES) && strcmp(isa_name, ISA_NAMES[isa]) != 0) isa++;
  if (isa == COUNT_OF(ISA_NAMES) || threads < 1 || threads > POOL_MAX_THREADS || level2 < 1 << 14 ||
      level2 > 1 << 30 || last_level < 1 << 14 || last_level > INT64_C(1) << 36)
    return false;
  Target *target = &profile->machine.kernels.target;
  *target = kernel_target((Isa)isa);
  target->level2_bytes = (uint32_t)level2;
  target->dot_bf16 = dot_bf16 && isa == ISA_AVX512;
  target->dot_int8 = dot_int8 && isa == ISA_AVX512;
  profile->machine.threads = (uint32_t)threads;
  profile->machine.runs_iree = runs_iree;
  profile->machine.last_level_bytes = (uint64_t)last_level;
  text_printf(&profile->identity, "%s", identity);
  return true;
}

static bool take_measurement(Profile *profile, json_t *json) {
  MeasurementRecord record = {0};
  json_t *features = NULL;
  if (json_unpack(json, "{ss ss sF sF so}", "signature", &record.signature, "description",
                  &record.description, "seconds", &record.seconds, "spread", &record.spread, "features",
                  &features))
    return false;
  char *spelled = json_dumps(features, JSON_COMPACT);
  record.features = spelled;
  bool ok = spelled && profile_restore_measurement(profile, &record);
  free(spelled);
  return ok;
}

static bool take_profile(Profile *profile, json_t *json, const char *path, Diag *diag) {
  json_int_t format = json_integer_value(json_object_get(json, "packsat_profile"));
  if (format < 1) return diag_error(diag, path, "this is not a profile; 'packsat tune -o FILE' writes one");
  if (format > FORMAT)
    return diag_error(diag, path, "the profile has format %lld, but this packsat reads only format %d",
                      format, FORMAT);
  if (!take_machine(profile, json_object_get(json, "machine")))
    return diag_error(diag, path, "the profile's \"machine\" is incomplete or out of range");
  if (!take_model(profile, json_object_get(json, "model")))
    return diag_error(diag, path,
                      "the profile's \"model\" needs a positive number for every term of every kind");
  const json_t *measurements = json_object_get(json, "measurements");
  if (!json_is_array(measurements))
    return diag_error(diag, path, "the profile has no list of \"measurements\"");
  for (size_t i = 0; i < json_array_size(measurements); i++)
    if (!take_measurement(profile, json_array_get(measurements, i)))
      return diag_error(diag, path, "measurement %zu of the profile is malformed", i + 1);
  return true;
}

static bool parse_profile(Profile *profile, Source source, Diag *diag) {
  json_t *json = document_parse(&source, 0, diag);
  if (!json) return false;
  bool ok = take_profile(profile, json, source.name, diag);
  json_decref(json);
  return ok;
}

bool profile_read_file(Profile *profile, const char *path, Diag *diag) {
  Text text = {0};
  bool found = file_read(path, MAX_FILE_BYTES, &text, diag);
  if (!found)
    diag_error(diag, NULL, "a profile is 'host', 'iree', 'bytes' or a file that 'packsat tune -o' wrote");
  bool ok = found && parse_profile(profile, (Source){path, text_string(&text), text.count}, diag);
  vec_free(&text);
  return ok;
}

static json_t *machine_to_json(const Profile *profile) {
  const Machine *machine = &profile->machine;
  const Target *target = &machine->kernels.target;
  return json_pack("{ss si ss sI sI sb sb sb}", "identity", profile_identity(profile), "threads",
                   (int)machine->threads, "isa", ISA_NAMES[target->isa], "level2_bytes",
                   (json_int_t)target->level2_bytes, "last_level_bytes",
                   (json_int_t)machine->last_level_bytes, "dot_bf16", (int)target->dot_bf16, "dot_int8",
                   (int)target->dot_int8, "iree", (int)machine->runs_iree);
}

static json_t *measurement_to_json(const Profile *profile, uint32_t number) {
  const Measurement *measurement = &profile->measurements.at[number];
  Text features = {0};
  features_print(&measurement->observation.features, &features);
  json_t *json =
      json_pack("{ss ss sf sf so}", "signature", intern_data(&profile->signatures, number), "description",
                measurement->description, "seconds", measurement->observation.seconds, "spread",
                measurement->spread, "features", json_loads(features.at, 0, NULL));
  vec_free(&features);
  return json;
}

void profile_export(const Profile *profile, Text *out) {
  text_printf(out, "{\"packsat_profile\": %d,\n\"machine\": ", FORMAT);
  document_append(out, machine_to_json(profile), JSON_INDENT(2));
  text_printf(out, ",\n\"model\": ");
  document_append(out, model_to_json(&profile->model), JSON_INDENT(2));
  text_printf(out, ",\n\"measurements\": [");
  uint32_t *order = profile_measurement_order(profile);
  for (uint32_t i = 0; i < profile->measurements.count; i++) {
    text_printf(out, "%s\n  ", i ? "," : "");
    document_append(out, measurement_to_json(profile, order[i]), 0);
  }
  free(order);
  text_printf(out, "\n]}\n");
}
