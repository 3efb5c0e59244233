/* Writing what happened, one JSON value a line. The judge's `record.rs` reads it.
 *
 * Signal handlers write records too, so this uses no stdio. Most functions here first write
 * `before`, a piece of JSON such as a key, and then their value. */

/* One case's records always fit in what is left of a file after this many bytes. */
#define MAX_RECORDS_BEFORE_A_CASE (16 << 20)

static int records;
static char unwritten[1 << 16];
static size_t unwritten_length;

static void open_records(const char *path) {
  records = open(path, O_WRONLY | O_CREAT | O_APPEND, 0600);
  require(records >= 0, "cannot create a temporary file");
}

static void flush_records(void) {
  for (size_t done = 0; done < unwritten_length;) {
    ssize_t length = write(records, unwritten + done, unwritten_length - done);
    require(length > 0, "cannot write a temporary file");
    done += (size_t)length;
  }
  unwritten_length = 0;
}

static bool are_records_full(void) {
  return lseek(records, 0, SEEK_END) > MAX_RECORDS_BEFORE_A_CASE;
}

static void put_character(char character) {
  if (unwritten_length == sizeof unwritten) {
    flush_records();
  }
  unwritten[unwritten_length++] = character;
}

static void put(const char *json) {
  while (*json) {
    put_character(*json++);
  }
}

static void end_record(const char *json) {
  put(json);
  put("\n");
  flush_records();
}

static void put_number(const char *before, uintmax_t number) {
  put(before);
  if (number >= 10) {
    put_number("", number / 10);
  }
  put_character((char)('0' + number % 10));
}

static void put_signed(const char *before, intmax_t number) {
  put(before);
  put_number(number < 0 ? "-" : "", number < 0 ? -(uintmax_t)number : (uintmax_t)number);
}

static void put_bool(const char *before, bool truth) {
  put(before);
  put(truth ? "true" : "false");
}

static void put_addresses(const char *before, const uintptr_t *addresses, size_t count) {
  put(before);
  put("[");
  for (size_t index = 0; index < count; index++) {
    put_number(index ? "," : "", addresses[index]);
  }
  put("]");
}

/* Writes any bytes inside a JSON string. The byte 0xNN becomes the character U+00NN. */
static void put_bytes(const char *bytes, size_t length) {
  for (size_t index = 0; index < length; index++) {
    unsigned char byte = (unsigned char)bytes[index];
    bool is_plain = ' ' <= byte && byte <= '~' && byte != '"' && byte != '\\';
    if (is_plain && unwritten_length < sizeof unwritten) {
      /* Nearly all bytes come this way, and calling `put_character` for each would be slow. */
      unwritten[unwritten_length++] = (char)byte;
    } else if (byte == '\n' || byte == '\t') {
      put(byte == '\n' ? "\\n" : "\\t");
    } else {
      put("\\u00");
      put_character("0123456789abcdef"[byte / 16]);
      put_character("0123456789abcdef"[byte % 16]);
    }
  }
}

static void put_text(const char *before, const char *bytes, size_t length) {
  put(before);
  put("\"");
  put_bytes(bytes, length);
  put("\"");
}

/* Writes the first `max` bytes of an open file, or null if `file` is -1. */
static void put_file(const char *before, int file, size_t max) {
  put(before);
  if (file < 0) {
    put("null");
    return;
  }
  put("\"");
  char chunk[4096];
  size_t done = 0;
  ssize_t length;
  while ((length = pread(file, chunk, least(max - done, sizeof chunk), (off_t)done)) > 0) {
    put_bytes(chunk, (size_t)length);
    done += (size_t)length;
  }
  put("\"");
}

/* Marks the end of the student's call. */
static void leave_call(void) {
  is_in_call = false;
  __snake_budget = LONG_MAX;
}

/* Writes how many steps the call took, where a function ended with no value, and which of the
 * course's functions ran. */
static void put_calls(void) {
  const char *comma = "";
  put_signed(",\"steps\":", __snake_steps);
  if (missing_return && *missing_return) {
    put_signed(",\"missing_return\":", *missing_return);
    *missing_return = 0;
  }
  put(",\"called\":[");
  for (unsigned function = 0; function < MAX_FUNCTIONS; function++) {
    if (!memchr(called[function], true, CHARACTERS)) {
      continue;
    }
    for (unsigned character = 0; character < CHARACTERS; character++) {
      if (called[function][character]) {
        put(comma);
        put_number("[", function);
        put_number(",", character);
        put("]");
        comma = ",";
      }
    }
  }
  put("]");
}

/* Starts the record of a call that cannot go on. The caller writes the reason next. */
static void begin_stop(void) {
  leave_call();
  put("\n{\"stopped\":{\"why\":");
}

/* A debugger breaks here. */
static void at_stop(void) {}

static void put_trace(void);

static void finish_stop_record(void) {
  frames_t frames = students_frames();
  put_calls();
  put_addresses(",\"frames\":", frames.addresses, frames.count);
  end_record("}}");
  put_trace();
  at_stop();
}

/* Ends the case. The record is written before the student's output is flushed, because a crash may
 * have broken stdio. */
static void end_stop(void) {
  finish_stop_record();
  fflush(NULL);
  _exit(EXIT_SUCCESS);
}
