#ifndef SNAKE_UTILS_H
#define SNAKE_UTILS_H

#include <stdint.h>

#include "game.h"

/* Steps the generator whose state is in `bits`, and returns the draw. */
unsigned int det_rand(unsigned int *bits);

/* Puts a fruit in the first empty cell that the generator draws. */
int deterministic_food(game_t *game);

/* Puts a fruit at row 1, column 1. */
int corner_food(game_t *game);

#endif
