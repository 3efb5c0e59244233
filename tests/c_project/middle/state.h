#ifndef STATE_H
#define STATE_H

#include <stdbool.h>
#include <stdio.h>

typedef struct snake_t {
  unsigned int tail_row;
  unsigned int tail_col;
  unsigned int head_row;
  unsigned int head_col;
  bool live;
} snake_t;

typedef struct game_state_t {
  unsigned int num_rows;
  char** board;
  unsigned int num_snakes;
  snake_t* snakes;
} game_state_t;

game_state_t* create_default_state();
game_state_t* load_board(char* filename);
game_state_t* initialize_snakes(game_state_t* state);
void free_state(game_state_t* state);

char get_board_at(game_state_t* state, unsigned int row, unsigned int col);
void update_state(game_state_t* state, int (*add_food)(game_state_t* state));

void print_board(game_state_t* state, FILE* fp);
void save_board(game_state_t* state, char* filename);

#endif
