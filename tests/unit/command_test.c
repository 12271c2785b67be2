/* Runs command_main in a child process, on a small table of commands, through a pipe or a terminal. */
#include "base/memory.h"
#include "cli/command.h"
#include "tests/unit/unit.h"
#include <inttypes.h>
#include <pty.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
  bool exact;
  uint64_t jobs;
} Shared;

typedef struct {
  const char *output;
  Strings disabled;
  double seconds;
  Shared shared;
} Settings;

static const Option OWN[] = {
    {"output", 'o', OPTION_STRING, offsetof(Settings, output), "FILE", "Write here"},
    {"disable", 0, OPTION_STRINGS, offsetof(Settings, disabled), "RULE", "Skip a rule"},
    {"seconds", 0, OPTION_NUMBER, offsetof(Settings, seconds), "N", "Time limit"},
    {0},
};
static const Option SHARED[] = {
    {"exact", 0, OPTION_FLAG, offsetof(Shared, exact), NULL, "Keep every bit"},
    {"jobs", 'j', OPTION_COUNT, offsetof(Shared, jobs), "N", "Workers"},
    {0},
};

static int echo(const void *untyped, const Strings *operands, Diag *diag) {
  (void)diag;
  const Settings *settings = untyped;
  printf("%s %g %d %" PRIu64, settings->output, settings->seconds, settings->shared.exact,
         settings->shared.jobs);
  vec_each (rule, &settings->disabled) printf(" !%s", *rule);
  vec_each (operand, operands) printf(" <%s>", *operand);
  return EXIT_OK;
}

static int work(const void *settings, const Strings *operands, Diag *diag) {
  (void)settings;
  const volatile sig_atomic_t *interrupted =
      strcmp(operands->at[0], "catch") ? NULL : command_catch_interrupt();
  progress_report(command_progress(), "working", 1, 4);
  if (!strcmp(operands->at[0], "slow"))
    usleep(600000);
  else if (strcmp(operands->at[0], "quick") != 0)
    (void)raise(SIGINT);
  progress_report(command_progress(), "working", 3, 4);
  diag_error(diag, "file", "%s", interrupted && *interrupted ? "stopped" : "broken");
  return EXIT_FAILED;
}

static const Command ECHO_COMMAND = {
    .name = "echo",
    .operands = "FILE [FILE]",
    .summary = "Prints its settings",
    .examples = "tool echo a\ntool echo -o b a",
    .min_operands = 1,
    .max_operands = 2,
    .groups = {{OWN, 0}, {SHARED, offsetof(Settings, shared)}},
    .settings_bytes = sizeof(Settings),
    .defaults = &(Settings){.output = "-", .shared.jobs = 1},
    .run = echo,
};
static const Command WORK_COMMAND = {.name = "db work",
                                     .operands = "HOW",
                                     .summary = "Fails",
                                     .examples = "tool db work quick",
                                     .min_operands = 1,
                                     .max_operands = 1,
                                     .run = work};

static int run_tool(const char *line) {
  char words[256], *argv[32] = {"tool"};
  int argc = 1;
  (void)snprintf(words, sizeof words, "%s", line);
  for (char *word = strtok(words, " "); word; word = strtok(NULL, " ")) argv[argc++] = word;
  const Command *const commands[] = {&ECHO_COMMAND, &WORK_COMMAND};
  (void)signal(SIGINT, SIG_DFL);
  return command_main("tool", "Tests commands", commands, COUNT_OF(commands), argc, argv);
}

/* `ends` are the reading and the writing end of the child's output. A signal counts as a negative status. */
static void expect_through(const int ends[2], const char *line, int status, const char *part) {
  (void)fflush(NULL);
  pid_t child = fork();
  if (!child)
    _exit(dup2(ends[1], STDOUT_FILENO) < 0 || dup2(ends[1], STDERR_FILENO) < 0 ? 99 : run_tool(line));
  close(ends[1]);
  char output[4096] = {0};
  for (ssize_t used = 0, got; (got = read(ends[0], output + used, sizeof output - 1 - used)) > 0;)
    used += got;
  close(ends[0]);
  int ended = 0;
  waitpid(child, &ended, 0);
  ck_assert_msg(strstr(output, part), "'%s' printed: %s", line, output);
  ck_assert_int_eq(WIFEXITED(ended) ? WEXITSTATUS(ended) : -WTERMSIG(ended), status);
}

static void expect(const char *line, int status, const char *part) {
  int ends[2];
  ck_assert(!pipe(ends));
  expect_through(ends, line, status, part);
}

static void expect_on_terminal(const char *line, int status, const char *part) {
  int ends[2];
  ck_assert(!openpty(&ends[0], &ends[1], NULL, NULL, NULL) && !setenv("TERM", "xterm", 1));
  expect_through(ends, line, status, part);
}

START_TEST(options_take_every_spelling) {
  expect("echo a", 0, "- 0 0 1 <a>");
  expect("echo --output x a --seconds=0.5 --exact -j2 --disable r --disable=s=t b", 0,
         "x 0.5 1 2 !r !s=t <a> <b>");
  expect("echo -o - -j 3 - -- --exact", 0, "- 0 0 3 <-> <--exact>");
}

START_TEST(bad_usage_exits_2) {
  expect("", 2, "Usage: tool COMMAND");
  expect("ecoh", 2, "unknown command 'ecoh'; did you mean 'echo'?");
  expect("db", 2, "'db' needs a subcommand: work\n");
  expect("echoes", 2, "did you mean 'echo'?");
  expect("-V", 2, "unknown command '-V'\n");
  expect("db wrok", 2, "did you mean 'db work'?");
  expect("echo a --exatc", 2, "unknown option '--exatc'; did you mean '--exact'?\nTry 'tool echo --help'.");
  expect("echo a -output=x", 2, "unknown option '-output'; did you mean '--output'?");
  expect("echo a --exact=1", 2, "--exact takes no value");
  expect("echo a -o", 2, "--output needs a value");
  expect("echo a -o --exact", 2, "--output needs a value");
  expect("echo a -j -1", 2, "not '-1'");
  expect("echo a -j 99999999999999999999", 2, "needs a whole number");
  expect("echo a --seconds nan", 2, "not 'nan'");
  expect("echo", 2, "missing operand: 'echo' takes FILE [FILE]");
  expect("echo a b c", 2, "unexpected operand 'c'");
}

START_TEST(the_tables_describe_themselves) {
  expect("--version", 0, "tool 0.");
  expect("db --help", 0, "  db work     Fails\n");
  expect("echo --help", 0, "  -j, --jobs N                Workers (default: 1)\n");
  expect("help db work", 0, "Usage: tool db work");
  expect("echo -h", 0, "Examples:\n  tool echo a\n  tool echo -o b a\n");
  expect("--man-page", 0, ".TP\n.B \\-o, \\-\\-output FILE\nWrite here (default: \\-)\n");
  expect("--bash-completion", 0, "words='--help --output --disable --seconds --exact --jobs'");
}

START_TEST(progress_and_colour_need_a_terminal) {
  ck_assert(!unsetenv("NO_COLOR"));
  expect("db work quick", 1, "file: error: broken\n");
  expect_on_terminal("db work quick", 1, "\r\033[Kfile: \033[1;31merror:\033[0m broken");
  ck_assert(!setenv("NO_COLOR", "1", 1));
  expect_on_terminal("db work quick", 1, "\r\033[Kfile: error: broken");
  expect_on_terminal("db work slow", 1, "working [##################------] 3/4, 0:");
}

START_TEST(an_interrupt_erases_the_progress_line) {
  expect_on_terminal("db work die", -SIGINT, "1/4\r\033[K");
  expect("db work catch", 1, "stopped");
}

Suite *unit_suite(void) {
  return UNIT_SUITE("command", options_take_every_spelling, bad_usage_exits_2, the_tables_describe_themselves,
                    progress_and_colour_need_a_terminal, an_interrupt_erases_the_progress_line);
}
