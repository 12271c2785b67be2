/* Format 1. A change to any table or to the meaning of a column needs a new STORE_FORMAT. */
#include "store/database.h"

#define OF_GRAPH "graph INTEGER NOT NULL REFERENCES graphs ON DELETE CASCADE"
#define OF_MACHINE "machine INTEGER NOT NULL REFERENCES machines ON DELETE CASCADE"

static const char TABLES[] =
    "CREATE TABLE machines(id INTEGER PRIMARY KEY, identity TEXT NOT NULL, threads INTEGER NOT NULL,\n"
    "  used INTEGER NOT NULL, UNIQUE(identity, threads)) STRICT;\n"
    "CREATE TABLE measurements(" OF_MACHINE ", signature TEXT NOT NULL,\n"
    "  description TEXT NOT NULL, seconds REAL NOT NULL CHECK(seconds > 0), spread REAL NOT NULL,\n"
    "  features TEXT NOT NULL, PRIMARY KEY(machine, signature)) STRICT, WITHOUT ROWID;\n"
    "CREATE TABLE models(" OF_MACHINE " PRIMARY KEY, samples INTEGER NOT NULL,\n"
    "  json TEXT NOT NULL) STRICT;\n"
    "CREATE TABLE results(id INTEGER PRIMARY KEY, kind TEXT NOT NULL, hash TEXT NOT NULL,\n"
    "  used INTEGER NOT NULL, checksum TEXT NOT NULL, key BLOB NOT NULL, value BLOB NOT NULL,\n"
    "  UNIQUE(kind, hash)) STRICT;\n"
    "CREATE TABLE graphs(id INTEGER PRIMARY KEY, hash TEXT NOT NULL UNIQUE, label TEXT NOT NULL,\n"
    "  nodes INTEGER NOT NULL, classes INTEGER NOT NULL, used INTEGER NOT NULL, key BLOB NOT NULL) STRICT;\n"
    "CREATE TABLE graph_operators(" OF_GRAPH ", operator INTEGER NOT NULL,\n"
    "  name TEXT NOT NULL, arity INTEGER NOT NULL, class_arguments INTEGER NOT NULL,\n"
    "  sorts TEXT NOT NULL, result TEXT, PRIMARY KEY(graph, operator)) STRICT, WITHOUT ROWID;\n"
    "CREATE TABLE graph_rules(" OF_GRAPH ", rule INTEGER NOT NULL,\n"
    "  name TEXT NOT NULL, reversed INTEGER NOT NULL, PRIMARY KEY(graph, rule)) STRICT, WITHOUT ROWID;\n"
    "CREATE TABLE graph_parts(" OF_GRAPH ", name TEXT NOT NULL,\n"
    "  is_pool INTEGER NOT NULL, count INTEGER NOT NULL, record_bytes INTEGER NOT NULL,\n"
    "  checksum INTEGER NOT NULL, PRIMARY KEY(graph, is_pool, name)) STRICT, WITHOUT ROWID;\n"
    "CREATE TABLE graph_columns(" OF_GRAPH ", name TEXT NOT NULL,\n"
    "  first INTEGER NOT NULL, word INTEGER NOT NULL, count INTEGER NOT NULL, base INTEGER NOT NULL,\n"
    "  step INTEGER NOT NULL, width INTEGER NOT NULL, data BLOB NOT NULL,\n"
    "  UNIQUE(graph, name, first, word)) STRICT;\n"
    "CREATE TABLE graph_pools(" OF_GRAPH ", name TEXT NOT NULL,\n"
    "  first INTEGER NOT NULL, lengths TEXT NOT NULL, data BLOB NOT NULL,\n"
    "  UNIQUE(graph, name, first)) STRICT;\n";

/* SQL has no function for the value of a byte, so it is looked up in a blob of all 256. */
#define BYTE(n)                                                                                              \
  "iif(width > " #n ", instr(bytes, substr(data, i * width + " #n " + 1, 1)) - 1 << 8 * " #n ", 0)"
#define WORD(n) "max(iif(word = " #n ", value, NULL))"

// clang-format off
static const char CELLS[] =
    "CREATE VIEW graph_cells(graph, name, record, word, value) AS\n"
    "  WITH RECURSIVE offsets(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM offsets WHERE i < 2047),\n"
    "    alphabet(bytes) AS (SELECT x'%s')\n"
    "  SELECT graph, name, first + i, word, (base + step * (first + i)\n"
    "    + (" BYTE(0) ")\n    + (" BYTE(1) ")\n    + (" BYTE(2) ")\n    + (" BYTE(3) ")\n"
    "    + 2147483648 & 4294967295) - 2147483648\n"
    "  FROM alphabet CROSS JOIN graph_columns CROSS JOIN offsets WHERE i < count;\n";

static const char VIEWS[] =
    "CREATE VIEW graph_node_records(graph, node, operator, class, twin, creator, subsumed) AS\n"
    "  SELECT graph, record, " WORD(0) ", " WORD(1) ",\n    " WORD(2) ", " WORD(3) ",\n    " WORD(4) "\n"
    "  FROM graph_cells WHERE name = 'nodes' GROUP BY graph, record;\n"
    "CREATE VIEW graph_nodes(graph, node, operator, class, live, subsumed, rule, arity, first_argument) AS\n"
    "  SELECT n.graph, node, o.name, class, twin = node, subsumed, r.name, arity,\n"
    "    sum(arity) OVER (PARTITION BY n.graph ORDER BY node) - arity\n"
    "  FROM graph_node_records n JOIN graph_operators o USING (graph, operator)\n"
    "  LEFT JOIN graph_rules r ON r.graph = n.graph AND r.rule = creator;\n"
    "CREATE VIEW graph_arguments(graph, node, position, value) AS\n"
    "  SELECT graph, node, record - first, value & 4294967295 FROM (\n"
    "    SELECT graph, record, value, max(node) OVER earlier AS node, max(first) OVER earlier AS first FROM (\n"
    "      SELECT graph, record, value, NULL AS node, NULL AS first FROM graph_cells WHERE name = 'arguments'\n"
    "      UNION ALL SELECT graph, first_argument, NULL, node, first_argument FROM graph_nodes WHERE arity)\n"
    "    WINDOW earlier AS (PARTITION BY graph ORDER BY record)) WHERE value IS NOT NULL;\n"
    "CREATE VIEW graph_classes(graph, class, nodes, analysis) AS\n"
    "  SELECT graph, class, sum(twin = node), row_number() OVER (PARTITION BY graph ORDER BY class) - 1\n"
    "  FROM graph_node_records GROUP BY graph, class;\n"
    "CREATE VIEW graph_analyses(graph, analysis, words) AS\n"
    "  SELECT graph, record, json_group_array(value) FROM (\n"
    "    SELECT * FROM graph_cells WHERE name = 'analyses' ORDER BY graph, record, word)\n"
    "  GROUP BY graph, record;\n"
    "CREATE VIEW graph_unions(graph, step, from_node, to_node, rule, reason) AS\n"
    "  SELECT u.graph, record, from_node, to_node, r.name, reason FROM (\n"
    "    SELECT graph, record, " WORD(0) " AS from_node,\n      " WORD(1) " AS to_node,\n"
    "      " WORD(2) " AS rule, " WORD(3) " AS reason\n"
    "    FROM graph_cells WHERE name = 'unions' GROUP BY graph, record) u\n"
    "  LEFT JOIN graph_rules r USING (graph, rule);\n"
    "CREATE VIEW graph_integers(graph, number, value) AS\n"
    "  SELECT graph, record, " WORD(1) " << 32 | (" WORD(0) " & 4294967295)\n"
    "  FROM graph_cells WHERE name = 'integers' GROUP BY graph, record;\n"
    "CREATE VIEW graph_items(graph, pool, number, bytes) AS\n"
    "  SELECT graph, name, first + key,\n"
    "    substr(data, sum(value) OVER (PARTITION BY graph, name, first ORDER BY key) - value + 1, value)\n"
    "  FROM graph_pools, json_each(lengths);\n";
// clang-format on

void schema_create(Store *store) {
  Text alphabet = {0};
  for (unsigned byte = 0; byte <= UINT8_MAX; byte++) text_printf(&alphabet, "%02x", byte);
  Text cells = {0};
  text_printf(&cells, CELLS, alphabet.at);
  database_script(store, TABLES);
  database_script(store, cells.at);
  database_script(store, VIEWS);
  vec_free(&alphabet);
  vec_free(&cells);
}
