/* A fixture that runs each test in an empty folder of its own, which is also its cache folder. */
#pragma once

#include "store/store.h"
#include <check.h>

/* A suite of the NULL-ended list of tests, each with the fixture. */
Suite *scratch_suite(const char *name, const TTest *const *tests);

/* Fails the test if the database cannot be opened. */
Store *scratch_open(const char *path);
/* Runs SQL with SQLite alone, and returns the rows as lines of columns joined by '|'. Free the result. */
char *scratch_sql(const char *path, const char *sql);
void scratch_expect_sql(const char *path, const char *sql, const char *expected);
StoreBytes scratch_bytes(const char *text);
