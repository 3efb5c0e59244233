/* Noticing that a call does not end.
 *
 * The limit is a count of steps, so it is the same on every machine. Time only stops a call that
 * spends nearly all of it where no steps are counted: in an empty loop, or in the C library. */

#define MAX_LOOP_POINTS 64
/* A call that is out of steps runs for about this many more, to find the loop that it is in. */
#define STEPS_WATCHED 20000
#define TICK_MICROSECONDS 50000
/* A call may take MAX_SECONDS, and SECONDS_PER_STEP more for each step. A step really takes a few
 * nanoseconds, so a call that is counting steps never runs out of time. */
#define MAX_SECONDS 1.0
#define SECONDS_PER_STEP (is_small_case ? 1e-7 : 2e-6)
#define MAX_SECONDS_STALLED 0.1
#define MAX_SECONDS_ASLEEP (is_small_case ? 10 : 600)

static double call_started, seconds_asleep;
static volatile bool is_out_of_time;

static double processor_seconds(void) {
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* How many times slower this machine is than a usual one. Each limit of time grows by that. */
static double slowness(void) {
  static double factor;
  if (factor == 0) {
    double start = processor_seconds();
    for (volatile int turn = 0; turn < 1000000; turn++) {
    }
    factor = (processor_seconds() - start) / 0.002;
    if (factor < 1) {
      factor = 1;
    }
  }
  return factor;
}

static void put_overrun(const char *limit, const uintptr_t *points, size_t count) {
  shared->has_overrun = true;
  begin_stop();
  put_text("{\"overran\":{\"limit\":", limit, strlen(limit));
  put_addresses(",\"points\":", points, count);
  put("}}");
}

/* Called at each step past the budget. The loop that does not end is in the outermost function
 * that still takes steps. */
void __snake_overrun(void *point, void *frame) {
  static uintptr_t points[MAX_LOOP_POINTS];
  static size_t count;
  static void *outermost;
  static long watched;
  uintptr_t address = code_address((uintptr_t)point - 1);
  /* The stack grows downward, so an outer function's frame has a higher address. */
  if (frame > outermost) {
    outermost = frame;
    count = 0;
  }
  size_t index = 0;
  while (index < count && points[index] != address) {
    index++;
  }
  if (frame == outermost && index == count && count < MAX_LOOP_POINTS) {
    points[count++] = address;
  }
  watched++;
  /* Watching may take long if each step is slow, so a call far past its budget stops at once. */
  bool is_slow = __snake_steps > 2 * case_budget;
  long max_watched = frame == outermost ? STEPS_WATCHED : 2 * STEPS_WATCHED;
  if (is_slow || watched > max_watched) {
    put_overrun(is_out_of_time ? "time" : "steps", points, count);
    end_stop();
  }
}

/* gcc counts no steps in an empty loop. In such a loop time passes with no step or page fault. */
static bool has_stalled(double seconds) {
  static long last_steps, last_faults;
  static unsigned last_call, ticks;
  static double since;
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  if (call_number != last_call || __snake_steps != last_steps || usage.ru_minflt != last_faults) {
    since = seconds;
    ticks = 0;
  }
  last_call = call_number;
  last_steps = __snake_steps;
  last_faults = usage.ru_minflt;
  return ++ticks > 2 && seconds - since > MAX_SECONDS_STALLED * slowness();
}

/* The signal may have interrupted stdio, so this must not use stdio. */
static void on_tick(int signal) {
  int saved_errno = errno;
  double seconds = processor_seconds();
  double allowed = MAX_SECONDS + SECONDS_PER_STEP * (double)__snake_steps;
  (void)signal;
  if (is_in_call && (is_out_of_time || has_stalled(seconds))) {
    put_overrun(is_out_of_time ? "time" : "stalled", NULL, 0);
    finish_stop_record();
    _exit(EXIT_SUCCESS);
  }
  /* Measuring the slowness takes time, so the plain limit is tested first. */
  double taken = seconds - call_started;
  if (is_in_call && taken > allowed && taken > allowed * slowness()) {
    /* `__snake_overrun` now finds the loop and stops the call. Failing that, the next tick does. */
    is_out_of_time = true;
    __snake_budget = 0;
  }
  errno = saved_errno;
}

/* This timer counts processor time, so it never interrupts a call that is waiting. */
static void start_ticking(void) {
  struct sigaction tick = {.sa_handler = on_tick, .sa_flags = SA_RESTART | SA_ONSTACK};
  struct itimerval timer = {{0, TICK_MICROSECONDS}, {0, TICK_MICROSECONDS}};
  sigaction(SIGPROF, &tick, NULL);
  setitimer(ITIMER_PROF, &timer, NULL);
}

/* Adds up the seconds and returns at once, so that grading does not wait. */
static int pretend_to_sleep(double seconds) {
  seconds_asleep += seconds;
  __snake_steps += 100;
  if (is_in_call && seconds_asleep > MAX_SECONDS_ASLEEP) {
    begin_stop();
    uintmax_t total = seconds_asleep < 1e18 ? (uintmax_t)seconds_asleep : UINT64_MAX;
    put_number("{\"slept\":{\"seconds\":", total);
    put("}}");
    end_stop();
  }
  return 0;
}

unsigned __snake_sleep(unsigned seconds) { return (unsigned)pretend_to_sleep(seconds); }

int __snake_usleep(unsigned microseconds) { return pretend_to_sleep(microseconds / 1e6); }

int __snake_nanosleep(const void *time, void *left) {
  const struct timespec *wanted = time;
  (void)left;
  return pretend_to_sleep((double)wanted->tv_sec + (double)wanted->tv_nsec / 1e9);
}
