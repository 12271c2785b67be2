#include "store/timings.h"

#include "store/database.h"

/* Its row, or 0. */
static int64_t find_machine(Store *store, const StoreMachine *machine) {
  return database_run(store, "SELECT id FROM machines WHERE identity = ? AND threads = ?", "si",
                      machine->identity, (int64_t)machine->threads);
}

static int64_t add_machine(Store *store, const StoreMachine *machine) {
  return database_run(store,
                      "INSERT INTO machines(identity, threads, used) "
                      "VALUES (?, ?, unixepoch()) ON CONFLICT DO UPDATE SET used = excluded.used "
                      "RETURNING id",
                      "si", machine->identity, (int64_t)machine->threads);
}

bool store_put_measurement(Store *store, const StoreMachine *machine, const StoreMeasurement *measurement,
                           Diag *diag) {
  database_begin(store, DATABASE_WRITE);
  database_run(store, "INSERT INTO measurements VALUES (?, ?, ?, ?, ?, ?) " KEEP_SHORTER_TIME, "issdds",
               add_machine(store, machine), measurement->signature, measurement->description,
               measurement->seconds, measurement->spread, measurement->features);
  return database_end(store, "save a measurement", diag);
}

bool store_each_measurement(Store *store, const StoreMachine *machine,
                            void (*visit)(void *context, const StoreMeasurement *measurement), void *context,
                            Diag *diag) {
  database_begin(store, DATABASE_READ);
  sqlite3_stmt *row = database_query(store,
                                     "SELECT signature, description, features, seconds, spread "
                                     "FROM measurements WHERE machine = ? ORDER BY signature",
                                     "i", find_machine(store, machine));
  while (database_next(store, row))
    visit(context, &(StoreMeasurement){database_text(row, 0), database_text(row, 1), database_text(row, 2),
                                       sqlite3_column_double(row, 3), sqlite3_column_double(row, 4)});
  sqlite3_finalize(row);
  return database_end(store, "read the measurements", diag);
}

bool store_put_model(Store *store, const StoreMachine *machine, const char *json, uint32_t samples,
                     Diag *diag) {
  database_begin(store, DATABASE_WRITE);
  database_run(store, "INSERT OR REPLACE INTO models VALUES (?, ?, ?)", "iis", add_machine(store, machine),
               (int64_t)samples, json);
  return database_end(store, "save the cost model", diag);
}

StoreLookup store_get_model(Store *store, const StoreMachine *machine, Text *json, Diag *diag) {
  database_begin(store, DATABASE_READ);
  sqlite3_stmt *row =
      database_query(store, "SELECT json FROM models WHERE machine = ?", "i", find_machine(store, machine));
  bool hit = database_next(store, row);
  if (hit) text_printf(json, "%s", database_text(row, 0));
  sqlite3_finalize(row);
  if (!database_end(store, "read the cost model", diag)) return STORE_FAILED;
  return hit ? STORE_HIT : STORE_MISS;
}
