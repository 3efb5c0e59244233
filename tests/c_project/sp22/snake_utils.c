#include "snake_utils.h"

uint32_t seed = 1;

uint32_t det_rand(uint32_t* bits) {
  uint32_t before = *bits == 0 ? 1 : *bits;
  *bits = (before >> 1) ^ (before % 2 == 1 ? 0x80000057u : 0);
  return *bits;
}

int deterministic_food(game_state_t* state) {
  char* cell;
  do {
    uint32_t column = det_rand(&seed) % state->x_size;
    cell = state->board[det_rand(&seed) % state->y_size] + column;
  } while (*cell != ' ');
  *cell = '*';
  return 1;
}

int corner_food(game_state_t* state) {
  char* second_row = state->board[1];
  second_row[1] = '*';
  return 1;
}
