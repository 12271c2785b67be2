#include "tests/support/store_scratch.h"

#include "base/memory.h"
#include <ftw.h>
#include <sqlite3.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void enter_folder(void) {
  char path[] = P_tmpdir "/packsat-test-XXXXXX";
  ck_assert(mkdtemp(path) && !chdir(path) && !setenv("XDG_CACHE_HOME", path, 1));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)status, (void)kind, (void)place;
  return remove(path);
}

static void remove_folder(void) {
  const char *path = getenv("XDG_CACHE_HOME");
  if (path) nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

Suite *scratch_suite(const char *name, const TTest *const *tests) {
  Suite *suite = suite_create(name);
  TCase *all = tcase_create(name);
  tcase_add_checked_fixture(all, enter_folder, remove_folder);
  for (; *tests; tests++) tcase_add_test(all, *tests);
  suite_add_tcase(suite, all);
  return suite;
}

Store *scratch_open(const char *path) {
  Diag diag = {0};
  Store *store = store_open(&(StoreOptions){.path = path}, &diag);
  ck_assert_msg(store, "%s", text_string(&diag.messages));
  return store;
}

static int append_row(void *text, int count, char **columns, char **names) {
  (void)names;
  for (int i = 0; i < count; i++)
    text_printf(text, "%s%c", columns[i] ? columns[i] : "", i + 1 < count ? '|' : '\n');
  return 0;
}

char *scratch_sql(const char *path, const char *sql) {
  sqlite3 *connection = NULL;
  Text rows = {0};
  sqlite3_open(path, &connection);
  ck_assert_msg(!sqlite3_exec(connection, sql, append_row, &rows, NULL), "%s", sqlite3_errmsg(connection));
  sqlite3_close(connection);
  char *result = memory_copy_string(text_string(&rows));
  vec_free(&rows);
  return result;
}

void scratch_expect_sql(const char *path, const char *sql, const char *expected) {
  char *rows = scratch_sql(path, sql);
  ck_assert_msg(!strcmp(rows, expected), "%s gave:\n%.500s\nand not:\n%.500s", sql, rows, expected);
  free(rows);
}

StoreBytes scratch_bytes(const char *text) { return (StoreBytes){text, strlen(text)}; }
