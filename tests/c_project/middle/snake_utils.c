#include "snake_utils.h"

#include <string.h>

unsigned int seed = 1;

unsigned int det_rand(unsigned int *bits) {
  unsigned int before = *bits == 0 ? 1 : *bits;
  *bits = (before >> 1) ^ (before % 2 == 1 ? 0x80000057u : 0);
  return *bits;
}

int deterministic_food(game_state_t* state) {
  char *cell;
  do {
    char *row = state->board[det_rand(&seed) % state->num_rows];
    cell = row + det_rand(&seed) % strcspn(row, "\n");
  } while (*cell != ' ');
  *cell = '*';
  return 1;
}

int corner_food(game_state_t* state) {
  char *second_row = state->board[1];
  second_row[1] = '*';
  return 1;
}
