/* Runs a script of cases against the student's functions, each case in a process of its own, and
 * records what happened. It knows no right answers: the judge compares.
 *
 * The parts are included and not linked, because one compilation is quicker than several. */

#define _GNU_SOURCE
#include <fcntl.h>
#include <inttypes.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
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
#ifdef __APPLE__
#include <mach-o/dyld.h>
#include <mach-o/getsect.h>
#include <mach-o/ldsyms.h>
#endif

/* Written by the judge: the project's structs, and GAME, ROW_COUNT and so on for their names. */
#include "interface.h"

#ifdef SANITIZED
void __asan_poison_memory_region(void const volatile *, size_t);
void __asan_unpoison_memory_region(void const volatile *, size_t);
#define POISON __asan_poison_memory_region
#define UNPOISON __asan_unpoison_memory_region
#else
#define POISON(start, size) ((void)0)
#define UNPOISON(start, size) ((void)0)
#endif

#define EXIT_OVERRAN 3
#define EXIT_TROUBLE 4
#define MAX_FUNCTIONS 32
/* More than any right answer. */
#define MAX_TEXT (2 << 20)
#define MAX_PRINTS 2000
#define MAX_FILE_BYTES (64 << 20)
#define STDOUT "stdout.txt"
#define STDERR "stderr.txt"

/* The call that is being made. */
static volatile bool is_in_call;
static unsigned call_number;
static long steps, budget, food_count;
static bool called[MAX_FUNCTIONS][128];

static void begin_stop(void);
static void end_stop(void);

#include "record.c"

#include "heap.c"

#include "libc.c"

#include "leaks.c"

#include "stop.c"

#include "script.c"

#include "state.c"

#include "call.c"

/* A debugger breaks here. */
static void before_last_call(void) {}

static void run_case(void) {
  state_t state = {0};
  for (bool can_go_on = true; can_go_on;) {
    char command = next_letter();
    if (command == 'g') {
      for (block_t *block = blocks; block < blocks + block_count; block++) {
        block->was_reported = true;
      }
      state.game = next_game();
    } else if (command == 'i') {
      state.is_piped = next_number();
      state.input = next_text();
    } else if (command == 'a') {
      long function = next_number(), character = next_number();
      has_stand_in[function][character] = true;
      stand_in[function][character] = (int)next_number();
    } else if (command == 'b') {
      before_last_call();
    } else {
      can_go_on = command == 'c' && next_call(&state);
    }
  }
}

static void redirect(int descriptor, const char *path) {
  int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
  if (file < 0 || dup2(file, descriptor) < 0) {
    _exit(EXIT_TROUBLE);
  }
  close(file);
}

/* Runs the case in a child, and returns its exit code, or -1 if it has none. */
static int run_case_apart(void) {
  int status = 0;
  fflush(records);
  pid_t child = fork();
  if (child == 0) {
    redirect(STDOUT_FILENO, STDOUT);
    redirect(STDERR_FILENO, STDERR);
    start_ticking();
    run_case();
    _exit(EXIT_SUCCESS);
  }
  if (child < 0 || waitpid(child, &status, 0) < 0) {
    return EXIT_TROUBLE;
  }
  put("\n{\"ended\":{");
  put_file("stdout", STDOUT, MAX_PRINTS);
  put(",");
  put_file("stderr", STDERR, MAX_PRINTS);
  put("}}\n");
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

/* driver SCRIPT RECORDS [--debug] */
int main(int count, char **arguments) {
  struct rlimit file_size = {MAX_FILE_BYTES, MAX_FILE_BYTES};
  /* Under a debugger there is one case, with no fork and no clock. */
  bool is_debugging = count > 3;
  records = count > 2 ? fopen(arguments[2], "a") : NULL;
  if (!records || !open_script(arguments[1]) || !start_heap()) {
    perror("the driver cannot start");
    return EXIT_TROUBLE;
  }
  setrlimit(RLIMIT_FSIZE, &file_size);
  signal(SIGXFSZ, SIG_IGN);
  start_watching(__builtin_frame_address(0));
  while (next_letter() == 'k') {
    budget = next_number();
    bool overrun_ends_script = next_number();
    text_t commands = next_text();
    const char *rest = script;
    script = commands.bytes;
    if (is_debugging) {
      run_case();
      return EXIT_SUCCESS;
    }
    int code = run_case_apart();
    if (code == EXIT_TROUBLE) {
      return EXIT_TROUBLE;
    } else if (code == EXIT_OVERRAN && overrun_ends_script) {
      break;
    }
    script = rest;
  }
  put("\"finished\"\n");
  return EXIT_SUCCESS;
}
