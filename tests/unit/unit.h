/* Each test program is one file that defines its suite; main.c runs it. */
#pragma once

#include <check.h>

Suite *unit_suite(void);

/* A suite of the listed tests. */
#define UNIT_SUITE(name, ...) unit_suite_of((name), (const TTest *const[]){__VA_ARGS__, NULL})
Suite *unit_suite_of(const char *name, const TTest *const *tests);
