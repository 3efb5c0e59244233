#ifndef SNAKE_UTILS_H
#define SNAKE_UTILS_H

#include <stdint.h>

#include "state.h"

/* Steps the generator whose state is in `bits`, and returns the draw. */
uint32_t det_rand(uint32_t* bits);

/* Puts a fruit in the first empty cell that the generator draws. */
int deterministic_food(game_state_t* state);

/* Puts a fruit at row 1, column 1. */
int corner_food(game_state_t* state);

#endif
