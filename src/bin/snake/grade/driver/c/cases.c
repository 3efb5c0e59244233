/* Running the script's cases, each as if it had a process of its own.
 *
 * Starting a process costs more than a small case does. So a process goes on to the next small case
 * for as long as the student's code has changed nothing that the next case could notice. */

/* Beyond these limits, a fresh process is cheaper, or needed to stay within the judge's limits. */
#define MAX_SHARED_VARIABLES (1 << 16)
#define MAX_SHARED_HEAP (16 << 20)
#define MAX_SHARED_SECONDS 0.2

/* Whether the C library remembers nothing of the functions that the student's code uses. */
static bool is_stateless;

/* A debugger breaks here. */
static void before_last_call(void) {}

static void run_case(void) {
  while (!take_word("end")) {
    if (take_word("game")) {
      forget_blocks();
      game = next_game(game);
      food_state = 1;
    } else if (take_word("input")) {
      is_input_piped = next_number();
      input = next_text();
      /* The student's code may have closed an earlier input's stream, so that is left alone. */
      needs_fresh_process |= reader != NULL;
      reader = NULL;
    } else if (take_word("stand_in")) {
      next_stand_in();
    } else if (take_word("stop_at_zero")) {
      stops_at_zero = true;
    } else if (take_word("trace")) {
      case_budget = next_number();
      start_trace();
      needs_fresh_process = true;
    } else if (take_word("breakpoint")) {
      before_last_call();
    } else if (take_word("main")) {
      call_main();
    } else {
      expect_word("call");
      if (!next_call()) {
        return;
      }
    }
  }
}

/* Moves to the first step of the next case. Returns where that case ends in the script, or NULL if
 * there are no more cases. */
static const char *open_next_case(void) {
  script = shared->next_case;
  if (take_word("end")) {
    return NULL;
  }
  expect_word("case");
  case_budget = next_number();
  is_small_case = next_number();
  text_t steps = next_text();
  const char *following = script;
  script = steps.bytes;
  return following;
}

static uint64_t variables_hash;

static void add_to_hash(const void *memory, size_t size) {
  const uintptr_t *words = memory;
  is_stateless &= size <= MAX_SHARED_VARIABLES;
  for (size_t index = 0; is_stateless && index * sizeof *words < size; index++) {
    variables_hash = (variables_hash ^ (variables_hash >> 29) ^ words[index]) * 0x9E3779B97F4A7C15;
  }
}

static uint64_t hash_of_students_variables(void) {
  variables_hash = 1;
  visit_students_variables(add_to_hash);
  return variables_hash;
}

static bool has_printed(FILE *stream) { return lseek(fileno(stream), 0, SEEK_CUR) != 0; }

/* Whether the process may go on to another case. It started with this top of the arena. */
static bool can_share_process(const char *first_top) {
  if (!is_small_case || shared->has_left_state || needs_fresh_process || are_records_full()) {
    return false;
  }
  if (has_printed(stdout) || has_printed(stderr)) {
    return false;
  }
  return arena_top - first_top <= MAX_SHARED_HEAP && processor_seconds() <= MAX_SHARED_SECONDS;
}

/* Runs the case that is open, and then those that can share its process. The parent records the
 * end of the last one. */
static void run_cases(void) {
  uint64_t first_hash = hash_of_students_variables();
  const char *first_top = arena_top;
  for (;;) {
    run_case();
    shared->has_left_state = hash_of_students_variables() != first_hash || !is_stateless;
    if (!can_share_process(first_top)) {
      return;
    }
    const char *following = open_next_case();
    if (!following || !is_small_case) {
      return;
    }
    end_record("{\"ended\":{\"exit_code\":0}}");
    shared->next_case = following;
    forget_case();
  }
}

/* A small case prints line by line, so that its prints survive however it ends. */
static void redirect(FILE *stream, int file, char buffer[BUFSIZ]) {
  require(dup2(file, fileno(stream)) >= 0, "cannot create a temporary file");
  setvbuf(stream, buffer, is_small_case ? _IOLBF : _IOFBF, BUFSIZ);
}

static void run_cases_in_child(void) {
  static char buffers[2][BUFSIZ];
  stdout_file = unnamed_file();
  stderr_file = unnamed_file();
  shared->has_left_state = false;
  pid_t child = fork();
  require(child >= 0, "cannot start a process, which `ulimit -u` may forbid");
  if (child == 0) {
    redirect(stdout, stdout_file, buffers[0]);
    redirect(stderr, stderr_file, buffers[1]);
    set_stack_size();
    use_spare_stack();
    start_ticking();
    run_cases();
    _exit(EXIT_SUCCESS);
  }
  int status = 0;
  require(waitpid(child, &status, 0) == child, "cannot wait for a process");
  if (shared->failure) {
    _exit(shared->failure);
  }
  if (WIFSIGNALED(status) && (WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGXCPU)) {
    trouble("the system stopped a case, for lack of memory or by `ulimit -t`",
            strsignal(WTERMSIG(status)));
  }
  put_signed("\n{\"ended\":{\"exit_code\":", WIFEXITED(status) ? WEXITSTATUS(status) : -1);
  put_file(",\"stdout\":", stdout_file, MAX_PRINTED_BYTES);
  put_file(",\"stderr\":", stderr_file, MAX_PRINTED_BYTES);
  put_bool(",\"has_left_state\":", shared->has_left_state);
  end_record("}}");
  close(stdout_file);
  close(stderr_file);
}

/* Under a debugger there is one case, with no fork and no timer. */
static void run_script(bool is_debugged) {
  is_stateless = next_number();
  shared->next_case = script;
  while ((shared->next_case = open_next_case())) {
    if (is_debugged) {
      run_case();
      return;
    }
    shared->has_overrun = false;
    run_cases_in_child();
    /* Each hang takes long, and one on a small board is enough. */
    if (shared->has_overrun && is_small_case) {
      break;
    }
    if (are_records_full()) {
      end_record("\"paused\"");
      return;
    }
  }
  end_record("\"finished\"");
}
