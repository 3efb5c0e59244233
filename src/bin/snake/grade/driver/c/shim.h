/* What the shim in the student's library uses of the driver. Every name starts with `__snake_`,
 * which C reserves, so none can clash with a student's name. */

#include <stddef.h>

#define WRAP(type, name, parameters, arguments) type __snake_##name parameters;
#include "wrapped.h"
#undef WRAP

/* The return address of the latest call of a wrapped function. */
extern void *__snake_caller;

/* How many steps the present call has taken, and how many it may take. */
extern volatile long __snake_steps, __snake_budget;
void __snake_overrun(void *point, void *frame);

void __snake_at_exit(void);
