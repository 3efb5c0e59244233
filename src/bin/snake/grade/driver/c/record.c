/* Writing what happened, one JSON object a line. The judge's `record.rs` reads it. */

static FILE *records;

#define put(...) fprintf(records, __VA_ARGS__)

/* Writes any bytes inside a JSON string, each as the character with its number. */
static void put_bytes(const char *bytes, size_t length) {
  for (size_t index = 0; index < length; index++) {
    unsigned char byte = (unsigned char)bytes[index];
    if (byte == '\n' || byte == '\t') {
      putc_unlocked('\\', records);
      putc_unlocked(byte == '\n' ? 'n' : 't', records);
    } else if (byte < ' ' || byte > '~' || byte == '"' || byte == '\\') {
      put("\\u%04x", byte);
    } else {
      putc_unlocked(byte, records);
    }
  }
}

static void put_text(const char *field, const char *bytes, size_t length) {
  put("\"%s\":\"", field);
  put_bytes(bytes, length);
  put("\"");
}

/* Writes the first `most` bytes of a file, or null if there is no such file. */
static void put_file(const char *field, const char *path, size_t most) {
  int file = open(path, O_RDONLY | O_NONBLOCK);
  if (file < 0) {
    put("\"%s\":null", field);
    return;
  }
  put("\"%s\":\"", field);
  char chunk[4096];
  ssize_t length;
  while ((length = read(file, chunk, most < sizeof chunk ? most : sizeof chunk)) > 0) {
    put_bytes(chunk, (size_t)length);
    most -= (size_t)length;
  }
  put("\"");
  close(file);
}

/* An address of code, as the executable's debugging information has it. */
static uintptr_t code_address(uintptr_t address) {
#ifdef __APPLE__
  return address ? address - (uintptr_t)_dyld_get_image_vmaddr_slide(0) : 0;
#else
  return address;
#endif
}

/* An address within the call of the function that uses this. */
#define CALLER ((uintptr_t)__builtin_return_address(0) - 1)
