/* Making one call of the student's code, and writing down what came of it. */

#define INPUT "in.snk"
#define OUTPUT "out.snk"
#define MISSING "missing.snk"

/* The case's game and input. */
static char *game;
static text_t input;
static bool is_input_piped;
static FILE *reader;

int __snake_answer;
static bool has_stand_in[MAX_FUNCTIONS][128];
static int stand_in[MAX_FUNCTIONS][128];

/* The glue makes each of the course's functions start by calling this. If it returns 1, the
 * function returns `__snake_answer` instead of its own answer. */
int __snake_enter(int function, int character) {
  character &= 127;
  called[function][character] = true;
  __snake_answer = stand_in[function][character];
  return has_stand_in[function][character];
}

static char *input_file(void) {
  static char name[] = INPUT;
  int file = create_file(name);
  for (size_t done = 0; done < input.length;) {
    ssize_t length = write(file, input.bytes + done, input.length - done);
    require(length > 0, "cannot write a temporary file");
    done += (size_t)length;
  }
  close(file);
  return name;
}

static char *missing_file(void) {
  static char name[] = MISSING;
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
  }
  return open(input_file(), O_RDONLY);
}

static FILE *opened(FILE *stream) {
  require(stream, "cannot open a temporary file");
  return stream;
}

/* The glue's symbol for a function, or NULL if the student's cannot be called. */
static void *glue_of(int function) {
  char name[32];
  snprintf(name, sizeof name, "__snake_call_%d", function);
  return dlsym(library, name);
}

static void begin_call(int function) {
  memset(called, 0, sizeof called);
  call_number++;
  call_function = function;
  __snake_steps = food_count = 0;
  seconds_asleep = 0;
  is_out_of_time = false;
  call_started = processor_seconds();
  __snake_budget = case_budget;
  is_in_call = true;
}

static long call(int function, void *other, long number, long character) {
  long (*glue)(void *, void *, unsigned, char) = glue_of(function);
  begin_call(function);
  return glue ? glue(game, other, (unsigned)number, (char)character) : 0;
}

/* Writes where the parts of the game lie, so that the judge can name the addresses of a trace. */
static void put_game_addresses(void) {
  if (!is_readable(game)) {
    return;
  }
  char **board = board_of(game);
  put_number(",\"game\":{\"address\":", (uintptr_t)game);
  put_number(",\"board\":", (uintptr_t)board);
  put_addresses(",\"rows\":", (const uintptr_t *)board, least(get(game, HEIGHT), room_at(board) / sizeof *board));
  put_number(",\"snakes\":", (uintptr_t)snakes_of(game));
  for (field_t field = GAME; field <= LIVE; field++) {
    put_number(field == GAME ? ",\"layout\":[[" : "],[", layout[2 * field]);
    put_number(",", size_of(field));
  }
  put("]]}");
}

static void begin_return(long value) {
#ifndef SANITIZED
  for (block_t *block = blocks; block < blocks + block_count; block++) {
    if (!block->is_freed) {
      check_gap(block);
    }
  }
#endif
  leave_call();
  put_signed("{\"returned\":{\"value\":", value);
  put_signed(",\"food_count\":", food_count);
  put_calls();
}

static void end_return(void) {
  bool has_game = is_readable(game);
  if (has_game) {
    put_game(game);
  }
  find_lost_blocks(game, has_game ? board_of(game) : NULL, has_game ? get(game, HEIGHT) : 0);
  put_leaks();
  put_open_streams();
  put_kept();
  end_record("}}");
  put_trace();
}

/* The file that `main` should write, while `main` is running. */
static const char *mains_output;

/* Runs `main` to the end of the process, as the system would. */
static void call_main(int function, long source, bool has_output) {
  enum { DEFAULT_BOARD, FROM_FILE, FROM_STDIN, FROM_MISSING_FILE };
  static char program[] = "snake", in[] = "-i", from_stdin[] = "--stdin", out[] = "-o";
  static char output[] = OUTPUT, *arguments[6] = {program}, *environment[1];
  int count = 1;
  if (source == FROM_STDIN) {
    require(dup2(open_input(), STDIN_FILENO) >= 0, "cannot open a temporary file");
    arguments[count++] = from_stdin;
  } else if (source != DEFAULT_BOARD) {
    arguments[count++] = in;
    arguments[count++] = source == FROM_FILE ? input_file() : missing_file();
  }
  if (has_output) {
    arguments[count++] = out;
    arguments[count++] = output;
  }
  unlink(OUTPUT);
  mains_output = has_output ? OUTPUT : STDOUT;
  int (**students_main)(int, char **, char **) = glue_of(function);
  begin_call(function);
  exit((*students_main)(count, arguments, environment));
}

/* The process is ending. For `main` that is its return, and for any other function a bug. */
static void record_exit(void) {
  if (is_in_call && mains_output) {
    begin_return(0);
    put_file(",\"text\":", mains_output, MAX_TEXT);
    end_return();
  } else if (is_in_call) {
    begin_stop();
    put("\"exited\"");
    finish_stop_record();
  }
}

void __snake_at_exit(void) {
  fflush(NULL);
  record_exit();
}

void __snake__exit(int code) {
  record_exit();
  _exit(code);
}

void __snake__Exit(int code) { __snake__exit(code); }

/* Puts everything back as it was before the case. */
static void forget_case(void) {
  FILE *streams[] = {reader, given_writer};
  for (size_t index = 0; index < 2; index++) {
    if (streams[index]) {
      fclose(streams[index]);
    }
  }
  reader = given_writer = NULL;
  game = NULL;
  food_state = 1;
  memset(has_stand_in, 0, sizeof has_stand_in);
  forget_heap();
  errno = 0;
}

/* Makes the script's next call. Returns false if the case cannot go on. */
static bool next_call(void) {
  char takes = next_letter(), returns = next_letter();
  int function = (int)next_number();
  long number = next_number(), character = next_number();
  void *other = (void *)add_food;
  if (takes == 'r') { /* a stream to read */
    other = reader = reader ? reader : opened(fdopen(open_input(), "r"));
  } else if (takes == 'n' || takes == 'x') { /* the name of a file, or of none */
    other = takes == 'n' ? input_file() : missing_file();
  } else if (takes == 'w') { /* a stream to write */
    other = given_writer = opened(fdopen(create_file(OUTPUT), "w"));
  } else if (takes == 'm') { /* a command line */
    call_main(function, number, character);
  }
  if (returns == 'g') {
    forget_blocks();
  }

  long value = call(function, other, number, character);
  fflush(NULL);
  begin_return(returns == 's' ? value == (long)game : value);
  if (takes == 'f') { /* the game, to free it */
    game = NULL;
  } else if (takes == 'w') {
    put_bool(",\"closed_writer\":", !given_writer);
    put_file(",\"text\":", OUTPUT, MAX_TEXT);
  }
  if (returns == 'l') { /* a line */
    char *line = (char *)value;
    size_t room = room_at(line), length = room ? strnlen(line, room) : 0;
    put_target(",\"pointer\":", line);
    if (length < room) {
      put_text(",\"text\":", line, least(length, MAX_TEXT));
      block_near(line)->was_reported = true;
    }
  } else {
    game = returns == 'g' ? (char *)value : game;
    put_target(",\"pointer\":", game);
  }
  end_return();
  return returns != 'g' || is_readable(game);
}
