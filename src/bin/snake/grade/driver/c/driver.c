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
#define EXIT_DISTURBED 5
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
#define MIN_OPEN_FILES 64

#define least(one, other) ((size_t)(one) < (size_t)(other) ? (size_t)(one) : (size_t)(other))

/* The call that is being made. */
void *__snake_caller;
volatile long __snake_steps, __snake_budget = LONG_MAX;
static volatile bool is_in_call;
static unsigned call_number;
static int call_function;
/* The most of a board or a line that is recorded after this call. */
static size_t max_text;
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
  bool has_called;
  /* Whether the case left something that a later call in its process could notice. */
  bool has_left_state;
  /* The exit code with which the driver has to give up, or 0. */
  int failure;
} *shared;

/* The stream that the student's function is given to print to. NULL once that is closed. */
static FILE *given_writer;

/* The files that take a case's standard output and standard error. */
static int stdout_file, stderr_file;

/* The driver's original standard error, which the judge reads. A case redirects its own. */
static int log_file = STDERR_FILENO;

static void give_up(int code, const char *what, const char *cause) {
  const char *parts[] = {what, ": ", cause, "\n"};
  for (size_t index = 0; index < sizeof parts / sizeof *parts; index++) {
    if (write(log_file, parts[index], strlen(parts[index])) < 0) {
      break;
    }
  }
  if (shared) {
    shared->failure = code;
  }
  _exit(code);
}

/* Gives up for a reason that is not the student's fault, such as a full disk. */
static void trouble(const char *what, const char *cause) { give_up(EXIT_TROUBLE, what, cause); }

/* The driver has used its files before the first call. After that, only the student's code can
 * bring about these errors, as by closing a file of ours or by leaving too many open. */
static bool is_students_doing(int error) {
  bool is_about_files = error == EBADF || error == EMFILE || error == EFBIG || error == EISDIR ||
                        error == EACCES || error == EPERM || error == ENOENT;
  return is_about_files && shared && shared->has_called;
}

static void require(bool has_worked, const char *what) {
  if (!has_worked) {
    give_up(is_students_doing(errno) ? EXIT_DISTURBED : EXIT_TROUBLE, what, strerror(errno));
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
  int file = open(path, O_RDWR | O_CREAT | O_TRUNC, 0600);
  require(file >= 0, "cannot create a temporary file");
  return file;
}

/* The student's code cannot come upon this file by its name. */
static int unnamed_file(void) {
  int file = create_file(".unnamed");
  unlink(".unnamed");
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

#include "changes.c"

#include "call.c"

#include "program.c"

#include "cases.c"

static void start(void) {
  struct rlimit file_size = {MAX_FILE_BYTES, MAX_FILE_BYTES};
  require(setrlimit(RLIMIT_FSIZE, &file_size) == 0, "`ulimit -f` allows no file of 64 MiB");
  signal(SIGXFSZ, SIG_IGN);
  if (getdtablesize() < MIN_OPEN_FILES) {
    trouble("`ulimit -n` allows too few open files", "it takes 64");
  }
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
  if (!is_debugged) {
    /* Our files lose their names, so that the student's code may use any name for its own. */
    for (int index = 1; index < count; index++) {
      unlink(arguments[index]);
    }
  }
  run_script(is_debugged);
  /* The student's destructors belong to a case, and must not run here. */
  _exit(EXIT_SUCCESS);
}
