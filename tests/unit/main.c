#include "tests/unit/unit.h"

#include <stdlib.h>

Suite *unit_suite_of(const char *name, const TTest *const *tests) {
  Suite *suite = suite_create(name);
  TCase *all = tcase_create(name);
  for (; *tests; tests++) tcase_add_test(all, *tests);
  suite_add_tcase(suite, all);
  return suite;
}

int main(void) {
  /* Check's own limit of 4 s is meant to catch hangs, but a sanitized run on a loaded machine exceeds it. */
  setenv("CK_DEFAULT_TIMEOUT", "120", 0);
  SRunner *runner = srunner_create(unit_suite());
  srunner_run_all(runner, CK_ENV);
  int failed = srunner_ntests_failed(runner);
  srunner_free(runner);
  return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
