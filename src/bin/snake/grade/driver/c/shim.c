/* Linked into the student's library, where it passes calls on to the driver.
 *
 * Each function is hidden, so only the student's code finds it, and weak, so a function or a
 * variable of the student's with the same name takes its place. */

#include "shim.h"

#define SHIM __attribute__((weak, visibility("hidden")))

#define WRAP(type, name, parameters, arguments) \
  SHIM type name parameters { \
    __snake_caller = __builtin_return_address(0); \
    return __snake_##name arguments; \
  }
#include "wrapped.h"

/* The driver uses this symbol's address to find where the library is loaded. */
__attribute__((visibility("default"))) const char __snake_anchor = 0;

/* The glue sets this. It is hidden, because a store to it then changes no register, and so does not
 * spoil what a function with no `return` happens to return. */
SHIM int __snake_missing_return;
__attribute__((visibility("default"))) int *const __snake_missing_return_address =
    &__snake_missing_return;

/* The compiler calls this at each branch of the student's code. Unlike time, the count is the same
 * on any machine. */
SHIM void __sanitizer_cov_trace_pc(void) {
  if (++__snake_steps > __snake_budget) {
    __snake_overrun(__builtin_return_address(0), __builtin_frame_address(0));
  }
}

/* With this priority it runs after the student's own exit handlers, which may still free memory. */
__attribute__((destructor(101))) static void at_exit(void) { __snake_at_exit(); }
