/* What a database holds, for people and for other programs. SQL does the formatting and the escaping. */
#include "base/memory.h"
#include "store/database.h"
#include "store/upkeep.h"

static void append_lines(Store *store, sqlite3_stmt *row, Text *out) {
  while (database_next(store, row)) text_printf(out, "%s\n", database_text(row, 0));
  sqlite3_finalize(row);
}

bool store_list(Store *store, Text *out, Diag *diag) {
  static const char *const sections[] = {
      "SELECT format('E-graphs: %d', count(*)) FROM graphs",
      "SELECT format('  %-12s %9s %9s %8s  %-10s  %s', 'hash', 'nodes', 'classes', 'KiB', 'used', 'label') "
      "FROM graphs LIMIT 1",
      "SELECT format('  %.12s %9d %9d %8d  %s  %s', hash, nodes, classes, (1023 + length(key) "
      "+ (SELECT total(length(data)) FROM graph_columns WHERE graph = id) "
      "+ (SELECT total(length(data)) FROM graph_pools WHERE graph = id)) / 1024, "
      "date(used, 'unixepoch'), label) FROM graphs ORDER BY label, hash",
      "SELECT format('Machines: %d', count(*)) FROM machines",
      "SELECT format('  %s\n    threads: %d; %d measurements, %s', identity, threads, "
      "(SELECT count(*) FROM measurements WHERE machine = id), "
      "ifnull((SELECT 'a model fitted to ' || samples FROM models WHERE machine = id), 'no model')) "
      "FROM machines ORDER BY identity, threads",
      "SELECT format('Results: %d', count(*)) FROM results",
      "SELECT format('  %s: %d', kind, count(*)) FROM results GROUP BY kind",
  };
  database_begin(store, DATABASE_READ);
  for (size_t i = 0; i < COUNT_OF(sections); i++)
    append_lines(store, database_query(store, sections[i], ""), out);
  return database_end(store, "list the database", diag);
}

bool store_export(Store *store, Text *out, Diag *diag) {
  static const char sql[] =
      "SELECT json_object('format', ?, 'machines', (SELECT json_group_array(json_object("
      "    'identity', identity, 'threads', threads,"
      "    'model', json((SELECT json FROM models WHERE machine = id)),"
      "    'measurements', (SELECT json_group_array(json_object('signature', signature,"
      "        'description', description, 'seconds', seconds, 'spread', spread, 'features', json(features)))"
      "      FROM (SELECT * FROM measurements WHERE machine = id ORDER BY signature))))"
      "  FROM (SELECT * FROM machines ORDER BY identity, threads)),"
      "'graphs', (SELECT json_group_array(json_object('hash', hash, 'label', label, 'nodes', nodes,"
      "    'classes', classes)) FROM (SELECT * FROM graphs ORDER BY hash)))";
  append_lines(store, database_query(store, sql, "i", (int64_t)STORE_FORMAT), out);
  return database_report(store, "export the database", diag);
}
