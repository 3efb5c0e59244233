/* Making one call of the student's code, and writing down what came of it. */

#define INPUT "in.snk"
#define OUTPUT "out.snk"

/* Written by the judge for each project, after the student's own functions. */
long judge_call(int function, void *game, void *other, unsigned number, char character);

/* The student's `main`, where it could be built. */
WEAK int judge_main(int count, char **arguments) {
  (void)count;
  (void)arguments;
  return 0;
}

int judge_answer;
static bool has_stand_in[MAX_FUNCTIONS][128];
static int stand_in[MAX_FUNCTIONS][128];

/* A case's state, kept out of the global variables, where a pointer would hide a leak. */
typedef struct {
  GAME *game;
  text_t input;
  bool is_piped;
  FILE *lines;
} state_t;

static jmp_buf *end_of_main;
static int exit_code;

int judge_enter(int function, int character) {
  character &= 127;
  called[function][character] = true;
  judge_answer = stand_in[function][character];
  return has_stand_in[function][character];
}

void judge_exit(int code) {
  if (end_of_main) {
    exit_code = code;
    longjmp(*end_of_main, 1);
  }
  begin_stop();
  put("{\"exited\":{\"code\":%d}}", code);
  end_stop();
}

static const char *input_file(const state_t *state) {
  FILE *file = fopen(INPUT, "w");
  if (!file || fwrite(state->input.bytes, 1, state->input.length, file) != state->input.length ||
      fclose(file) != 0) {
    _exit(EXIT_TROUBLE);
  }
  return INPUT;
}

/* The input in a pipe, which cannot seek, or in a file if a pipe cannot hold it. */
static int open_input(const state_t *state) {
  int ends[2];
  if (state->is_piped && pipe(ends) == 0) {
    fcntl(ends[1], F_SETFL, O_NONBLOCK);
    ssize_t written = write(ends[1], state->input.bytes, state->input.length);
    close(ends[1]);
    if (written == (ssize_t)state->input.length) {
      return ends[0];
    }
  }
  return open(input_file(state), O_RDONLY);
}

static void begin_call(void) {
  memset(called, 0, sizeof called);
  call_number++;
  steps = food_count = 0;
  call_started = processor_seconds();
  is_in_call = true;
}

static long call(int function, void *game, void *other, long number, long character) {
  begin_call();
  return judge_call(function, game, other, (unsigned)number, (char)character);
}

static void end_call(long value) {
#ifndef SANITIZED
  for (block_t *block = blocks; block < blocks + block_count; block++) {
    if (!block->freed_at) {
      check_gap(block);
    }
  }
#endif
  is_in_call = false;
  fflush(NULL);
  put("{\"returned\":{\"value\":%ld,\"food_count\":%ld,", value, food_count);
  put_calls();
}

static void put_pointer(const void *pointer) {
  put(",");
  put_target("pointer", pointer);
}

static void call_main(const state_t *state, long source, bool has_output) {
  enum { DEFAULT_BOARD, FROM_FILE, FROM_STDIN, FROM_MISSING_FILE };
  char program[] = "snake", in[] = "-i", from_stdin[] = "--stdin", out[] = "-o";
  char input[] = INPUT, missing[] = "missing.snk", output[] = OUTPUT, *arguments[6] = {program};
  int count = 1;
  if (source == FROM_STDIN) {
    dup2(open_input(state), STDIN_FILENO);
    arguments[count++] = from_stdin;
  } else if (source != DEFAULT_BOARD) {
    input_file(state);
    arguments[count++] = in;
    arguments[count++] = source == FROM_FILE ? input : missing;
  }
  if (has_output) {
    arguments[count++] = out;
    arguments[count++] = output;
  }
  unlink(OUTPUT);
  unlink(missing);
  begin_call();
  exit_code = judge_main(count, arguments);
}

/* Makes the script's next call. Returns false if the case cannot go on. */
static bool next_call(state_t *state) {
  char kind = next_letter();
  int function = (int)next_number();
  long number = next_number(), character = next_number();
  GAME *game = state->game;
  bool can_go_on = true;
  if (kind == 'c' || kind == 'n' || kind == 's') { /* a new game: of nothing, a name or a stream */
    char name[] = INPUT;
    void *from = kind == 's' ? (void *)watch(fdopen(open_input(state), "r"), 0) : name;
    if (kind == 'n') {
      input_file(state);
    }
    for (block_t *block = blocks; block < blocks + block_count; block++) {
      block->was_reported = true;
    }
    state->game = (GAME *)call(function, NULL, from, 0, 0);
    end_call(0);
    put_pointer(state->game);
    can_go_on = room_at(state->game) >= sizeof *game;
  } else if (kind == 'f') { /* frees the game */
    end_call(call(function, game, NULL, 0, 0));
    state->game = NULL;
  } else if (kind == 'p') { /* prints the game */
    FILE *file = watch(fopen(OUTPUT, "w"), 0);
    call(function, game, file, 0, 0);
    end_call(stream_of(file) && stream_of(file)->closed_at);
    put(",");
    put_file("text", OUTPUT, MAX_TEXT);
  } else if (kind == 'l') { /* reads a line */
    state->lines = state->lines ? state->lines : watch(fdopen(open_input(state), "r"), 0);
    char *line = (char *)call(function, NULL, state->lines, 0, 0);
    size_t room = room_at(line), length = room ? strnlen(line, room) : 0;
    end_call(0);
    put_pointer(line);
    if (length < room) {
      put(",");
      put_text("text", line, least(length, MAX_TEXT));
      block_near(line)->was_reported = true;
    }
  } else if (kind == 'm') { /* main */
    jmp_buf end;
    end_of_main = &end;
    if (setjmp(end) == 0) {
      call_main(state, number, character);
    }
    end_call(exit_code & 255);
    put(",");
    put_file("text", character ? OUTPUT : STDOUT, MAX_TEXT);
  } else { /* any other, with the game if there is one */
    long value = call(function, game, (void *)add_food, number, character);
    end_call(kind == 'i' ? value == (long)game : value);
    put_pointer(game);
  }
  put_game(state->game);
  put(",");
  put_leaks(state->game);
  put(",");
  put_kept();
  put("}}\n");
  fflush(records);
  return can_go_on;
}
