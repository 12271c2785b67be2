#include "ir/npy.h"
#include "tests/unit/unit.h"

static Text file_of(int version, const char *dict, const char *data, size_t bytes) {
  Text file = {0};
  text_printf(&file, "\x93NUMPY%c%c", version, 0);
  text_append(&file, &(uint32_t){(uint32_t)strlen(dict)}, version == 1 ? 2 : 4);
  text_printf(&file, "%s", dict);
  text_append(&file, data, bytes);
  return file;
}

static bool parse_and_free(Text file, Tensor *tensor, Diag *diag) {
  bool ok = npy_parse(&(Source){"x.npy", file.at, file.count}, tensor, diag);
  vec_free(&file);
  return ok;
}

static void expect_refusal(Text file, const char *reason) {
  Tensor tensor = {0};
  Diag diag = {0};
  ck_assert(!parse_and_free(file, &tensor, &diag));
  ck_assert_msg(strstr(text_string(&diag.messages), reason), "%s", text_string(&diag.messages));
  diag_free(&diag);
}

START_TEST(every_type_and_rank_comes_back) {
  Random random = {1};
  const Extents shapes[] = {{0}, {1, {3}}, {2, {0, 2}}, {3, {2, 3, 4}}};
  for (Element element = 0; element < ELEMENT_INDEX; element++)
    for (int rank = 0; rank < 4; rank++) {
      Tensor written = tensor_random(element, shapes[rank], FILL_CORNERS, &random), read = {0};
      Text file = {0};
      npy_format(&written, &file);
      ck_assert_uint_eq((file.count - tensor_bytes(&written)) % 64, 0);
      ck_assert(parse_and_free(file, &read, &(Diag){0}) && tensor_agrees(&written, &read, 0, NULL));
      tensor_free(&written);
      tensor_free(&read);
    }
}

START_TEST(fortran_order_and_big_endian_are_converted) {
  for (int version = 1; version <= 3; version++) {
    Text file = file_of(version, "{\"shape\": (2L, 3L), 'fortran_order' : True, 'descr': '>u2'}\n",
                        "\0\1\0\4\0\2\0\5\0\3\1\0", 12);
    Tensor tensor = {0};
    ck_assert(parse_and_free(file, &tensor, &(Diag){0}));
    ck_assert(tensor.element == ELEMENT_I16 && extents_equals(&tensor.shape, &(Extents){2, {2, 3}}));
    ck_assert(!memcmp(tensor.data, (int16_t[]){1, 2, 3, 4, 5, 256}, 12));
    tensor_free(&tensor);
  }
}

#define DICT(descr, shape) "{'descr': '" descr "', 'fortran_order': False, 'shape': (" shape "), }"

START_TEST(bad_files_are_refused) {
  expect_refusal(file_of(4, DICT("<f4", "1,"), "abcd", 4), "x.npy: error: .npy version 4");
  expect_refusal(file_of(1, DICT("<c8", ""), "abcdefgh", 8), "type is not supported");
  expect_refusal(file_of(1, DICT("<f16", ""), "ab", 2), "type is not supported");
  expect_refusal(file_of(1, DICT("<f4", "-1,"), "", 0), "shape");
  expect_refusal(file_of(1, DICT("|i1", "1,1,1,1,1,1,1,1,1,1,1,1,1"), "a", 1), "at most 12");
  expect_refusal(file_of(1, DICT("<f4", "4294967296, 99999999999999999999"), "", 0), "more than");
  expect_refusal(file_of(1, DICT("<f4", "2,"), "abcd", 4), "needs 8 bytes of data, but the file has 4");
  for (size_t kept = 0; kept < 60; kept++) {
    Text file = file_of(2, DICT("<f4", "1,"), "abcd", 4);
    file.count = kept;
    expect_refusal(file, kept < 12 ? "not a .npy file" : "ends inside its header");
  }
}

Suite *unit_suite(void) {
  return UNIT_SUITE("npy", every_type_and_rank_comes_back, fortran_order_and_big_endian_are_converted,
                    bad_files_are_refused);
}
