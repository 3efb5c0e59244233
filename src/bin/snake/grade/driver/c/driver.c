/* Loads the student's code as a library, runs a script of cases against it, each case in a process
 * of its own, and records what happened. It knows no right answers: the judge compares.
 *
 * It is the same program for every project, and sees none of the student's headers or names. The
 * parts are included and not linked, because one compilation is quicker than several. */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <unwind.h>

#include "shim.h"

#define EXIT_TROUBLE 4
#define MAX_FUNCTIONS 32
/* More than any right answer. */
#define MAX_TEXT (2 << 20)
#define MAX_PRINTS 2000
#define MAX_FILE_BYTES (64 << 20)
#define STDOUT "stdout.txt"
#define STDERR "stderr.txt"

#define least(one, other) ((size_t)(one) < (size_t)(other) ? (size_t)(one) : (size_t)(other))

/* The call that is being made. */
void *__snake_caller;
volatile long __snake_steps, __snake_budget = LONG_MAX;
static volatile bool is_in_call;
static unsigned call_number;
static int call_function;
static bool called[MAX_FUNCTIONS][128];

/* The case that it belongs to. */
static long case_budget;
static bool is_small_case;

/* What a case's process tells the driver's, through shared memory. */
static struct {
  bool has_overrun;
  bool has_trouble;
} *shared;

/* Where the judge reads why the driver gave up. A case's own standard error is a file. */
static int log_file = STDERR_FILENO;

/* Gives up because the machine lacks something. That is never the student's fault. */
static void trouble(const char *what, const char *cause) {
  const char *parts[] = {what, ": ", cause, "\n"};
  for (size_t index = 0; index < sizeof parts / sizeof *parts; index++) {
    if (write(log_file, parts[index], strlen(parts[index])) < 0) {
      break;
    }
  }
  if (shared) {
    shared->has_trouble = true;
  }
  _exit(EXIT_TROUBLE);
}

static void require(bool has_worked, const char *what) {
  if (!has_worked) {
    trouble(what, strerror(errno));
  }
}

/* Addresses whose pages cost nothing until they are used. */
static void *reserve(size_t size, int sharing) {
  void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, sharing | MAP_ANON | MAP_NORESERVE, -1, 0);
  require(memory != MAP_FAILED, "cannot reserve memory, which `ulimit -v` or `-d` may forbid");
  return memory;
}

#include "library.c"

#include "record.c"

#include "trace.c"

#include "heap.c"

#include "leaks.c"

#include "libc.c"

#include "hang.c"

#include "crash.c"

#include "script.c"

#include "state.c"

#include "call.c"

/* A debugger breaks here. */
static void before_last_call(void) {}

static void run_case(void) {
  for (bool can_go_on = true; can_go_on;) {
    char command = next_letter();
    if (command == 'g') {
      forget_blocks();
      game = next_game(game);
    } else if (command == 'i') {
      is_input_piped = next_number();
      input = next_text();
    } else if (command == 'a') {
      long function = next_number(), character = next_number();
      has_stand_in[function][character] = true;
      stand_in[function][character] = (int)next_number();
    } else if (command == 'r') {
      case_budget = next_number();
      detour_decision = next_number();
      start_replay(next_number());
    } else if (command == 'b') {
      before_last_call();
    } else {
      can_go_on = command == 'c' && next_call();
    }
  }
}

/* A small case prints line by line, so that its prints survive however it ends. */
static void redirect(FILE *stream, const char *path, char buffer[BUFSIZ]) {
  int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
  require(file >= 0 && dup2(file, fileno(stream)) >= 0, "cannot create a temporary file");
  close(file);
  setvbuf(stream, buffer, is_small_case ? _IOLBF : _IOFBF, BUFSIZ);
}

static void run_case_in_child(void) {
  static char buffers[2][BUFSIZ];
  pid_t child = fork();
  require(child >= 0, "cannot start a process, which `ulimit -u` may forbid");
  if (child == 0) {
    redirect(stdout, STDOUT, buffers[0]);
    redirect(stderr, STDERR, buffers[1]);
    set_stack_size();
    use_spare_stack();
    start_ticking();
    run_case();
    _exit(EXIT_SUCCESS);
  }
  int status = 0;
  require(waitpid(child, &status, 0) == child, "cannot wait for a process");
  if (shared->has_trouble) {
    _exit(EXIT_TROUBLE);
  } else if (WIFSIGNALED(status) && (WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGXCPU)) {
    trouble("the system stopped a case, for lack of memory or by `ulimit -t`",
            strsignal(WTERMSIG(status)));
  }
  put_signed("\n{\"ended\":{\"exit_code\":", WIFEXITED(status) ? WEXITSTATUS(status) : -1);
  put_file(",\"stdout\":", STDOUT, MAX_PRINTS);
  put_file(",\"stderr\":", STDERR, MAX_PRINTS);
  end_record("}}");
}

static void start(void) {
  struct rlimit file_size = {MAX_FILE_BYTES, MAX_FILE_BYTES};
  require(setrlimit(RLIMIT_FSIZE, &file_size) == 0, "`ulimit -f` allows no file of 64 MiB");
  signal(SIGXFSZ, SIG_IGN);
  /* A parent that ignores this signal would pass that on, and a case's exit code would be lost. */
  signal(SIGCHLD, SIG_DFL);
  log_file = dup(STDERR_FILENO);
  shared = reserve(sizeof *shared, MAP_SHARED);
  start_heap();
}

/* driver [LIBRARY SCRIPT RECORDS [--debug]]
 *
 * With no arguments it only shows that it can start. */
int main(int count, char **arguments) {
  start();
  if (count < 4) {
    return EXIT_SUCCESS;
  }
  open_script(arguments[2]);
  open_records(arguments[3]);
  catch_crashes(__builtin_frame_address(0));
  /* From here on the student's code may run, starting with its constructors. */
  end_record("\"started\"");
  open_library(arguments[1]);
  while (next_letter() == 'k') {
    case_budget = next_number();
    is_small_case = next_number();
    text_t commands = next_text();
    const char *rest = script;
    script = commands.bytes;
    /* Under a debugger there is one case, with no fork and no timer. */
    if (count > 4) {
      run_case();
      break;
    }
    shared->has_overrun = false;
    run_case_in_child();
    if (shared->has_overrun && is_small_case) {
      break;
    }
    script = rest;
  }
  end_record("\"finished\"");
  /* The student's destructors belong to a case, and must not run here. */
  _exit(EXIT_SUCCESS);
}
