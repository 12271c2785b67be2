/* Builds a text file into the program. */
#pragma once

/* At file scope, defines `const char name[]`, local to the source file, as the zero-terminated contents of
 * `path`, a literal relative to the project's root. The Makefile reads dependencies off the macro's uses. */
#define EMBED_TEXT(name, path)                                                                               \
  __asm__(".pushsection .rodata\n" #name ":\n.incbin \"" path "\"\n.byte 0\n.popsection");                   \
  extern const char(name)[] __attribute__((visibility("hidden")))
