/* Laying out a game as the script describes it, and writing down what a game holds. */

static void *lay_out(size_t size) { return allocate(size, size, UNSET_BYTE, 0); }

static GAME *next_game(void) {
  GAME *game = lay_out(sizeof *game);
  text_t ending = next_text();
  game->ROW_COUNT = (unsigned)next_number();
  game->board = lay_out(game->ROW_COUNT * sizeof *game->board);
  text_t cells = next_text();
  for (unsigned row = 0; row < game->ROW_COUNT; row++, cells.bytes += cells.length + 1) {
    for (cells.length = 0; cells.bytes[cells.length] != '\n';) {
      cells.length++;
    }
    game->board[row] = lay_out(cells.length + ending.length);
    memcpy(game->board[row], cells.bytes, cells.length);
    memcpy(game->board[row] + cells.length, ending.bytes, ending.length);
#ifdef SPRING_2022
    game->x_size = (unsigned)cells.length;
#endif
  }
  game->num_snakes = (unsigned)next_number();
  game->snakes = game->num_snakes ? lay_out(game->num_snakes * sizeof *game->snakes) : NULL;
  for (unsigned number = 0; number < game->num_snakes; number++) {
    game->snakes[number].TAIL_ROW = (unsigned)next_number();
    game->snakes[number].TAIL_COLUMN = (unsigned)next_number();
    game->snakes[number].HEAD_ROW = (unsigned)next_number();
    game->snakes[number].HEAD_COLUMN = (unsigned)next_number();
    game->snakes[number].live = next_number();
  }
  return game;
}

/* How many bytes of a row to write down, or -1 if it does not end within its block. */
static long row_length(const GAME *game, const char *row) {
#ifdef SPRING_2022
  /* A row here need not be a string. The two bytes after its cells show how it ends. */
  return room_at(row) < game->x_size ? -1 : (long)least(room_at(row), game->x_size + 2);
#else
  size_t room = room_at(row), length = room ? strnlen(row, room) : 0;
  (void)game;
  return length == room ? -1 : (long)length;
#endif
}

/* Writes the rows with a tab after each, as far as the first that cannot be read or is shared. */
static void put_rows(const GAME *game) {
  unsigned count = (unsigned)least(game->ROW_COUNT, room_at(game->board) / sizeof *game->board);
  unsigned row = 0;
  size_t total = 0;
  bool is_shared = false;
  put("\"rows\":\"");
  for (long length; row < count && total < MAX_TEXT; row++, total += (size_t)length + 1) {
    char *cells = game->board[row];
    if ((length = row_length(game, cells)) < 0) {
      break;
    }
    block_t *block = block_near(cells);
    if ((is_shared = block->row < row && game->board[block->row] == cells)) {
      break;
    }
    block->row = row;
    put_bytes(cells, least((size_t)length, MAX_TEXT));
    put_bytes("\t", 1);
  }
  put("\",\"rows_that_fit\":%u,", count);
  if (row < count && total < MAX_TEXT) {
    put("\"bad_row\":{\"index\":%u,\"is_shared\":%s,", row, is_shared ? "true" : "false");
    put_target("target", game->board[row]);
    put("},");
  }
  put_target("middle_row", count ? game->board[count / 2] : NULL);
}

static void put_game(const GAME *game) {
  if (room_at(game) < sizeof *game) {
    return;
  }
  put(",\"game\":{\"height\":%u,\"snake_count\":%u,", game->ROW_COUNT, game->num_snakes);
#ifdef SPRING_2022
  put("\"width\":%u,", game->x_size);
#endif
  put_target("board", game->board);
  put(",");
  put_rows(game);
  put(",");
  put_target("snake_array", game->snakes);
  put(",\"snakes\":[");
  size_t count = least(game->num_snakes, room_at(game->snakes) / sizeof *game->snakes);
  for (size_t number = 0; number < least(count, MAX_TEXT / 32); number++) {
    put("%s[%u,%u,%u,%u,%u]", number ? "," : "", game->snakes[number].TAIL_ROW,
        game->snakes[number].TAIL_COLUMN, game->snakes[number].HEAD_ROW,
        game->snakes[number].HEAD_COLUMN, *(const unsigned char *)&game->snakes[number].live);
  }
  put("]}");
}

/* The `add_food` that the student's code is given. It counts its calls, and makes the same draws
 * as the course's, but gives up where that would not end. */
static int add_food(GAME *game) {
  static uint32_t state = 1;
  food_count++;
  for (int attempt = 0; attempt < 100000 && room_at(game) && game->ROW_COUNT; attempt++) {
    uint32_t draws[2];
    for (int index = 0; index < 2; index++) {
      draws[index] = state = state >> 1 ^ (state & 1 ? 0x80000057 : 0);
    }
#ifdef SPRING_2022
    char *row = game->board[draws[1] % game->ROW_COUNT];
    char *cell = row + draws[0] % game->x_size;
#else
    char *row = game->board[draws[0] % game->ROW_COUNT];
    size_t width = strcspn(row, "\n");
    char *cell = row + (width ? draws[1] % width : 0);
#endif
    steps += 10;
    if (*cell == ' ') {
      *cell = '*';
      break;
    }
  }
  return 1;
}
