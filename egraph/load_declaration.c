/* Forms that declare sorts, tables and rulesets. */
#include "base/memory.h"
#include "egraph/load.h"

static bool expect_name(const Reader *reader, const Form *form) {
  const char *name = form_symbol(reader, form);
  return (*name && *name != ':') || form_error(reader, form, "expected a name");
}

static bool already_declared(const Reader *reader, const Form *name) {
  return form_error(reader, name, "'%s' is already declared", form_symbol(reader, name));
}

static bool declare_sort(const Reader *reader, const Form *name) {
  return expect_name(reader, name) &&
         (egraph_declare_class_sort(reader->graph, form_symbol(reader, name)) != EGRAPH_NONE ||
          already_declared(reader, name));
}

static bool read_sort(const Reader *reader, const Form *name, uint32_t *sort) {
  if (!expect_name(reader, name)) return false;
  *sort = form_meaning(reader, name)->sort;
  return *sort != EGRAPH_NONE || form_error(reader, name, "sort '%s' is not declared, or is not supported",
                                            form_symbol(reader, name));
}

static bool declare_table(const Reader *reader, const Form *name, const Form *sorts, uint32_t arity,
                          uint32_t result) {
  if (!expect_name(reader, name)) return false;
  if (arity > EGRAPH_MAX_ARITY)
    return form_error(reader, &sorts[EGRAPH_MAX_ARITY], "a table takes at most %d arguments",
                      EGRAPH_MAX_ARITY);
  EgraphSignature signature = {.name = form_symbol(reader, name), .arity = arity, .result = result};
  for (uint32_t i = 0; i < arity; i++)
    if (!read_sort(reader, &sorts[i], &signature.arguments[i])) return false;
  return egraph_declare_table(reader->graph, &signature) != EGRAPH_NONE || already_declared(reader, name);
}

/* For the table declared last. */
static bool read_constructor_options(const Reader *reader, const Form *form, uint32_t first) {
  const Form *cost = NULL, *unextractable = NULL;
  const FormOption options[] = {{":cost", false, FORM_INTEGER, &cost},
                                {":unextractable", true, FORM_SYMBOL, &unextractable}};
  if (!egraph_read_options(reader, form, first, options, COUNT_OF(options))) return false;
  int64_t amount = cost ? egraph_integer_value(reader->graph, cost->value) : 1;
  if (cost && (amount < 0 || amount > UINT32_MAX))
    return form_error(reader, cost, "a cost lies between 0 and %u", UINT32_MAX);
  vec_last(&reader->graph->tables).cost = (uint32_t)amount;
  vec_last(&reader->graph->tables).unextractable = unextractable;
  return true;
}

/* `name` is followed by `count` variants. */
static bool declare_variants(const Reader *reader, const Form *name, uint32_t count) {
  for (const Form *variant = name + 1; variant <= name + count; variant++) {
    if (!variant->count) return form_error(reader, variant, "expected (Constructor Sort...)");
    uint32_t end = 1;
    while (end < variant->count && form_symbol(reader, &variant->items[end])[0] != ':') end++;
    if (!declare_table(reader, variant->items, variant->items + 1, end - 1,
                       form_meaning(reader, name)->sort) ||
        !read_constructor_options(reader, variant, end))
      return false;
  }
  return true;
}

static bool declare_listed_table(const Reader *reader, const Form *form, uint32_t result) {
  const Form *sorts = &form->items[2];
  if (sorts->kind != FORM_LIST) return form_error(reader, sorts, "expected a list of sorts");
  return declare_table(reader, &form->items[1], sorts->items, sorts->count, result);
}

bool egraph_load_sort(Loader *loader, const Form *form) {
  const Reader *reader = &loader->reader;
  if (form->count == 2) return declare_sort(reader, &form->items[1]);
  const char *container = form_head(reader, &form->items[2]);
  return form_error(reader, &form->items[2], "container sorts such as '%s' are not supported",
                    *container ? container : "Vec");
}

bool egraph_load_datatype(Loader *loader, const Form *form) {
  return declare_sort(&loader->reader, &form->items[1]) &&
         declare_variants(&loader->reader, &form->items[1], form->count - 2);
}

bool egraph_load_datatypes(Loader *loader, const Form *form) {
  const Reader *reader = &loader->reader;
  for (uint32_t i = 1; i < form->count; i++) {
    if (!form->items[i].count)
      return form_error(reader, &form->items[i], "expected (Name (Constructor Sort...)...)");
    if (!declare_sort(reader, form->items[i].items)) return false;
  }
  for (uint32_t i = 1; i < form->count; i++)
    if (!declare_variants(reader, form->items[i].items, form->items[i].count - 1)) return false;
  return true;
}

bool egraph_load_constructor(Loader *loader, const Form *form) {
  const Reader *reader = &loader->reader;
  uint32_t result = 0;
  if (!read_sort(reader, &form->items[3], &result)) return false;
  if (!egraph_is_class_sort(reader->graph, result))
    return form_error(reader, &form->items[3], "a constructor's sort must come from 'sort' or 'datatype'");
  return declare_listed_table(reader, form, result) && read_constructor_options(reader, form, 4);
}

bool egraph_load_relation(Loader *loader, const Form *form) {
  return declare_listed_table(&loader->reader, form, EGRAPH_NONE);
}

bool egraph_load_ruleset(Loader *loader, const Form *form) {
  const Reader *reader = &loader->reader;
  const Form *name = &form->items[1];
  if (!expect_name(reader, name)) return false;
  if (form_meaning(reader, name)->ruleset != EGRAPH_NONE) return already_declared(reader, name);
  form_meaning(reader, name)->ruleset = reader->graph->ruleset_count++;
  return true;
}
