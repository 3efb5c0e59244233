/* Laying out a game as the script describes it, and recording what a game holds.
 *
 * Only the glue sees the student's header. So the glue's `layout` gives an offset and a size for
 * each of these structs and fields, in this order. */
typedef enum {
  GAME,
  HEIGHT,
  /* Only Spring 2022 has this field. In the other editions its size is 0. */
  WIDTH,
  BOARD,
  SNAKE_COUNT,
  SNAKES,
  SNAKE,
  TAIL_ROW,
  TAIL_COLUMN,
  HEAD_ROW,
  HEAD_COLUMN,
  LIVE,
} field_t;

static size_t offset_of(field_t field) { return layout[2 * field]; }
static size_t size_of(field_t field) { return layout[2 * field + 1]; }

static uint64_t get(const char *object, field_t field) {
  const void *at = object + offset_of(field);
  switch (size_of(field)) {
    case 1: return *(const uint8_t *)at;
    case 2: return *(const uint16_t *)at;
    case 4: return *(const uint32_t *)at;
    case 8: return *(const uint64_t *)at;
    default: return 0;
  }
}

static void set(char *object, field_t field, uint64_t value) {
  void *at = object + offset_of(field);
  switch (size_of(field)) {
    case 1: *(uint8_t *)at = (uint8_t)value; break;
    case 2: *(uint16_t *)at = (uint16_t)value; break;
    case 4: *(uint32_t *)at = (uint32_t)value; break;
    case 8: *(uint64_t *)at = value; break;
  }
}

static bool is_readable(const char *game) { return game && room_at(game) >= size_of(GAME); }
static char **board_of(const char *game) { return (char **)(uintptr_t)get(game, BOARD); }
static char *snakes_of(const char *game) { return (char *)(uintptr_t)get(game, SNAKES); }

/* The game's height, or less if the block of its `board` has no room for that many rows. */
static size_t rows_that_fit(const char *game) {
  return least(get(game, HEIGHT), room_at(board_of(game)) / sizeof(char *));
}

/* Allocates a block, and copies `earlier` into it if that has `size` bytes. The copy keeps the
 * values of any fields that the student has added to a struct. */
static void *lay_out(size_t size, const void *earlier) {
  void *block = allocate(size, size, UNSET_BYTE, 0);
  if (earlier && room_at(earlier) >= size) {
    memcpy(block, earlier, size);
  }
  return block;
}

/* Lays out the script's next game. `earlier` is the case's game so far, or NULL. */
static char *next_game(const char *earlier) {
  char *game = lay_out(size_of(GAME), earlier);
  text_t row_end = next_text();
  size_t height = (size_t)next_number();
  char **board = lay_out(height * sizeof *board, NULL);
  const char *cells = next_text().bytes;
  size_t width = 0;
  for (size_t row = 0; row < height; row++) {
    width = 0;
    while (cells[width] != '\n') {
      width++;
    }
    board[row] = lay_out(width + row_end.length, NULL);
    memcpy(board[row], cells, width);
    memcpy(board[row] + width, row_end.bytes, row_end.length);
    cells += width + 1;
  }
  size_t count = (size_t)next_number();
  const char *earlier_snakes = is_readable(earlier) ? snakes_of(earlier) : NULL;
  char *snakes = count ? lay_out(count * size_of(SNAKE), earlier_snakes) : NULL;
  for (size_t number = 0; number < count; number++) {
    for (field_t field = TAIL_ROW; field <= LIVE; field++) {
      set(snakes + number * size_of(SNAKE), field, (uint64_t)next_number());
    }
  }
  set(game, HEIGHT, height);
  set(game, WIDTH, width);
  set(game, BOARD, (uintptr_t)board);
  set(game, SNAKE_COUNT, count);
  set(game, SNAKES, (uintptr_t)snakes);
  return game;
}

/* How many bytes of a row to record, or -1 if it does not end within its block. */
static long row_length(const char *game, const char *row) {
  size_t room = room_at(row);
  if (size_of(WIDTH)) {
    /* In Spring 2022 a row need not be a string. The two bytes after its cells show how it ends. */
    return room < get(game, WIDTH) ? -1 : (long)least(room, get(game, WIDTH) + 2);
  }
  size_t length = room ? strnlen(row, room) : 0;
  return length == room ? -1 : (long)length;
}

/* Writes the rows, with a tab after each. It stops at a row that cannot be read, or that is the
 * same memory as an earlier row. */
static void put_rows(const char *game) {
  char **board = board_of(game);
  unsigned count = (unsigned)rows_that_fit(game);
  unsigned row = 0;
  size_t total = 0;
  bool is_shared = false;
  put(",\"rows\":\"");
  for (; row < count && total < max_text; row++) {
    block_t *block = block_near(board[row]);
    long length = row_length(game, board[row]);
    if (!block || length < 0) {
      break;
    }
    is_shared = block->row < row && board[block->row] == board[row];
    if (is_shared) {
      break;
    }
    block->row = row;
    put_bytes(board[row], least(length, max_text));
    put_bytes("\t", 1);
    total += (size_t)length + 1;
  }
  put_number("\",\"rows_that_fit\":", count);
  if (row < count && total < max_text) {
    put_number(",\"bad_row\":{\"index\":", row);
    put_bool(",\"is_shared\":", is_shared);
    put_target(",\"target\":", board[row]);
    put("}");
  }
  put_target(",\"middle_row\":", count ? board[count / 2] : NULL);
}

static void put_game(const char *before, const char *game) {
  const char *snakes = snakes_of(game);
  put(before);
  put_number("{\"height\":", (uint32_t)get(game, HEIGHT));
  put_number(",\"snake_count\":", (uint32_t)get(game, SNAKE_COUNT));
  if (size_of(WIDTH)) {
    put_number(",\"width\":", (uint32_t)get(game, WIDTH));
  }
  put_target(",\"board\":", board_of(game));
  put_rows(game);
  put_target(",\"snake_array\":", snakes);
  put(",\"snakes\":[");
  size_t count = least(get(game, SNAKE_COUNT), room_at(snakes) / size_of(SNAKE));
  for (size_t number = 0; number < least(count, max_text / 4); number++) {
    put(number ? "," : "");
    for (field_t field = TAIL_ROW; field <= LIVE; field++) {
      uint32_t value = (uint32_t)get(snakes + number * size_of(SNAKE), field);
      put_number(field == TAIL_ROW ? "[" : ",", value);
    }
    put("]");
  }
  put("]}");
}

static long food_count;
static uint32_t food_state = 1;

/* The course's random numbers. */
static uint32_t draw(void) {
  food_state = (food_state >> 1) ^ (food_state & 1 ? 0x80000057 : 0);
  return food_state;
}

/* The `add_food` that the student's code is given. It counts its calls, and places fruit where the
 * course's would. Unlike the course's, it gives up if it finds no empty cell. */
static int add_food(char *game) {
  food_count++;
  for (int attempt = 0; attempt < 100000 && is_readable(game) && get(game, HEIGHT); attempt++) {
    uint32_t first = draw();
    uint32_t second = draw();
    /* Spring 2022 draws the column first. */
    bool is_sp22 = size_of(WIDTH) > 0;
    uint32_t row_draw = is_sp22 ? second : first;
    uint32_t column_draw = is_sp22 ? first : second;
    char *row = board_of(game)[row_draw % get(game, HEIGHT)];
    size_t width = is_sp22 ? get(game, WIDTH) : strcspn(row, "\n");
    char *cell = row + (width ? column_draw % width : 0);
    __snake_steps += 10;
    if (*cell == ' ') {
      *cell = '*';
      trace_copy(cell, 1);
      break;
    }
  }
  return 1;
}
