/* Recording a crash, or an error that a sanitizer found. */

/* What a program usually gets. */
#define USUAL_STACK (8 << 20)
/* The sanitizers make each call's frame larger, so a recursion along a huge board needs more. */
#define LARGE_STACK (100 << 20)

/* Whether the system gave the case the stack that it should have. */
static bool has_full_stack = true;

static void set_stack_size(void) {
  struct rlimit limit;
  getrlimit(RLIMIT_STACK, &limit);
  rlim_t wanted = is_small_case ? USUAL_STACK : LARGE_STACK;
  has_full_stack = wanted <= limit.rlim_max;
  limit.rlim_cur = has_full_stack ? wanted : limit.rlim_max;
  setrlimit(RLIMIT_STACK, &limit);
}

/* The processor does not report the address of an access that is far out of range, as one through
 * an unset pointer is. So look for such a pointer in the registers. */
static bool has_unset_register(const ucontext_t *context) {
#ifdef __APPLE__
  const uintptr_t *words = (const uintptr_t *)&context->uc_mcontext->__ss;
  size_t count = least(sizeof context->uc_mcontext->__ss / sizeof *words, 32);
#else
  const uintptr_t *words = (const uintptr_t *)&context->uc_mcontext;
  size_t count = least(sizeof context->uc_mcontext / sizeof *words, 32);
#endif
  for (size_t index = 0; index < count; index++) {
    if (is_unset(words[index])) {
      return true;
    }
  }
  return false;
}

/* Systems differ on the signal and the code for each kind of bad access, so the address decides. */
static void on_crash(int signal, siginfo_t *info, void *context) {
  uintptr_t address = (uintptr_t)info->si_addr;
  /* With any other code, the signal came from `raise` or the kernel, and has no address. */
  bool has_address = 0 < info->si_code && info->si_code < 0x80;
  if (!is_in_call) {
    _exit(EXIT_FAILURE);
  }
  begin_stop();
  if (signal == SIGABRT) {
    put("\"aborted\"");
  } else if (signal != SIGSEGV && signal != SIGBUS) {
    put("\"crashed\"");
  } else if (has_address && address < NULL_PAGE_END) {
    put("\"null_pointer\"");
  } else if (has_address && is_on_stack(address)) {
    put_bool("{\"stack_full\":{\"had_full_stack\":", has_full_stack);
    put("}}");
  } else if (has_address && code_address(address)) {
    put("\"read_only\"");
  } else if (is_unset(address) || has_unset_register(context)) {
    put("\"unset_pointer\"");
  } else {
    put("\"wild_pointer\"");
  }
  end_stop();
}

/* A signal that no handler can catch would look as if the system had stopped the driver. So the
 * code crashes instead, in a way that is recorded. */
int __snake_raise(int signal) {
  bool is_like_the_systems = signal == SIGKILL || signal == SIGSTOP || signal == SIGXCPU;
  return raise(is_like_the_systems || !is_in_call ? SIGILL : signal);
}

int __snake_kill(int process, int signal) {
  if (signal == 0) {
    return kill(process, signal);
  }
  return __snake_raise(process == getpid() ? signal : SIGKILL);
}

/* The handlers need a stack of their own, for when the usual one is full. On macOS a forked process
 * has to ask for it again. */
static void use_spare_stack(void) {
  static stack_t spare = {.ss_size = 1 << 20};
  if (!spare.ss_sp) {
    spare.ss_sp = reserve(spare.ss_size, MAP_PRIVATE);
  }
  sigaltstack(&spare, NULL);
}

static void catch_crashes(char *stack) {
  stack_start = stack;
  use_spare_stack();
  struct sigaction crash = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  int crashes[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP};
  for (size_t index = 0; index < sizeof crashes / sizeof *crashes; index++) {
    sigaction(crashes[index], &crash, NULL);
  }
}

#ifdef SANITIZED
/* The sanitizers' interfaces. Their headers are not always installed. */
void *__asan_get_report_address(void);
int __asan_get_report_access_type(void);
size_t __asan_get_report_access_size(void);
const char *__asan_get_report_description(void);
const char *__asan_locate_address(void *, char *, size_t, void **, size_t *);
void __asan_set_error_report_callback(void (*)(const char *));
void __sanitizer_set_report_fd(void *);
void __ubsan_get_current_report_data(const char **, const char **, const char **, unsigned *,
                                     unsigned *, char **);

/* On macOS our hooks replace the sanitizers' own only if the program has a weak symbol. */
__attribute__((weak, used, visibility("default"))) int __snake_weak = 1;

const char *__asan_default_options(void) {
  return "detect_leaks=0:symbolize=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:"
         "detect_stack_use_after_return=0:detect_odr_violation=0:malloc_context_size=0:"
         "quarantine_size_mb=16:allocator_may_return_null=1";
}

const char *__ubsan_default_options(void) { return "symbolize=0"; }

static void record_access(const char *report) {
  char *address = __asan_get_report_address();
  const char *check = __asan_get_report_description();
  (void)report;
  put_bool("{\"access\":{\"is_write\":", __asan_get_report_access_type());
  put_number(",\"size\":", __asan_get_report_access_size());
  put_text(",\"check\":", check, strlen(check));
  if (strncmp(check, "stack-", 6) == 0 || strncmp(check, "global-", 7) == 0) {
    char name[64] = "";
    void *start = NULL;
    size_t size = 0;
    __asan_locate_address(address, name, sizeof name, &start, &size);
    put_number(",\"variable\":{\"size\":", size);
    put_bool(",\"is_before\":", address < (char *)start);
    put_text(",\"name\":", name, strlen(name));
    put("}");
  }
  put_target(",\"target\":", address);
  put("}}");
  end_stop();
}

void __asan_on_error(void) {
  begin_stop();
  if (strncmp(__asan_get_report_description(), "stack-", 6) != 0) {
    record_access(NULL);
  }
  /* Finding a local variable's name needs a lock that the sanitizer holds until its report is done.
   * So discard that report, and record the access after it. */
  __sanitizer_set_report_fd((void *)(intptr_t)open("/dev/null", O_WRONLY));
  __asan_set_error_report_callback(record_access);
}

void __ubsan_on_report(void) {
  const char *check, *message, *file;
  unsigned line, column;
  char *address;
  __ubsan_get_current_report_data(&check, &message, &file, &line, &column, &address);
  begin_stop();
  put_text("{\"undefined\":{\"check\":", check, strlen(check));
  put_text(",\"message\":", message, strlen(message));
  put("}}");
  end_stop();
}
#endif
