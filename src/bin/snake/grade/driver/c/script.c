/* Reading the script that the judge's `script.rs` writes. Each item has a space after it. An item
 * is a word, a number, or a text, which is its length as a number and then its bytes.
 *
 * A script is IS_STATELESS, any number of `case BUDGET IS_SMALL STEPS`, and then `end`. STEPS is a
 * text that holds any number of these, and then `end`:
 *
 *   game ROW_END HEIGHT CELLS COUNT FIELD...    Lay out a game with COUNT snakes.
 *   input IS_PIPED TEXT                         Make TEXT the input.
 *   stand_in FUNCTION COUNT (GLYPH ANSWER)...   Answer in a helper's place.
 *   stop_at_zero                                Keep those answers from going below 0.
 *   trace BUDGET                                Trace the next call.
 *   breakpoint                                  Let a debugger stop before the last step.
 *   call FUNCTION ...                           Call a function: see `next_call`.
 *   main FUNCTION ...                           Run `main`: see `call_main`.
 *
 * A word that the driver does not know stops it with an error. */

typedef struct {
  const char *bytes;
  size_t length;
} text_t;

/* The next item. */
static const char *script;

static void open_script(const char *path) {
  struct stat about;
  int file = open(path, O_RDONLY);
  require(file >= 0 && fstat(file, &about) == 0, "cannot open the cases");
  script = mmap(NULL, (size_t)about.st_size, PROT_READ, MAP_PRIVATE, file, 0);
  require(script != MAP_FAILED, "cannot read the cases");
  close(file);
}

/* Moves past the next item if it is `word`, and returns whether it was. */
static bool take_word(const char *word) {
  size_t length = 0;
  while (word[length] && word[length] == script[length]) {
    length++;
  }
  if (word[length] || script[length] != ' ') {
    return false;
  }
  script += length + 1;
  return true;
}

static void expect_word(const char *word) {
  if (!take_word(word)) {
    trouble("the script has an unknown word in place of", word);
  }
}

static long next_number(void) {
  bool is_negative = *script == '-';
  if (is_negative) {
    script++;
  }
  long number = 0;
  for (; *script != ' '; script++) {
    number = 10 * number + (*script - '0');
  }
  script++;
  return is_negative ? -number : number;
}

static text_t next_text(void) {
  size_t length = (size_t)next_number();
  text_t text = {script, length};
  script += length + 1;
  return text;
}
