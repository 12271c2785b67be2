/* Each test program is one file that defines its suite; main.c runs it. */
#pragma once

#include <check.h>

Suite *unit_suite(void);
