/* What a database holds, for people and for other programs. SQL does the formatting and the escaping. */
#include "base/memory.h"
#include "store/parts.h"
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

bool store_export_graph(Store *store, const char *name, Text *out, Diag *diag) {
  /* A child is named by a live node of its class. Other arguments are spelled in the "op". */
  static const char sql[] =
      "WITH nodes AS MATERIALIZED (SELECT node, class, subsumed, live, name, class_arguments, sorts, result"
      "    FROM graph_nodes n JOIN graph_operators o ON o.graph = ?1 AND o.name = n.operator WHERE n.graph = "
      "?1),"
      "  members AS MATERIALIZED (SELECT class, min(node) AS member FROM nodes WHERE live GROUP BY class),"
      "  literals AS MATERIALIZED ("
      "    SELECT 'i64' AS sort, number + 0x80000000 AS value, value AS literal FROM graph_integers WHERE "
      "graph = ?1"
      "    UNION ALL SELECT 'String', number, CAST(bytes AS TEXT) FROM graph_items"
      "    WHERE graph = ?1 AND pool = 'egraph.strings'),"
      "  typed AS MATERIALIZED (SELECT node, position, value, sorts ->> position AS sort,"
      "    class_arguments >> position & 1 AS is_class FROM graph_arguments JOIN nodes USING (node) WHERE "
      "graph = ?1),"
      "  arguments AS MATERIALIZED (SELECT t.node, is_class, CAST(member AS TEXT) AS child,"
      "    ifnull(literal, iif(sort = 'i64', value - 0x40000000, sort || '#' || value)) AS literal"
      "    FROM typed t LEFT JOIN literals USING (sort, value) LEFT JOIN nodes c ON c.node = value"
      "    LEFT JOIN members USING (class) ORDER BY t.node, position),"
      "  spelled AS MATERIALIZED (SELECT node, group_concat(literal, ' ') FILTER (WHERE NOT is_class) AS "
      "suffix,"
      "    json_group_array(child) FILTER (WHERE is_class) AS children FROM arguments GROUP BY node)"
      "SELECT json_object('nodes', json_group_object(CAST(node AS TEXT), json_object("
      "  'op', name || ifnull(' ' || suffix, ''), 'children', json(ifnull(children, '[]')),"
      "  'eclass', CAST(class AS TEXT), 'cost', 1.0, 'subsumed', json(iif(subsumed, 'true', 'false')))),"
      "  'root_eclasses', json_array())"
      "FROM nodes LEFT JOIN spelled USING (node) WHERE live AND result IS NOT NULL";
  StoredGraph stored = {0};
  bool ok = store_load_named_graph(store, name, &stored, diag);
  if (ok) {
    StoreHash hash = store_hash(stored.key);
    database_begin(store, DATABASE_READ);
    int64_t id = database_run(store, "SELECT id FROM graphs WHERE hash = ?", "s", hash.hex);
    append_lines(store, database_query(store, sql, "i", id), out);
    ok = database_end(store, "export the e-graph", diag);
  }
  stored_graph_free(&stored);
  return ok;
}
