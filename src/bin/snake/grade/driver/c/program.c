/* Running the student's `main` as a whole program, and recording a call that ends the process. */

/* The file that `main` should write, while `main` is running. */
static const char *mains_output;

typedef enum { DEFAULT_BOARD, FROM_FILE, FROM_STDIN, FROM_MISSING_FILE } source_t;

/* Reads where `main` gets its board. */
static source_t next_source(void) {
  if (take_word("file_name")) {
    return FROM_FILE;
  } else if (take_word("stdin")) {
    return FROM_STDIN;
  } else if (take_word("missing_file")) {
    return FROM_MISSING_FILE;
  }
  expect_word("default_board");
  return DEFAULT_BOARD;
}

/* Runs `main` as the script says, and exits with its result, as the system would. */
static void call_main(void) {
  int function = (int)next_number();
  source_t source = next_source();
  bool has_output = next_number();

  /* These are arrays and not literals, because `main` may write to its arguments. */
  static char program[] = "snake", in[] = "-i", from_stdin[] = "--stdin", out[] = "-o";
  static char output[] = OUTPUT;
  static char *arguments[6] = {program};
  static char *environment[1];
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

/* Records that the process is ending. That is how `main` returns, and in any other call a bug. */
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
