/* Running the student's `main` as a whole program, and recording a call that ends the process. */

#define MAX_WORDS 8

static bool is_in_main;
/* The file that `main` should write, or an empty name for standard output. */
static const char *mains_output;

/* The script's next text as a string, which `main` may write to. */
static char *next_string(void) {
  static char strings[1024];
  static size_t used;
  text_t text = next_text();
  char *string = memcpy(strings + used, text.bytes, text.length);
  used += text.length + 1;
  return string;
}

/* Runs `FUNCTION SOURCE INPUT_NAME OUTPUT_NAME OLD_OUTPUT COUNT WORD...`, and exits with the result
 * of `main`, as the system would. */
static void call_main(void) {
  int function = (int)next_number();
  if (take_word("stdin")) {
    require(dup2(open_input(), STDIN_FILENO) >= 0, "cannot open a temporary file");
    next_string();
  } else if (take_word("file")) {
    close(filled(create_file(next_string()), input));
  } else {
    expect_word("no_file");
    unlink(next_string());
  }
  mains_output = next_string();
  unlink(mains_output);
  text_t old_output = next_text();
  if (old_output.length > 0) {
    close(filled(create_file(mains_output), old_output));
  }
  static char *words[MAX_WORDS], *environment[1];
  int count = (int)next_number();
  for (int index = 0; index < count; index++) {
    words[index] = next_string();
  }

  int (**students_main)(int, char **, char **) = glue_of(function);
  is_in_main = true;
  max_text = MAX_TEXT;
  begin_call(function);
  exit((*students_main)(count, words, environment));
}

/* Records that the process is ending. That is how `main` returns, and in any other call a bug. */
static void record_exit(void) {
  if (!is_in_call) {
    /* A constructor is ending the driver itself, whose exit code has a meaning. */
    _exit(EXIT_FAILURE);
  } else if (is_in_main) {
    begin_return(0);
    if (*mains_output) {
      put_saved(mains_output);
    } else {
      put_file(",\"text\":", stdout_file, max_text);
    }
    end_return();
  } else {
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
