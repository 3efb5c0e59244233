/* Loads the student's code as a library, runs a script of cases against it in child processes,
 * and records what happened. It knows no right answers: the judge compares.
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
/* Whether it has changed something that the next case would notice. */
static bool needs_fresh_process;

/* What a case's process tells the driver's, through shared memory. */
static struct {
  const char *next_case;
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

/* Emptying a file would make some file systems write it to disk, so this makes a new one. */
static int create_file(const char *path) {
  unlink(path);
  int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
  require(file >= 0, "cannot create a temporary file");
  return file;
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

#include "cases.c"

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
  run_script(count > 4);
  end_record("\"finished\"");
  /* The student's destructors belong to a case, and must not run here. */
  _exit(EXIT_SUCCESS);
}
