#include "rules/catalog.h"

#include "rules/search.h"

/* Some lines of comment and the code that follows them, up to a blank line or the next comment. */
typedef struct {
  const char *comment, *code, *end;
} Paragraph;

static const char *next_line(const char *line) {
  line += strcspn(line, "\n");
  return line + (*line == '\n');
}

static bool next_paragraph(Paragraph *paragraph) {
  const char *at = paragraph->comment = paragraph->end + strspn(paragraph->end, "\n");
  while (*at == ';') at = next_line(at);
  paragraph->code = at;
  while (*at && *at != '\n' && *at != ';') at = next_line(at);
  paragraph->end = at;
  return at > paragraph->comment;
}

static void print_comment(const Paragraph *paragraph, const char *indent, Text *out) {
  for (const char *line = paragraph->comment; line < paragraph->code; line = next_line(line)) {
    const char *words = line + strspn(line, "; ");
    text_printf(out, "%s%.*s\n", indent, (int)strcspn(words, "\n"), words);
  }
}

static void print_names(const Paragraph *paragraph, Text *out) {
  static const char KEYWORD[] = ":name \"";
  for (const char *at = paragraph->code; (at = strstr(at, KEYWORD)) && at < paragraph->end;) {
    at += strlen(KEYWORD);
    text_printf(out, "  %.*s\n", (int)strcspn(at, "\""), at);
  }
}

static int stem_length(const Source *file) { return (int)strcspn(file->name, "."); }

/* The first file only declares the language. */
void catalog_print_list(Text *out) {
  Source file;
  for (size_t number = 1; search_rule_file(number, &file); number++) {
    text_printf(out, "%s%.*s\n", number > 1 ? "\n" : "", stem_length(&file), file.name);
    for (Paragraph paragraph = {.end = file.text}; next_paragraph(&paragraph);) {
      if (paragraph.comment > file.text) text_printf(out, "\n");
      print_comment(&paragraph, "  ; ", out);
      print_names(&paragraph, out);
    }
  }
}

void catalog_print_markdown(Text *out) {
  Source file;
  for (size_t number = 0; search_rule_file(number, &file); number++) {
    text_printf(out, "\n### %.*s\n", stem_length(&file), file.name);
    for (Paragraph paragraph = {.end = file.text}; next_paragraph(&paragraph);) {
      if (paragraph.code > paragraph.comment) text_printf(out, "\n");
      print_comment(&paragraph, "", out);
      if (paragraph.end > paragraph.code)
        text_printf(out, "\n```lisp\n%.*s```\n", (int)(paragraph.end - paragraph.code), paragraph.code);
    }
  }
}
