/* All that the student's library and the driver know of each other, apart from the glue. Every
 * name starts with `__snake_`, which C reserves, so none can be a student's. */

#include <stddef.h>

#define WRAP(type, name, parameters, arguments) type __snake_##name parameters;
#include "wrapped.h"
#undef WRAP

/* The return address of the latest call of a wrapped function. */
extern void *__snake_caller;

/* The steps that the present call has taken, and may take. */
extern volatile long __snake_steps, __snake_budget;
void __snake_overrun(void *point, void *frame);

void __snake_at_exit(void);
