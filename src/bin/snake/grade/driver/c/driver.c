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

#include "probe.h"
#include "shim.h"

#define EXIT_TROUBLE 4
#define MAX_FUNCTIONS 32
/* How many characters a helper can be asked about. */
#define CHARACTERS 128
/* An address below this is a null pointer plus an offset. */
#define NULL_PAGE_END 4096
/* The most of a board or a line that is recorded. Any right answer is shorter. */
#define MAX_TEXT (2 << 20)
/* The most that is recorded of what a case prints to each standard stream. */
#define MAX_PRINTED_BYTES 2000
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
static bool called[MAX_FUNCTIONS][CHARACTERS];

/* The case that is running. */
static long case_budget;
static bool is_small_case;
/* Whether the case has changed something that the next case would notice. */
static bool needs_fresh_process;

/* Shared memory, through which a case's process reports to its parent. */
static struct {
  const char *next_case;
  bool has_overrun;
  bool has_trouble;
} *shared;

/* The driver's original standard error, which the judge reads. A case redirects its own. */
static int log_file = STDERR_FILENO;

/* Gives up for a reason that is not the student's fault, such as a full disk. */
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

/* Reserves addresses. Their pages take no memory until they are used. */
static void *reserve(size_t size, int sharing) {
  int flags = sharing | MAP_ANON | MAP_NORESERVE;
  void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, flags, -1, 0);
  require(memory != MAP_FAILED, "cannot reserve memory, which `ulimit -v` or `-d` may forbid");
  return memory;
}

/* Removes any old file first, because truncating one makes some file systems write it to disk. */
static int create_file(const char *path) {
  unlink(path);
  int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
  require(file >= 0, "cannot create a temporary file");
  return file;
}

#include "library.c"

#include "record.c"

#include "trace.c"

#include "blocks.c"

#include "heap.c"

#include "leaks.c"

#include "libc.c"

#include "hang.c"

#include "crash.c"

#include "script.c"

#include "state.c"

#include "call.c"

#include "program.c"

#include "cases.c"

static void start(void) {
  struct rlimit file_size = {MAX_FILE_BYTES, MAX_FILE_BYTES};
  require(setrlimit(RLIMIT_FSIZE, &file_size) == 0, "`ulimit -f` allows no file of 64 MiB");
  signal(SIGXFSZ, SIG_IGN);
  /* If the driver inherited an ignored SIGCHLD, `waitpid` could not get a case's exit code. */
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
  bool is_debugged = count > 4;
  run_script(is_debugged);
  end_record("\"finished\"");
  /* The student's destructors belong to a case, and must not run here. */
  _exit(EXIT_SUCCESS);
}
