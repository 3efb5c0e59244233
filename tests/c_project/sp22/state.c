/* A row is x_size bytes, with neither a newline nor a NUL. */

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "snake_utils.h"
#include "state.h"

static char get_board_at(game_state_t* state, int x, int y) {
  const char* row = state->board[y];
  return row[x];
}

static void set_board_at(game_state_t* state, int x, int y, char ch) {
  char* row = state->board[y];
  row[x] = ch;
}

/* A game with no snakes, whose cells are yet to be filled in. */
static game_state_t* new_state(unsigned int width, unsigned int height) {
  game_state_t* state = (game_state_t*) malloc(sizeof(game_state_t));
  state->x_size = width;
  state->y_size = height;
  state->board = (char**) malloc(sizeof(char*) * height);
  for (unsigned int y = 0; y < height; y++) {
    state->board[y] = (char*) malloc(sizeof(char) * width);
  }
  state->num_snakes = 0;
  state->snakes = NULL;
  return state;
}

game_state_t* create_default_state() {
  game_state_t* state = new_state(14, 10);
  for (int y = 0; y < 10; y++) {
    for (int x = 0; x < 14; x++) {
      bool inside = 0 < x && x < 13 && 0 < y && y < 9;
      set_board_at(state, x, y, inside ? ' ' : '#');
    }
  }
  set_board_at(state, 9, 2, '*');
  set_board_at(state, 4, 4, 'd');
  set_board_at(state, 5, 4, '>');

  snake_t first = {4, 4, 5, 4, true};
  state->snakes = (snake_t*) malloc(sizeof(snake_t));
  state->snakes[0] = first;
  state->num_snakes = 1;
  return state;
}

void free_state(game_state_t* state) {
  for (unsigned int y = 0; y < state->y_size; y++) {
    free(state->board[y]);
  }
  free(state->board);
  free(state->snakes);
  free(state);
}

void print_board(game_state_t* state, FILE* fp) {
  for (unsigned int y = 0; y < state->y_size; y++) {
    fwrite(state->board[y], 1, state->x_size, fp);
    fputc('\n', fp);
  }
}

void save_board(game_state_t* state, char* filename) {
  FILE* out = fopen(filename, "w");
  print_board(state, out);
  fclose(out);
}

static bool is_tail(char c) {
  return c == 'w' || c == 'a' || c == 's' || c == 'd';
}

static bool is_snake(char c) {
  return is_tail(c) || c == '^' || c == '<' || c == 'v' || c == '>' || c == 'x';
}

static char body_to_tail(char c) {
  if (c == '^') return 'w';
  if (c == '<') return 'a';
  if (c == 'v') return 's';
  return 'd';
}

static int incr_x(char c) {
  if (c == '>' || c == 'd') return 1;
  if (c == '<' || c == 'a') return -1;
  return 0;
}

static int incr_y(char c) {
  if (c == 'v' || c == 's') return 1;
  if (c == '^' || c == 'w') return -1;
  return 0;
}

static char next_square(game_state_t* state, int snum) {
  int x = state->snakes[snum].head_x;
  int y = state->snakes[snum].head_y;
  char facing = get_board_at(state, x, y);
  return get_board_at(state, x + incr_x(facing), y + incr_y(facing));
}

static void update_head(game_state_t* state, int snum) {
  snake_t* snake = &state->snakes[snum];
  char head = get_board_at(state, snake->head_x, snake->head_y);
  snake->head_x += incr_x(head);
  snake->head_y += incr_y(head);
  set_board_at(state, snake->head_x, snake->head_y, head);
}

static void update_tail(game_state_t* state, int snum) {
  snake_t* snake = &state->snakes[snum];
  char tail = get_board_at(state, snake->tail_x, snake->tail_y);
  set_board_at(state, snake->tail_x, snake->tail_y, ' ');
  snake->tail_x += incr_x(tail);
  snake->tail_y += incr_y(tail);
  char body = get_board_at(state, snake->tail_x, snake->tail_y);
  set_board_at(state, snake->tail_x, snake->tail_y, body_to_tail(body));
}

void update_state(game_state_t* state, int (*add_food)(game_state_t* state)) {
  for (int i = 0; i < (int) state->num_snakes; i++) {
    if (!state->snakes[i].live) continue;
    char next = next_square(state, i);
    if (next == '#' || is_snake(next)) {
      state->snakes[i].live = false;
      set_board_at(state, state->snakes[i].head_x, state->snakes[i].head_y, 'x');
    } else if (next == '*') {
      update_head(state, i);
      add_food(state);
    } else {
      update_head(state, i);
      update_tail(state, i);
    }
  }
}

game_state_t* load_board(char* filename) {
  FILE* file = fopen(filename, "r");
  if (file == NULL) return NULL;

  unsigned int width = 0;
  unsigned int cells = 0;
  int c;
  while ((c = fgetc(file)) != EOF) {
    if (c != '\n') {
      cells++;
    } else if (width == 0) {
      width = cells;
    }
  }
  rewind(file);

  game_state_t* state = new_state(width, width == 0 ? 0 : cells / width);
  for (unsigned int y = 0; y < state->y_size; y++) {
    for (unsigned int x = 0; x < width; x++) {
      set_board_at(state, x, y, (char) fgetc(file));
    }
    fgetc(file); /* the newline */
  }
  fclose(file);
  return state;
}

static void find_head(game_state_t* state, int snum) {
  int x = state->snakes[snum].tail_x;
  int y = state->snakes[snum].tail_y;
  char here = get_board_at(state, x, y);
  while (here != 'x') {
    char next = get_board_at(state, x + incr_x(here), y + incr_y(here));
    if (!is_snake(next) || is_tail(next)) break;
    x += incr_x(here);
    y += incr_y(here);
    here = next;
  }
  state->snakes[snum].head_x = x;
  state->snakes[snum].head_y = y;
}

game_state_t* initialize_snakes(game_state_t* state) {
  int count = 0;
  state->snakes = NULL;
  for (unsigned int y = 0; y < state->y_size; y++) {
    for (unsigned int x = 0; x < state->x_size; x++) {
      if (is_tail(get_board_at(state, x, y))) {
        state->snakes = (snake_t*) realloc(state->snakes, sizeof(snake_t) * (count + 1));
        state->snakes[count].tail_x = x;
        state->snakes[count].tail_y = y;
        state->snakes[count].live = true;
        find_head(state, count);
        count++;
      }
    }
  }
  state->num_snakes = count;
  return state;
}
