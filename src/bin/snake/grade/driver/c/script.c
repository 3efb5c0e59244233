/* Reading the script that the judge's `script.rs` writes: letters, numbers and counted bytes, each
 * followed by a space. */

typedef struct {
  const char *bytes;
  size_t length;
} text_t;

static const char *script;

static void open_script(const char *path) {
  struct stat about;
  int file = open(path, O_RDONLY);
  require(file >= 0 && fstat(file, &about) == 0, "cannot open the cases");
  script = mmap(NULL, (size_t)about.st_size, PROT_READ, MAP_PRIVATE, file, 0);
  require(script != MAP_FAILED, "cannot read the cases");
  close(file);
}

static char next_letter(void) {
  script += 2;
  return script[-2];
}

static long next_number(void) {
  long number = 0, sign = *script == '-' ? -1 : 1;
  for (script += sign < 0; *script != ' '; script++) {
    number = 10 * number + (*script - '0');
  }
  script++;
  return sign * number;
}

static text_t next_text(void) {
  size_t length = (size_t)next_number();
  script += length + 1;
  return (text_t){script - length - 1, length};
}
