#include "game.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "snake_utils.h"

#define DEFAULT_ROWS 18

static void set_board_at(game_t *game, unsigned int row, unsigned int col, char ch);
static bool is_tail(char c);
static bool is_head(char c);
static bool is_snake(char c);
static char body_to_tail(char c);
static char head_to_body(char c);
static unsigned int get_next_row(unsigned int cur_row, char c);
static unsigned int get_next_col(unsigned int cur_col, char c);
static char next_square(game_t *game, unsigned int snum);
static void update_head(game_t *game, unsigned int snum);
static void update_tail(game_t *game, unsigned int snum);
static void find_head(game_t *game, unsigned int snum);

/* Task 1 */
game_t *create_default_game(void) {
  game_t *game = malloc(sizeof(game_t));
  game->num_rows = DEFAULT_ROWS;
  game->board = malloc(DEFAULT_ROWS * sizeof(char *));
  for (unsigned int row = 0; row < DEFAULT_ROWS; row++) {
    bool is_edge = row == 0 || row == DEFAULT_ROWS - 1;
    const char *pattern = is_edge ? "####################\n" : "#                  #\n";
    game->board[row] = malloc(strlen(pattern) + 1);
    strcpy(game->board[row], pattern);
  }
  set_board_at(game, 2, 2, 'd');
  set_board_at(game, 2, 3, '>');
  set_board_at(game, 2, 4, 'D');
  set_board_at(game, 2, 9, '*');

  game->num_snakes = 1;
  game->snakes = malloc(sizeof(snake_t));
  game->snakes[0].tail_row = 2;
  game->snakes[0].tail_col = 2;
  game->snakes[0].head_row = 2;
  game->snakes[0].head_col = 4;
  game->snakes[0].live = true;
  return game;
}

/* Task 2 */
void free_game(game_t *game) {
  for (unsigned int i = 0; i < game->num_rows; i++) {
    free(game->board[i]);
  }
  free(game->board);
  free(game->snakes);
  free(game);
}

/* Task 3 */
void print_board(game_t *game, FILE *fp) {
  for (unsigned int row = 0; row < game->num_rows; row++) {
    fputs(game->board[row], fp);
  }
}

void save_board(game_t *game, char *filename) {
  FILE *out = fopen(filename, "w");
  print_board(game, out);
  fclose(out);
}

char get_board_at(game_t *game, unsigned int row, unsigned int col) {
  return game->board[row][col];
}

static void set_board_at(game_t *game, unsigned int row, unsigned int col, char ch) {
  game->board[row][col] = ch;
}

/* Task 4.1 */
static bool is_tail(char c) {
  return c == 'w' || c == 'a' || c == 's' || c == 'd';
}

static bool is_head(char c) {
  return c == 'W' || c == 'A' || c == 'S' || c == 'D' || c == 'x';
}

static bool is_snake(char c) {
  return is_tail(c) || is_head(c) || c == '^' || c == '<' || c == 'v' || c == '>';
}

static char body_to_tail(char c) {
  switch (c) {
    case '^': return 'w';
    case '<': return 'a';
    case 'v': return 's';
    case '>': return 'd';
    default: return c; /* not a body */
  }
}

static char head_to_body(char c) {
  switch (c) {
    case 'W': return '^';
    case 'A': return '<';
    case 'S': return 'v';
    case 'D': return '>';
    default: return c; /* not a live head */
  }
}

static unsigned int get_next_row(unsigned int cur_row, char c) {
  if (c == 'v' || c == 's' || c == 'S') {
    return cur_row + 1;
  }
  if (c == '^' || c == 'w' || c == 'W') {
    return cur_row - 1;
  }
  return cur_row;
}

static unsigned int get_next_col(unsigned int cur_col, char c) {
  if (c == '>' || c == 'd' || c == 'D') {
    return cur_col + 1;
  }
  if (c == '<' || c == 'a' || c == 'A') {
    return cur_col - 1;
  }
  return cur_col;
}

/* Task 4.2 */
static char next_square(game_t *game, unsigned int snum) {
  const snake_t *mover = &game->snakes[snum];
  char facing = get_board_at(game, mover->head_row, mover->head_col);
  unsigned int ahead_row = get_next_row(mover->head_row, facing);
  unsigned int ahead_col = get_next_col(mover->head_col, facing);
  return get_board_at(game, ahead_row, ahead_col);
}

/* Task 4.3 */
static void update_head(game_t *game, unsigned int snum) {
  snake_t *snake = &game->snakes[snum];
  char head = get_board_at(game, snake->head_row, snake->head_col);
  set_board_at(game, snake->head_row, snake->head_col, head_to_body(head));
  snake->head_row = get_next_row(snake->head_row, head);
  snake->head_col = get_next_col(snake->head_col, head);
  set_board_at(game, snake->head_row, snake->head_col, head);
}

/* Task 4.4 */
static void update_tail(game_t *game, unsigned int snum) {
  snake_t *snake = &game->snakes[snum];
  char tail = get_board_at(game, snake->tail_row, snake->tail_col);
  set_board_at(game, snake->tail_row, snake->tail_col, ' ');
  snake->tail_row = get_next_row(snake->tail_row, tail);
  snake->tail_col = get_next_col(snake->tail_col, tail);
  char body = get_board_at(game, snake->tail_row, snake->tail_col);
  set_board_at(game, snake->tail_row, snake->tail_col, body_to_tail(body));
}

/* Task 4.5 */
void update_game(game_t *game, int (*add_food)(game_t *game)) {
  for (unsigned int i = 0; i < game->num_snakes; i++) {
    snake_t *snake = &game->snakes[i];
    if (!snake->live) {
      continue;
    }
    char ahead = next_square(game, i);
    if (ahead == '#' || is_snake(ahead)) {
      set_board_at(game, snake->head_row, snake->head_col, 'x');
      snake->live = false;
    } else if (ahead == '*') {
      update_head(game, i);
      add_food(game);
    } else {
      update_head(game, i);
      update_tail(game, i);
    }
  }
}

/* Task 5.1 */
char *read_line(FILE *fp) {
  size_t room = 16;
  size_t used = 0;
  char *line = malloc(room);
  int c;
  while ((c = fgetc(fp)) != EOF) {
    /* One byte for this character, and one for the NUL. */
    if (used + 2 > room) {
      room *= 2;
      line = realloc(line, room);
    }
    line[used++] = (char)c;
    if (c == '\n') {
      break;
    }
  }
  if (used == 0) {
    free(line);
    return NULL;
  }
  line[used] = '\0';
  return realloc(line, used + 1);
}

/* Task 5.2 */
game_t *load_board(FILE *fp) {
  game_t *loaded = malloc(sizeof(game_t));
  loaded->num_rows = 0;
  loaded->board = NULL;
  loaded->num_snakes = 0;
  loaded->snakes = NULL;

  size_t slots = 0;
  char *text;
  while ((text = read_line(fp)) != NULL) {
    if (loaded->num_rows == slots) {
      slots = slots == 0 ? 4 : slots * 2;
      loaded->board = realloc(loaded->board, slots * sizeof(char *));
    }
    loaded->board[loaded->num_rows++] = text;
  }
  if (loaded->num_rows < slots) {
    loaded->board = realloc(loaded->board, loaded->num_rows * sizeof(char *));
  }
  return loaded;
}

/* Task 6.1 */
static void find_head(game_t *game, unsigned int snum) {
  unsigned int row = game->snakes[snum].tail_row;
  unsigned int col = game->snakes[snum].tail_col;
  char part = get_board_at(game, row, col);
  while (!is_head(part)) {
    row = get_next_row(row, part);
    col = get_next_col(col, part);
    part = get_board_at(game, row, col);
  }
  game->snakes[snum].head_row = row;
  game->snakes[snum].head_col = col;
}

/* Task 6.2 */
game_t *initialize_snakes(game_t *game) {
  unsigned int tails = 0;
  for (unsigned int row = 0; row < game->num_rows; row++) {
    for (const char *cell = game->board[row]; *cell != '\0'; cell++) {
      if (is_tail(*cell)) {
        tails++;
      }
    }
  }
  game->num_snakes = tails;
  game->snakes = malloc(tails * sizeof(snake_t));

  unsigned int found = 0;
  for (unsigned int row = 0; row < game->num_rows; row++) {
    size_t width = strlen(game->board[row]);
    for (unsigned int col = 0; col < width; col++) {
      if (is_tail(get_board_at(game, row, col))) {
        game->snakes[found].tail_row = row;
        game->snakes[found].tail_col = col;
        game->snakes[found].live = true;
        find_head(game, found);
        found++;
      }
    }
  }
  return game;
}
