#include "base/embed.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/intern.h"
#include "base/random.h"
#include "base/suggest.h"
#include "tests/unit/unit.h"
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

EMBED_TEXT(own_source, "tests/unit/base_test.c");

START_TEST(vec_pushes_its_own_items_while_growing) {
  U32Vec numbers = {0};
  vec_push(&numbers, 7);
  for (int i = 0; i < 1000; i++) vec_push(&numbers, vec_last(&numbers) + 1);
  uint32_t expected = 7;
  vec_each (number, &numbers) ck_assert(*number == expected++);
  ck_assert_uint_eq(vec_pop(&numbers), 1007);
  vec_free(&numbers);
  ck_assert_uint_eq(numbers.count, 0);
}

START_TEST(arena_blocks_are_zeroed_aligned_and_stable) {
  Arena arena = {0};
  const char *first = arena_copy(&arena, "abcdefgh-", 8);
  for (size_t bytes = 1; bytes < 200000; bytes = 3 * bytes + 1) {
    char *block = arena_alloc(&arena, bytes);
    ck_assert((uintptr_t)block % 8 == 0 && !block[0] && !block[bytes - 1]);
    memset(block, 1, bytes);
  }
  ck_assert_str_eq(first, "abcdefgh");
  arena_free(&arena);
}

START_TEST(interned_ids_are_dense_and_survive_growth) {
  Interner table = {0};
  uint32_t id = 0;
  ck_assert(!intern_find(&table, "", 0, &id));
  for (int round = 0; round < 2; round++)
    for (uint32_t key = 0; key < 500; key++) ck_assert(intern(&table, &key, sizeof key) == key);
  ck_assert_uint_eq(intern(&table, NULL, 0), 500);
  ck_assert(intern_find(&table, "", 0, &id) && id == 500);
  ck_assert(!intern_find(&table, "abc", 3, &id));
  ck_assert_uint_eq(*(const uint32_t *)intern_data(&table, 123), 123);
  intern_free(&table);
}

START_TEST(text_stays_a_c_string) {
  Text text = {0};
  ck_assert_str_eq(text_string(&text), "");
  text_append(&text, "abc", 2);
  text_printf(&text, "%0300d|", 5);
  ck_assert_uint_eq(strlen(text_string(&text)), 303);
  ck_assert_str_eq(text.at + 300, "05|");
  vec_free(&text);
}

START_TEST(random_matches_splitmix64) {
  Random random = {0};
  ck_assert_uint_eq(random_next(&random), 0xE220A8397B1DCDAFU);
  for (int i = 0; i < 100; i++) ck_assert(random_below(&random, 3) < 3 && random_unit(&random) < 1);
}

static void expect_location(const char *text, size_t offset, const char *expected) {
  Diag diag = {0};
  ck_assert(!diag_error_at(&diag, &(Source){"f", text, strlen(text)}, offset, "bad %d", 1));
  ck_assert_str_eq(text_string(&diag.messages), expected);
  diag_free(&diag);
}

START_TEST(errors_quote_their_line) {
  expect_location("one\r\n\ttwo\r\n", 7, "f:2:3: error: bad 1\n\ttwo\n\t ^\n");
  expect_location("\xC3\xA9x", 2, "f:1:3: error: bad 1\n\xC3\xA9x\n ^\n");
  expect_location("a\033b", 99, "f:1:4: error: bad 1\na?b\n   ^\n");
  expect_location("", 0, "f:1:1: error: bad 1\n\n^\n");
}

START_TEST(positions_are_clamped) {
  Source source = {"f", "ab\ncd", 5};
  ck_assert_uint_eq(source_offset(&source, 2, 2), 4);
  ck_assert_uint_eq(source_offset(&source, 1, 50), 2);
  ck_assert_uint_eq(source_offset(&source, 50, 1), 5);
}

static const char *suggest(const char *typed) {
  Suggestion suggestion = {.typed = typed};
  suggestion_offer(&suggestion, "opt");
  suggestion_offer(&suggestion, "report");
  suggestion_offer(&suggestion, "keep-contractions");
  return suggestion.best;
}

START_TEST(only_close_names_are_suggested) {
  ck_assert_pstr_eq(suggest("otp"), "opt");
  ck_assert_pstr_eq(suggest("reprots"), "report");
  ck_assert_pstr_eq(suggest("keep"), "keep-contractions");
  ck_assert_pstr_eq(suggest("banana"), NULL);
  ck_assert_pstr_eq(suggest(""), NULL);
}

START_TEST(embedded_text_is_the_file) {
  Text file = {0};
  Diag diag = {0};
  ck_assert(file_read("tests/unit/base_test.c", 1 << 20, &file, &diag));
  ck_assert(!strcmp(own_source, text_string(&file)));
  vec_free(&file);
}

START_TEST(writing_keeps_links_and_permissions_and_leaves_no_draft) {
  char folder[] = "/tmp/packsat-test-XXXXXX";
  ck_assert(mkdtemp(folder) && !chdir(folder));
  Diag diag = {0};
  ck_assert(file_make_folders("a/b c", 0700, &diag) && file_write("a/b c/file", "old", 3, &diag));
  ck_assert(!chmod("a/b c/file", 0640) && !symlink("a/b c/file", "link"));
  ck_assert(file_write("link", "newer", 5, &diag));
  struct stat status;
  ck_assert(!stat("a/b c/file", &status) && (status.st_mode & 0777) == 0640);
  Text contents = {0};
  ck_assert(file_read("a/b c/file", 5, &contents, &diag));
  ck_assert_str_eq(text_string(&contents), "newer");
  ck_assert(!unlink("link") && !unlink("a/b c/file") && !rmdir("a/b c") && !rmdir("a") && !rmdir(folder));
  vec_free(&contents);
}

START_TEST(file_errors_name_the_file) {
  Diag diag = {0};
  Text contents = {0};
  ck_assert(!file_read("no/such", 10, &contents, &diag));
  ck_assert(!file_read("/dev/zero", 10, &contents, &diag));
  ck_assert(!file_write("/dev/full", "x", 1, &diag));
  ck_assert_str_eq(text_string(&diag.messages),
                   "no/such: error: cannot open: No such file or directory\n"
                   "/dev/zero: error: the file is larger than the limit of 10 bytes\n"
                   "/dev/full: error: cannot write: No space left on device\n");
  vec_free(&contents);
  diag_free(&diag);
}

START_TEST(a_user_without_a_home_gets_a_temporary_cache) {
  Text temporary = {0}, cache = {0};
  Diag diag = {0};
  ck_assert(folder_user_temporary(&temporary, &diag) && !unsetenv("XDG_CACHE_HOME"));
  for (int has_name = 0; has_name < 2; has_name++) {
    ck_assert(!setenv("HOME", has_name ? "/dev/null" : "", 1) && folder_user_cache(&cache, &diag));
    ck_assert_str_eq(cache.at, temporary.at);
    vec_free(&cache);
  }
  vec_free(&temporary);
}

Suite *unit_suite(void) {
  return UNIT_SUITE("base", vec_pushes_its_own_items_while_growing,
                    arena_blocks_are_zeroed_aligned_and_stable, interned_ids_are_dense_and_survive_growth,
                    text_stays_a_c_string, random_matches_splitmix64, errors_quote_their_line,
                    positions_are_clamped, only_close_names_are_suggested, embedded_text_is_the_file,
                    writing_keeps_links_and_permissions_and_leaves_no_draft, file_errors_name_the_file,
                    a_user_without_a_home_gets_a_temporary_cache);
}
