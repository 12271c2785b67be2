#include "mlir/respell.h"

#include "base/intern.h"
#include "base/memory.h"
#include "mlir/scan.h"
#include <inttypes.h>
#include <string.h>

enum { MAX_RANK = 32 };

typedef struct {
  const Source *source;
  Respelling *out;
  size_t copied;    /* how much of the source is in the rewritten text */
  size_t statement; /* where the latest `%name =` began */
  Interner type_aliases;
  Vec(Token) aliased_types;
} Rewriter;

#define SPAN(rewriter, token) (int)((token).end - (token).begin), (rewriter)->source->text + (token).begin

/* Edits come in the order of the text; one that does not is dropped, and the parser objects instead. */
__attribute__((format(printf, 4, 5))) static void replace(Rewriter *rewriter, size_t begin, size_t end,
                                                          const char *format, ...) {
  if (begin < rewriter->copied) return;
  Text *text = &rewriter->out->text;
  text_append(text, rewriter->source->text + rewriter->copied, begin - rewriter->copied);
  size_t new_begin = text->count;
  va_list arguments;
  va_start(arguments, format);
  text_vprintf(text, format, arguments);
  va_end(arguments);
  for (size_t at = new_begin; at < text->count; at++)
    if (text->at[at] == '\n') text->at[at] = ' ';
  for (size_t at = begin; at < end; at++)
    if (rewriter->source->text[at] == '\n') text_append(text, "\n", 1);
  vec_push(&rewriter->out->edits, (Edit){begin, end, new_begin, text->count});
  rewriter->copied = end;
}

static Token after(const Rewriter *rewriter, Token token) { return scan_token(rewriter->source, token.end); }
static bool is(const Rewriter *rewriter, Token token, const char *text) {
  return scan_is(rewriter->source, token, text);
}

/* From an opening bracket to its closing one. Unclosed, it is the end, and nothing after it matches. */
static Token group(const Rewriter *rewriter, Token opening) {
  if (scan_bracket(rewriter->source, opening) <= 0) return opening;
  enum { MAX_BYTES = 1 << 14 }; /* keeps text with unclosed brackets from taking quadratic time */
  Source near = *rewriter->source;
  if (near.bytes - opening.begin > MAX_BYTES) near.bytes = opening.begin + MAX_BYTES;
  return (Token){TOKEN_MARK, opening.begin, scan_closing(&near, opening).end};
}

/* A word with its <...>, if it has one. */
static Token type_at(const Rewriter *rewriter, Token name) {
  if (is(rewriter, after(rewriter, name), "<")) name.end = group(rewriter, after(rewriter, name)).end;
  return name;
}

/* Steps over keywords and attributes to the type after the next colon. */
static Token type_after(const Rewriter *rewriter, Token token) {
  for (int steps = 0; steps < 8 && !is(rewriter, token, ":"); steps++)
    token = group(rewriter, after(rewriter, token));
  return type_at(rewriter, after(rewriter, token));
}

/* What stands in a shaped type's brackets before any layout or encoding, as in 4x?xf32. */
static Token shape_and_element(const Rewriter *rewriter, Token type) {
  uint32_t alias = 0;
  if (intern_find(&rewriter->type_aliases, rewriter->source->text + type.begin, type.end - type.begin,
                  &alias))
    type = rewriter->aliased_types.at[alias];
  Token token = after(rewriter, scan_token(rewriter->source, type.begin));
  Token inside = {TOKEN_WORD, token.end, token.end};
  while ((token = group(rewriter, after(rewriter, token))).end < type.end && !is(rewriter, token, ","))
    inside.end = token.end;
  return inside;
}

/* Sizes are -1 where dynamic. `element` is what follows them. */
static uint32_t read_shape(const Rewriter *rewriter, Token type, int64_t *sizes, Token *element) {
  const char *text = rewriter->source->text;
  uint32_t rank = 0;
  for (*element = shape_and_element(rewriter, type); rank < MAX_RANK; rank++) {
    size_t at = element->begin;
    sizes[rank] = 0;
    if (at < element->end && text[at] == '?') sizes[rank] = -1, at++;
    for (; at < element->end && text[at] >= '0' && text[at] <= '9' && sizes[rank] < INT64_MAX / 16; at++)
      sizes[rank] = sizes[rank] < 0 ? -1 : sizes[rank] * 10 + (text[at] - '0');
    if (at == element->begin || at >= element->end || text[at] != 'x') break;
    element->begin = at + 1;
  }
  return rank;
}

/* For each dimension that a reassociation lists, the number of its group. */
static void read_groups(const Rewriter *rewriter, Token groups, uint32_t *group_of) {
  uint32_t dim = 0, closed = 0;
  for (Token token = scan_token(rewriter->source, groups.begin); token.end < groups.end;
       token = after(rewriter, token)) {
    closed += is(rewriter, token, "]");
    if (token.kind == TOKEN_WORD && dim < MAX_RANK) group_of[dim++] = closed;
  }
}

/* Before LLVM 19 a group had at most one dynamic size: the source's size over the others. */
static void add_output_shape(Rewriter *rewriter, Token name, const char *dim_op) {
  Token source = after(rewriter, name), groups = group(rewriter, after(rewriter, source));
  if (is(rewriter, after(rewriter, groups), "output_shape")) return;
  Token from = type_after(rewriter, groups), element;
  if (!is(rewriter, after(rewriter, from), "into")) return;
  int64_t sizes[MAX_RANK];
  uint32_t group_of[MAX_RANK] = {0};
  uint32_t rank =
      read_shape(rewriter, type_at(rewriter, after(rewriter, after(rewriter, from))), sizes, &element);
  read_groups(rewriter, groups, group_of);
  Text list = {0};
  for (uint32_t i = 0; i < rank; i++) {
    size_t id = name.begin * MAX_RANK + i;
    if (sizes[i] >= 0) {
      text_printf(&list, "%s%" PRId64, i ? ", " : "", sizes[i]);
      continue;
    }
    uint64_t others = 1;
    for (uint32_t j = 0; j < rank; j++)
      if (group_of[j] == group_of[i] && sizes[j] > 0) others *= (uint64_t)sizes[j];
    replace(rewriter, rewriter->statement, rewriter->statement,
            "%%old$i%zu = arith.constant %u : index %%old$d%zu = %s %.*s, %%old$i%zu : %.*s "
            "%%old$k%zu = arith.constant %" PRIu64
            " : index %%old$%zu = arith.divui %%old$d%zu, %%old$k%zu : index ",
            id, group_of[i], id, dim_op, SPAN(rewriter, source), id, SPAN(rewriter, from), id, others, id, id,
            id);
    text_printf(&list, "%s%%old$%zu", i ? ", " : "", id);
  }
  replace(rewriter, groups.end, groups.end, " output_shape [%s]", text_string(&list));
  vec_free(&list);
}

/* Before LLVM 20 the bufferization casts named only their memref type. */
static void add_tensor_type(Rewriter *rewriter, Token name, const char *new_name) {
  if (!is(rewriter, name, new_name)) replace(rewriter, name.begin, name.end, "%s", new_name);
  Token memref = type_after(rewriter, name), inside = shape_and_element(rewriter, memref);
  if (is(rewriter, after(rewriter, memref), "to")) return;
  if (strstr(new_name, "to_tensor"))
    replace(rewriter, memref.end, memref.end, " to tensor<%.*s>", SPAN(rewriter, inside));
  else
    replace(rewriter, memref.begin, memref.begin, "tensor<%.*s> to ", SPAN(rewriter, inside));
}

/* {fun = #linalg.unary_fn<exp>} became a kind. */
static void name_kind(Rewriter *rewriter, Token name, const char *new_name) {
  Token attributes = group(rewriter, after(rewriter, name)), token = after(rewriter, name);
  while (token.end < attributes.end && !is(rewriter, token, "fun")) token = after(rewriter, token);
  Token kind = group(rewriter, after(rewriter, after(rewriter, after(rewriter, token))));
  if (kind.end < attributes.end)
    replace(rewriter, name.begin, attributes.end, "%s kind=#linalg.elementwise_kind%.*s", new_name,
            SPAN(rewriter, kind));
}

static uint32_t count_values(const Rewriter *rewriter, Token list) {
  uint32_t count = 0;
  for (Token token = scan_token(rewriter->source, list.begin); token.end < list.end;
       token = after(rewriter, token))
    count += rewriter->source->text[token.begin] == '%';
  return count;
}

/* Before LLVM 22 the region of linalg.map had no argument for the init. */
static void add_init_argument(Rewriter *rewriter, Token name, const char *argument) {
  Token token = after(rewriter, name), ins = {0}, element;
  if (is(rewriter, token, "ins")) token = after(rewriter, ins = group(rewriter, after(rewriter, token)));
  if (!is(rewriter, token, "outs")) return;
  Token arguments = after(rewriter, group(rewriter, after(rewriter, token)));
  if (is(rewriter, arguments, "{")) arguments = after(rewriter, group(rewriter, arguments));
  if (!is(rewriter, arguments, "(")) return;
  arguments = group(rewriter, arguments);
  uint32_t count = count_values(rewriter, arguments);
  if (count != count_values(rewriter, ins)) return;
  int64_t sizes[MAX_RANK];
  read_shape(rewriter, type_after(rewriter, after(rewriter, after(rewriter, token))), sizes, &element);
  replace(rewriter, arguments.end - 1, arguments.end - 1, "%s%s: %.*s", count ? ", " : "", argument,
          SPAN(rewriter, element));
}

static void rename_word(Rewriter *rewriter, Token name, const char *new_name) {
  replace(rewriter, name.begin, name.end, "%s", new_name);
}

#define MAPS(loops, lhs, rhs, out)                                                                           \
  " indexing_maps = [affine_map<(" loops ") -> (" lhs ")>, affine_map<(" loops ") -> (" rhs                  \
  ")>, affine_map<(" loops ") -> (" out ")>]"

static const struct {
  const char *old;
  void (*rewrite)(Rewriter *rewriter, Token name, const char *text);
  const char *text;
} SPELLINGS[] = {
    {"arith.maxf", rename_word, "arith.maximumf"},
    {"arith.minf", rename_word, "arith.minimumf"},
    {"tensor.pack", rename_word, "linalg.pack"},
    {"tensor.unpack", rename_word, "linalg.unpack"},
    {"scf.foreach_thread", rename_word, "scf.forall"},
    {"scf.foreach_thread.perform_concurrently", rename_word, "scf.forall.in_parallel"},
    {"operand_segment_sizes", rename_word, "operandSegmentSizes"},
    {"linalg.matmul_transpose_a", rename_word, "linalg.matmul" MAPS("m,n,k", "k,m", "k,n", "m,n")},
    {"linalg.matmul_transpose_b", rename_word, "linalg.matmul" MAPS("m,n,k", "m,k", "n,k", "m,n")},
    {"linalg.batch_matmul_transpose_a", rename_word,
     "linalg.batch_matmul" MAPS("b,m,n,k", "b,k,m", "b,k,n", "b,m,n")},
    {"linalg.batch_matmul_transpose_b", rename_word,
     "linalg.batch_matmul" MAPS("b,m,n,k", "b,m,k", "b,n,k", "b,m,n")},
    {"linalg.matmul_unsigned", rename_word, "linalg.matmul {cast = #linalg.type_fn<cast_unsigned>}"},
    {"linalg.elemwise_unary", name_kind, "linalg.elementwise"},
    {"linalg.elemwise_binary", name_kind, "linalg.elementwise"},
    {"linalg.map", add_init_argument, "%old$init"},
    {"tensor.expand_shape", add_output_shape, "tensor.dim"},
    {"memref.expand_shape", add_output_shape, "memref.dim"},
    {"bufferization.to_tensor", add_tensor_type, "bufferization.to_tensor"},
    {"bufferization.to_memref", add_tensor_type, "bufferization.to_buffer"},
};

static void rewrite_name(Rewriter *rewriter, Token token) {
  /* In generic form, an op's name is a string followed by its operands. Only plain renames apply. */
  bool quoted = token.kind == TOKEN_STRING;
  if (quoted && (token.end - token.begin < 2 || !is(rewriter, after(rewriter, token), "("))) return;
  Token name = {TOKEN_WORD, token.begin + quoted, token.end - quoted};
  /* Unrolled, each test is of a constant letter and length. */
#pragma GCC unroll 32
  for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++)
    if (is(rewriter, name, SPELLINGS[i].old) &&
        (!quoted || (SPELLINGS[i].rewrite == rename_word && !strchr(SPELLINGS[i].text, ' '))))
      SPELLINGS[i].rewrite(rewriter, name, SPELLINGS[i].text);
}

static void note_definition(Rewriter *rewriter, Token name, Token equals) {
  const char *text = rewriter->source->text + name.begin;
  if (*text == '%') rewriter->statement = name.begin;
  if (*text == '!' &&
      intern(&rewriter->type_aliases, text, name.end - name.begin) == rewriter->aliased_types.count)
    vec_push(&rewriter->aliased_types, type_at(rewriter, after(rewriter, equals)));
}

void respell(const Source *source, bool drop_locations, Respelling *respelling) {
  Rewriter rewriter = {.source = source, .out = respelling};
  Token previous = {0};
  for (Token token = scan_token(source, 0); token.kind != TOKEN_END; token = scan_token(source, token.end)) {
    if (is(&rewriter, token, "="))
      note_definition(&rewriter, previous, token);
    else if (drop_locations && is(&rewriter, token, "loc") && !is(&rewriter, previous, "="))
      replace(&rewriter, token.begin, group(&rewriter, after(&rewriter, token)).end, " ");
    else if (token.kind != TOKEN_MARK)
      rewrite_name(&rewriter, token);
    previous = token;
  }
  if (respelling->edits.count)
    text_append(&respelling->text, source->text + rewriter.copied, source->bytes - rewriter.copied);
  intern_free(&rewriter.type_aliases);
  vec_free(&rewriter.aliased_types);
}

size_t respell_source_offset(const Respelling *respelling, size_t offset) {
  for (size_t i = respelling->edits.count; i--;) {
    const Edit *edit = &respelling->edits.at[i];
    if (offset >= edit->new_begin)
      return offset < edit->new_end ? edit->begin : edit->end + (offset - edit->new_end);
  }
  return offset;
}

void respell_free(Respelling *respelling) {
  vec_free(&respelling->text);
  vec_free(&respelling->edits);
}
