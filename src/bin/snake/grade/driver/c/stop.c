/* Noticing that a call cannot go on, and recording why and where. */

#define MAX_FRAMES 64
#define MAX_LOOP_POINTS 64
/* How far a call that is out of steps is followed, to find the loop that it is in. */
#define STEPS_WATCHED 20000
#define TICK_MICROSECONDS 50000
#define MAX_SECONDS 1.0
#define MAX_TICKS_ASLEEP 10
#define MAX_SECONDS_STILL 0.15

static char *stack_start;
static double call_started;
static volatile bool is_out_of_time;

static void put_calls(void) {
  const char *comma = "";
  put("\"steps\":%ld,\"called\":[", steps);
  for (int function = 0; function < MAX_FUNCTIONS; function++) {
    for (int character = 0; character < 128; character++) {
      if (called[function][character]) {
        put("%s[%d,%d]", comma, function, character);
        comma = ",";
      }
    }
  }
  put("]");
}

static _Unwind_Reason_Code put_frame(struct _Unwind_Context *context, void *counter) {
  int *count = counter, is_exact = 0;
  uintptr_t address = _Unwind_GetIPInfo(context, &is_exact);
  put("%s%" PRIuPTR, *count ? "," : "", code_address(address - !is_exact));
  return ++*count < MAX_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* A debugger breaks here. */
static void at_stop(void) {}

static void begin_stop(void) {
  is_in_call = false;
  put("\n{\"stopped\":{\"why\":");
}

static void end_stop(void) {
  int count = 0;
  put(",");
  put_calls();
  put(",\"frames\":[");
  _Unwind_Backtrace(put_frame, &count);
  put("]}}\n");
  fflush(NULL);
  at_stop();
  _exit(steps > budget || is_out_of_time ? EXIT_OVERRAN : EXIT_SUCCESS);
}

static void stop_overrun(const uintptr_t *points, size_t count) {
  begin_stop();
  put("{\"overran\":{\"is_by_time\":%s,\"points\":[", is_out_of_time ? "true" : "false");
  for (size_t index = 0; index < count; index++) {
    put("%s%" PRIuPTR, index ? "," : "", code_address(points[index]));
  }
  put("]}}");
  end_stop();
}

/* The loop that does not end is in the outermost function that still takes steps. */
static void watch_loop(uintptr_t point, char *frame) {
  static uintptr_t points[MAX_LOOP_POINTS];
  static size_t count;
  static char *outermost;
  static long watched;
  if (frame > outermost) {
    outermost = frame;
    count = 0;
  }
  size_t index = 0;
  while (index < count && points[index] != point) {
    index++;
  }
  if (frame == outermost && index == count && count < MAX_LOOP_POINTS) {
    points[count++] = point;
  }
  watched++;
  if (watched > 2 * STEPS_WATCHED || (watched > STEPS_WATCHED && frame == outermost)) {
    stop_overrun(points, count);
  }
}

/* The compiler calls this at each branch of the student's code. Unlike time, the count is the same
 * on a busy machine. */
void __sanitizer_cov_trace_pc(void) {
  if (++steps > budget && is_in_call) {
    watch_loop(CALLER, __builtin_frame_address(0));
  }
}

static double processor_seconds(void) { return (double)clock() / CLOCKS_PER_SEC; }

/* gcc counts no steps in an empty loop. That shows as time with no step and no fresh memory. */
static bool is_standing_still(const struct rusage *usage, double seconds) {
  static long last_steps, last_faults;
  static double since;
  if (!is_in_call || steps != last_steps || usage->ru_minflt != last_faults) {
    since = seconds;
  }
  last_steps = steps;
  last_faults = usage->ru_minflt;
  return seconds - (since > call_started ? since : call_started) > MAX_SECONDS_STILL;
}

/* Ends a call that spends its time in the C library, or asleep, where no steps are counted. */
static void on_tick(int signal) {
  static long switches;
  static double seconds;
  static int ticks_asleep;
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  bool has_slept = usage.ru_nvcsw > switches && processor_seconds() - seconds < 0.001;
  ticks_asleep = has_slept && is_in_call ? ticks_asleep + 1 : 0;
  switches = usage.ru_nvcsw;
  seconds = processor_seconds();
  (void)signal;
  bool is_stuck = is_standing_still(&usage, seconds) || ticks_asleep > MAX_TICKS_ASLEEP;
  if (is_in_call && (is_out_of_time || is_stuck)) {
    is_out_of_time = true;
    stop_overrun(NULL, 0);
  } else if (is_in_call && seconds - call_started > MAX_SECONDS) {
    is_out_of_time = true;
    budget = 0;
  }
}

/* A processor does not tell the address of an access that is far out of range. */
static bool has_unset_register(const ucontext_t *context) {
  const uintptr_t *words = (const uintptr_t *)&context->uc_mcontext;
  size_t count = least(sizeof context->uc_mcontext / sizeof *words, 32);
  while (count > 0 && !is_unset(words[count - 1])) {
    count--;
  }
  return count > 0;
}

static void on_crash(int signal, siginfo_t *info, void *context) {
  uintptr_t address = (uintptr_t)info->si_addr;
  bool has_address = info->si_code == SEGV_MAPERR || info->si_code == SEGV_ACCERR;
  const char *why = "wild_pointer";
  if (!is_in_call) {
    _exit(EXIT_FAILURE);
  } else if (signal == SIGABRT) {
    why = "aborted";
  } else if (signal != SIGSEGV && signal != SIGBUS) {
    why = "crashed";
  } else if (has_address && address < 4096) {
    why = "null_pointer";
  } else if (info->si_code == SEGV_MAPERR && (uintptr_t)stack_start - address < 1u << 30) {
    why = "stack_full";
  } else if (has_unset_register(context)) {
    why = "unset_pointer";
  } else if (info->si_code == SEGV_ACCERR && address < (uintptr_t)&stack_start) {
    why = "read_only";
  }
  begin_stop();
  put("\"%s\"", why);
  end_stop();
}

static void start_watching(char *stack) {
  stack_start = stack;
  stack_t spare = {.ss_sp = reserve(1 << 20), .ss_size = 1 << 20};
  sigaltstack(&spare, NULL);
  struct sigaction crash = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  struct sigaction tick = {.sa_handler = on_tick, .sa_flags = SA_RESTART | SA_ONSTACK};
  int crashes[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL};
  for (size_t index = 0; index < sizeof crashes / sizeof *crashes; index++) {
    sigaction(crashes[index], &crash, NULL);
  }
  sigaction(SIGALRM, &tick, NULL);
}

static void start_ticking(void) {
  struct itimerval timer = {{0, TICK_MICROSECONDS}, {0, TICK_MICROSECONDS}};
  setitimer(ITIMER_REAL, &timer, NULL);
}

#ifdef SANITIZED
/* The sanitizers' interfaces. Their headers are not always installed. */
void *__asan_get_report_address(void);
int __asan_get_report_access_type(void);
size_t __asan_get_report_access_size(void);
const char *__asan_get_report_description(void);
const char *__asan_locate_address(void *, char *, size_t, void **, size_t *);
void __ubsan_get_current_report_data(const char **, const char **, const char **, unsigned *,
                                     unsigned *, char **);

const char *__asan_default_options(void) {
  return "detect_leaks=0:symbolize=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:"
         "detect_stack_use_after_return=0:detect_odr_violation=0:malloc_context_size=0";
}

const char *__ubsan_default_options(void) { return "symbolize=0"; }

void __asan_on_error(void) {
  char *address = __asan_get_report_address(), name[64] = "";
  const char *check = __asan_get_report_description();
  void *start = NULL;
  size_t size = 0;
  begin_stop();
  put("{\"access\":{\"is_write\":%s,\"size\":%zu,",
      __asan_get_report_access_type() ? "true" : "false", __asan_get_report_access_size());
  put_text("check", check, strlen(check));
  if (strncmp(check, "stack-", 6) == 0 || strncmp(check, "global-", 7) == 0) {
    __asan_locate_address(address, name, sizeof name, &start, &size);
    put(",\"variable\":{\"size\":%zu,\"is_before\":%s,", size,
        address < (char *)start ? "true" : "false");
    put_text("name", name, strlen(name));
    put("}");
  }
  put(",");
  put_target("target", address);
  put("}}");
  end_stop();
}

void __ubsan_on_report(void) {
  const char *check, *message, *file;
  unsigned line, column;
  char *address;
  __ubsan_get_current_report_data(&check, &message, &file, &line, &column, &address);
  begin_stop();
  if (is_unset((uintptr_t)address)) {
    put("\"unset_pointer\"");
  } else {
    put("{\"undefined\":{");
    put_text("check", check, strlen(check));
    put(",");
    put_text("message", message, strlen(message));
    put("}}");
  }
  end_stop();
}
#endif
