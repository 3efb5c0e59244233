/* The current edition's game.c again, laid out as beginners write it: with chains of `if`, with
 * `switch`, and with a variable for each step. */

#include "game.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "snake_utils.h"

static void set_board_at(game_t *game, unsigned int row, unsigned int col, char ch);

game_t *create_default_game(void) {
  game_t *game = malloc(sizeof(game_t));
  unsigned int height = 18;
  unsigned int width = 20;
  game->num_rows = height;
  game->board = malloc(height * sizeof(char *));
  for (unsigned int row = 0; row < height; row++) {
    char *line = malloc(width + 2);
    for (unsigned int col = 0; col < width; col++) {
      if (row == 0 || row == height - 1) {
        line[col] = '#';
      } else if (col == 0 || col == width - 1) {
        line[col] = '#';
      } else {
        line[col] = ' ';
      }
    }
    line[width] = '\n';
    line[width + 1] = '\0';
    game->board[row] = line;
  }
  game->board[2][2] = 'd';
  game->board[2][3] = '>';
  game->board[2][4] = 'D';
  game->board[2][9] = '*';

  snake_t *snake = malloc(sizeof(snake_t));
  snake->tail_row = 2;
  snake->tail_col = 2;
  snake->head_row = 2;
  snake->head_col = 4;
  snake->live = true;
  game->snakes = snake;
  game->num_snakes = 1;
  return game;
}

void free_game(game_t *game) {
  unsigned int height = game->num_rows;
  for (unsigned int row = 0; row < height; row++) {
    char *line = game->board[row];
    free(line);
  }
  free(game->board);
  free(game->snakes);
  free(game);
}

void print_board(game_t *game, FILE *fp) {
  unsigned int height = game->num_rows;
  for (unsigned int row = 0; row < height; row++) {
    char *line = game->board[row];
    unsigned int col = 0;
    while (line[col] != '\n') {
      fprintf(fp, "%c", line[col]);
      col++;
    }
    fputc('\n', fp);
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

static bool is_tail(char c) {
  if (c == 'w') {
    return true;
  } else if (c == 'a') {
    return true;
  } else if (c == 's') {
    return true;
  } else if (c == 'd') {
    return true;
  }
  return false;
}

static bool is_head(char c) {
  switch (c) {
    case 'W':
    case 'A':
    case 'S':
    case 'D':
    case 'x':
      return true;
    default:
      return false;
  }
}

static bool is_snake(char c) {
  bool is_end = is_tail(c) || is_head(c);
  bool is_upright = c == '^' || c == 'v';
  bool is_level = c == '<' || c == '>';
  if (is_end || is_upright || is_level) {
    return true;
  }
  return false;
}

static char body_to_tail(char c) {
  char tail = c;
  switch (c) {
    case '^':
      tail = 'w';
      break;
    case '<':
      tail = 'a';
      break;
    case 'v':
      tail = 's';
      break;
    case '>':
      tail = 'd';
      break;
  }
  return tail;
}

static char head_to_body(char c) {
  if (c == 'W') {
    return '^';
  }
  if (c == 'A') {
    return '<';
  }
  if (c == 'S') {
    return 'v';
  }
  if (c == 'D') {
    return '>';
  }
  return c;
}

static unsigned int get_next_row(unsigned int cur_row, char c) {
  unsigned int next = cur_row;
  if (c == 'v' || c == 's' || c == 'S') {
    next = cur_row + 1;
  } else if (c == '^' || c == 'w' || c == 'W') {
    next = cur_row - 1;
  }
  return next;
}

static unsigned int get_next_col(unsigned int cur_col, char c) {
  switch (c) {
    case '>':
    case 'd':
    case 'D':
      return cur_col + 1;
    case '<':
    case 'a':
    case 'A':
      return cur_col - 1;
  }
  return cur_col;
}

static char next_square(game_t *game, unsigned int snum) {
  snake_t snake = game->snakes[snum];
  unsigned int row = snake.head_row;
  unsigned int col = snake.head_col;
  char head = get_board_at(game, row, col);
  unsigned int new_row = get_next_row(row, head);
  unsigned int new_col = get_next_col(col, head);
  char square = get_board_at(game, new_row, new_col);
  return square;
}

static void update_head(game_t *game, unsigned int snum) {
  snake_t *snake = &game->snakes[snum];
  unsigned int row = snake->head_row;
  unsigned int col = snake->head_col;
  char head = get_board_at(game, row, col);
  unsigned int new_row = get_next_row(row, head);
  unsigned int new_col = get_next_col(col, head);
  char body = head_to_body(head);
  set_board_at(game, row, col, body);
  set_board_at(game, new_row, new_col, head);
  snake->head_row = new_row;
  snake->head_col = new_col;
}

static void update_tail(game_t *game, unsigned int snum) {
  unsigned int row = game->snakes[snum].tail_row;
  unsigned int col = game->snakes[snum].tail_col;
  char tail = game->board[row][col];
  unsigned int new_row = get_next_row(row, tail);
  unsigned int new_col = get_next_col(col, tail);
  char body = game->board[new_row][new_col];
  char new_tail = body_to_tail(body);
  game->board[row][col] = ' ';
  game->board[new_row][new_col] = new_tail;
  game->snakes[snum].tail_row = new_row;
  game->snakes[snum].tail_col = new_col;
}

void update_game(game_t *game, int (*add_food)(game_t *game)) {
  unsigned int count = game->num_snakes;
  for (unsigned int i = 0; i < count; i++) {
    if (game->snakes[i].live == false) {
      continue;
    }
    unsigned int row = game->snakes[i].head_row;
    unsigned int col = game->snakes[i].head_col;
    char ahead = next_square(game, i);
    bool hits_wall = ahead == '#';
    bool hits_snake = is_snake(ahead);
    if (hits_wall || hits_snake) {
      game->snakes[i].live = false;
      set_board_at(game, row, col, 'x');
    } else if (ahead == '*') {
      update_head(game, i);
      add_food(game);
    } else {
      update_head(game, i);
      update_tail(game, i);
    }
  }
}

char *read_line(FILE *fp) {
  char buffer[4096];
  char *line = NULL;
  size_t length = 0;
  while (fgets(buffer, 4096, fp) != NULL) {
    size_t added = strlen(buffer);
    size_t needed = length + added + 1;
    line = realloc(line, needed);
    strcpy(line + length, buffer);
    length = length + added;
    char last = line[length - 1];
    if (last == '\n') {
      break;
    }
  }
  return line;
}

game_t *load_board(FILE *fp) {
  game_t *game = malloc(sizeof(game_t));
  char **board = NULL;
  unsigned int height = 0;
  char *line = read_line(fp);
  while (line != NULL) {
    size_t size = (height + 1) * sizeof(char *);
    board = realloc(board, size);
    board[height] = line;
    height++;
    line = read_line(fp);
  }
  game->board = board;
  game->num_rows = height;
  game->num_snakes = 0;
  game->snakes = NULL;
  return game;
}

static void find_head(game_t *game, unsigned int snum) {
  snake_t *snake = &game->snakes[snum];
  unsigned int row = snake->tail_row;
  unsigned int col = snake->tail_col;
  char part = get_board_at(game, row, col);
  while (is_head(part) == false) {
    unsigned int new_row = get_next_row(row, part);
    unsigned int new_col = get_next_col(col, part);
    row = new_row;
    col = new_col;
    part = get_board_at(game, row, col);
  }
  snake->head_row = row;
  snake->head_col = col;
}

game_t *initialize_snakes(game_t *game) {
  unsigned int count = 0;
  game->snakes = NULL;
  for (unsigned int row = 0; row < game->num_rows; row++) {
    size_t width = strlen(game->board[row]);
    for (unsigned int col = 0; col < width; col++) {
      char part = get_board_at(game, row, col);
      if (is_tail(part)) {
        size_t size = (count + 1) * sizeof(snake_t);
        game->snakes = realloc(game->snakes, size);
        game->snakes[count].tail_row = row;
        game->snakes[count].tail_col = col;
        game->snakes[count].live = true;
        find_head(game, count);
        count++;
      }
    }
  }
  game->num_snakes = count;
  return game;
}
