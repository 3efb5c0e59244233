/* Tracing what each statement has printed, and what it has done to the game. These are looked at
 * between statements, so it does not matter which function of the C library did the work. */

/* After this many, the judge is told that a snapshot is missing. */
#define MAX_SNAPSHOTS 1000
/* This much of a game holds any small board. */
#define MAX_SNAPSHOT_TEXT 3000

static void trace_printing(const char *kind, FILE *stream, long *position) {
  long now = stream ? ftell(stream) : -1;
  if (*position >= 0 && now > *position) {
    add_event(kind, NULL, (size_t)(now - *position))->value = *position;
  }
  *position = now;
}

static uint64_t with_bytes(uint64_t hash, const char *bytes, size_t count) {
  for (size_t index = 0; index < count; index++) {
    hash = (hash ^ (unsigned char)bytes[index]) * 0x100000001B3;
  }
  return hash;
}

static uint64_t hash_of_game(const char *game) {
  const char *snakes = snakes_of(game);
  uint64_t hash = with_bytes(1, game, size_of(GAME));
  if (is_in_arena(snakes)) {
    hash = with_bytes(hash, snakes, least(room_at(snakes), MAX_SNAPSHOT_TEXT));
  }
  size_t height = rows_that_fit(game), total = 0;
  for (size_t row = 0; row < height && total < MAX_SNAPSHOT_TEXT; row++) {
    const char *cells = board_of(game)[row];
    long length = row_length(game, cells);
    if (length < 0) {
      break;
    }
    hash = with_bytes(hash + 1, cells, least(length, MAX_SNAPSHOT_TEXT));
    total += (size_t)length + 1;
  }
  return hash;
}

static void trace_game(void) {
  static uint64_t latest_hash;
  static long count;
  if (event_count > MAX_EVENTS || !is_readable(traced_game)) {
    return;
  }
  uint64_t hash = hash_of_game(traced_game);
  if (hash == latest_hash) {
    return;
  }
  latest_hash = hash;
  add_event("snapshot", NULL, 0)->value = count;
  if (count++ < MAX_SNAPSHOTS) {
    size_t usual_max = max_text;
    max_text = MAX_SNAPSHOT_TEXT;
    put_game("{\"snapshot\":", traced_game);
    end_record("}");
    max_text = usual_max;
  }
}

static void trace_changes(void) {
  static long writer_position = -1, stdout_position = -1;
  if (!is_tracing()) {
    return;
  }
  int error = errno;
  trace_printing("print_to_stream", given_writer, &writer_position);
  if (is_small_case) {
    trace_printing("print_to_stdout", stdout, &stdout_position);
    trace_game();
  }
  errno = error;
}

/* Writes where the parts of the game lie, so that the judge can name the addresses of a trace. */
static void put_game_addresses(void) {
  const char *game = traced_game;
  if (!is_readable(game)) {
    return;
  }
  char **board = board_of(game);
  put_number(",\"game\":{\"address\":", (uintptr_t)game);
  put_number(",\"board\":", (uintptr_t)board);
  put_addresses(",\"rows\":", (const uintptr_t *)board, least(rows_that_fit(game), max_text / 4));
  put_number(",\"snakes\":", (uintptr_t)snakes_of(game));
  for (field_t field = GAME; field <= LIVE; field++) {
    put_number(field == GAME ? ",\"layout\":[[" : "],[", offset_of(field));
    put_number(",", size_of(field));
  }
  put("]]}");
}
