#include "cli/terminal.h"

#include "base/clock.h"
#include "cli/command.h"
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BAR_WIDTH = 24, DEFAULT_COLUMNS = 80 };
static const double REDRAW_SECONDS = 0.1, ESTIMATE_AFTER_SECONDS = 0.5;
static const char ERASE_LINE[] = "\r\033[K";

/* The process has one terminal, and a signal handler can reach only static storage. */
static struct {
  volatile sig_atomic_t line_drawn, catches_interrupt, interrupted;
  char phase[64];
  size_t first_done, last_done;
  double phase_start, last_draw;
} terminal;

static bool is_interactive(void) {
  const char *kind = getenv("TERM");
  return isatty(STDERR_FILENO) && !(kind && !strcmp(kind, "dumb"));
}

void command_progress_clear(void) {
  if (terminal.line_drawn && write(STDERR_FILENO, ERASE_LINE, sizeof ERASE_LINE - 1) > 0)
    terminal.line_drawn = false;
}

static void add_bar(Text *line, size_t done, size_t total, double elapsed) {
  text_printf(line, " [");
  for (size_t cell = 0; cell < BAR_WIDTH; cell++)
    text_append(line, cell < done * BAR_WIDTH / total ? "#" : "-", 1);
  text_printf(line, "] %zu/%zu", done, total);
  if (done == terminal.first_done || elapsed < ESTIMATE_AFTER_SECONDS) return;
  long left = 1 + (long)(elapsed * (double)(total - done) / (double)(done - terminal.first_done));
  text_printf(line, ", %ld:%02ld left", left / 60, left % 60);
}

static void draw_line(size_t done, size_t total, double elapsed) {
  Text line = {0};
  text_printf(&line, "%s", terminal.phase);
  if (total)
    add_bar(&line, done, total, elapsed);
  else if (done)
    text_printf(&line, " %zu", done);
  struct winsize window = {0};
  int columns = !ioctl(STDERR_FILENO, TIOCGWINSZ, &window) && window.ws_col ? window.ws_col : DEFAULT_COLUMNS;
  terminal.line_drawn = true;
  (void)fprintf(stderr, "%s%.*s", ERASE_LINE, columns - 1, text_string(&line));
  vec_free(&line);
}

static void report(void *context, const char *phase, size_t done, size_t total) {
  (void)context;
  double now = clock_seconds();
  if (done < terminal.last_done || strncmp(phase, terminal.phase, sizeof terminal.phase - 1) != 0) {
    (void)snprintf(terminal.phase, sizeof terminal.phase, "%s", phase);
    terminal.phase_start = now;
    terminal.first_done = done;
  }
  terminal.last_done = done;
  if (total && done >= total) {
    command_progress_clear();
  } else if (now - terminal.last_draw >= REDRAW_SECONDS) {
    terminal.last_draw = now;
    draw_line(done, total, now - terminal.phase_start);
  }
}

const Progress *command_progress(void) {
  static const Progress drawing = {.report = report}, silent = {0};
  return is_interactive() ? &drawing : &silent;
}

static void on_interrupt(int number) {
  command_progress_clear();
  if (terminal.catches_interrupt && !terminal.interrupted) {
    terminal.interrupted = true;
    return;
  }
  /* Dying of the signal, not exiting, tells a calling shell to stop its own loop too. */
  (void)signal(number, SIG_DFL);
  (void)raise(number);
}

const volatile sig_atomic_t *command_catch_interrupt(void) {
  terminal.catches_interrupt = true;
  return &terminal.interrupted;
}

void terminal_start(void) {
  /* A shell starts background jobs deaf to Ctrl-C, and they should stay so. */
  if (signal(SIGINT, on_interrupt) == SIG_IGN) (void)signal(SIGINT, SIG_IGN);
}

void terminal_print_errors(const Diag *diag) {
  command_progress_clear();
  const char *rest = text_string(&diag->messages), *no_color = getenv("NO_COLOR");
  static const char LABEL[] = "error:";
  if (is_interactive() && !(no_color && *no_color))
    for (const char *label; (label = strstr(rest, LABEL)); rest = label + strlen(LABEL))
      (void)fprintf(stderr, "%.*s\033[1;31m%s\033[0m", (int)(label - rest), rest, LABEL);
  (void)fputs(rest, stderr);
}
