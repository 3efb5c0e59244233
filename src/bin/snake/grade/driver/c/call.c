/* Making one call of the student's code, and recording what came of it. */

/* The case's game and input. */
static char *game;
static text_t input;
static bool is_input_piped;
static FILE *reader;

int __snake_answer;
static bool stops_at_zero;
static bool has_stand_in[MAX_FUNCTIONS][CHARACTERS];
static int stand_in[MAX_FUNCTIONS][CHARACTERS];

/* Reads the answers that the script gives in a helper's place. */
static void next_stand_in(void) {
  long function = next_number();
  for (long count = next_number(); count > 0; count--) {
    long character = next_number();
    has_stand_in[function][character] = true;
    stand_in[function][character] = (int)next_number();
  }
}

/* The glue makes each of the course's functions start by calling this. If it returns 1, the
 * function returns `__snake_answer` instead of its own answer. */
int __snake_enter(int function, int character, int is_at_zero) {
  character &= CHARACTERS - 1;
  called[function][character] = true;
  __snake_answer = stand_in[function][character];
  if (stops_at_zero && is_at_zero && __snake_answer < 0) {
    __snake_answer = 0;
  }
  return has_stand_in[function][character];
}

/* Writes `text` to a new file, and returns that file at its start. */
static int filled(int file, text_t text) {
  for (size_t done = 0; done < text.length;) {
    ssize_t length = pwrite(file, text.bytes + done, text.length - done, (off_t)done);
    require(length > 0, "cannot write a temporary file");
    done += (size_t)length;
  }
  return file;
}

/* The name of a file that does not exist. It depends on the input, so no fixed name fits all. */
static char *unused_name(void) {
  static char name[40];
  unlink(name);
  snprintf(name, sizeof name, "board-%zu.snk", input.length);
  unlink(name);
  return name;
}

/* The input in a pipe, which cannot seek, or in a file if a pipe cannot hold it. */
static int open_input(void) {
  int ends[2];
  if (is_input_piped && pipe(ends) == 0) {
    fcntl(ends[1], F_SETFL, O_NONBLOCK);
    ssize_t written = write(ends[1], input.bytes, input.length);
    close(ends[1]);
    if (written == (ssize_t)input.length) {
      return ends[0];
    }
    close(ends[0]);
  }
  return filled(unnamed_file(), input);
}

static FILE *opened(FILE *stream) {
  require(stream, "cannot open a temporary file");
  return stream;
}

/* The glue's symbol for a function, or NULL if the student's function cannot be called. */
static void *glue_of(int function) {
  char name[32];
  snprintf(name, sizeof name, "__snake_call_%d", function);
  return dlsym(library, name);
}

static void begin_call(int function) {
  memset(called, 0, sizeof called);
  call_number++;
  call_function = function;
  __snake_steps = 0;
  food_count = 0;
  seconds_asleep = 0;
  is_out_of_time = false;
  call_started = processor_seconds();
  __snake_budget = case_budget;
  shared->has_called = true;
  traced_game = NULL;
  errno = 0;
  is_in_call = true;
}

static void begin_return(long value) {
#ifndef SANITIZED
  for (block_t *block = blocks; block < blocks + block_count; block++) {
    if (!block->is_freed) {
      check_gap(block);
    }
  }
#endif
  trace_changes();
  leave_call();
  put_signed("{\"returned\":{\"value\":", value);
  put_signed(",\"food_count\":", food_count);
  put_calls();
}

static void end_return(void) {
  if (is_readable(game)) {
    put_game(",\"game\":", game);
    traced_game = game;
    find_lost_blocks(game, board_of(game), get(game, HEIGHT));
  } else {
    find_lost_blocks(game, NULL, 0);
  }
  put_leaks();
  put_open_streams();
  put_kept();
  end_record("}}");
  put_trace();
}

/* Puts everything back as it was before the case. */
static void forget_case(void) {
  if (reader) {
    fclose(reader);
  }
  reader = NULL;
  game = NULL;
  input = (text_t){NULL, 0};
  stops_at_zero = false;
  memset(has_stand_in, 0, sizeof has_stand_in);
  forget_heap();
}

typedef enum { NUMBER, NEW_GAME, SAME_GAME, LINE } returns_t;

static returns_t next_returns(void) {
  if (take_word("new_game")) {
    return NEW_GAME;
  } else if (take_word("same_game")) {
    return SAME_GAME;
  } else if (take_word("line")) {
    return LINE;
  }
  expect_word("number");
  return NUMBER;
}

/* Writes what a returned line points at, and its text if that ends within its block. */
static void put_line(const char *line) {
  size_t room = room_at(line);
  size_t length = room ? strnlen(line, room) : 0;
  put_target(",\"pointer\":", line);
  if (length < room) {
    put_text(",\"text\":", line, least(length, max_text));
    /* The line now belongs to the driver, so it is no leak. */
    block_near(line)->is_exempt = true;
  }
}

/* Writes what a call printed to `file`, and whether it closed the stream. Then closes both. */
static void put_printed(int file) {
  put_bool(",\"closed_writer\":", !given_writer);
  put_file(",\"text\":", file, max_text);
  close(file);
  if (given_writer) {
    fclose(given_writer);
    given_writer = NULL;
  }
}

/* Writes the text of a file that the student's code should have saved. */
static void put_saved(const char *name) {
  int file = open(name, O_RDONLY | O_NONBLOCK);
  require(file >= 0 || errno != EMFILE, "cannot open a file");
  put_file(",\"text\":", file, max_text);
  close(file);
}

/* Makes the call `FUNCTION NUMBER COLUMN GLYPH MAX_TEXT TAKES RETURNS`. Returns false if the case
 * cannot go on.
 *
 * The glue always gets the game, two numbers, a character and one other argument, which TAKES
 * names. It passes on those that the function takes. */
static bool next_call(void) {
  int function = (int)next_number();
  unsigned number = (unsigned)next_number();
  unsigned column = (unsigned)next_number();
  char character = (char)next_number();
  max_text = (size_t)next_number();
  void *other = NULL;
  int printed_file = -1;
  bool saves = false, frees_game = false;
  if (take_word("reader")) {
    if (!reader) {
      reader = opened(fdopen(open_input(), "r"));
    }
    other = reader;
  } else if (take_word("file_name")) {
    other = unused_name();
    close(filled(create_file(other), input));
  } else if (take_word("missing_file")) {
    other = unused_name();
  } else if (take_word("output_name")) {
    other = unused_name();
    saves = true;
  } else if (take_word("writer")) {
    printed_file = unnamed_file();
    given_writer = opened(fdopen(dup(printed_file), "w"));
    other = given_writer;
  } else if (take_word("game_to_free")) {
    frees_game = true;
  } else {
    expect_word("add_food");
    other = (void *)add_food;
  }
  returns_t returns = next_returns();
  if (returns == NEW_GAME) {
    forget_blocks();
  }

  long (*glue)(void *, void *, unsigned, unsigned, char) = glue_of(function);
  begin_call(function);
  long value = glue ? glue(game, other, number, column, character) : 0;
  fflush(NULL);
  begin_return(returns == SAME_GAME ? value == (long)game : value);
  is_game_freed = frees_game;
  if (frees_game) {
    game = NULL;
  }
  if (returns == NEW_GAME) {
    game = (char *)value;
  }
  if (printed_file >= 0) {
    put_printed(printed_file);
  }
  if (saves) {
    put_saved(other);
  }
  if (returns == LINE) {
    put_line((const char *)value);
  } else {
    put_target(",\"pointer\":", game);
  }
  end_return();
  return returns != NEW_GAME || is_readable(game);
}
