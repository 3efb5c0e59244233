/* The functions of wrapped.h that deal with memory, strings and files. */

/* SIZE_MAX if the product overflows, so that allocating it fails. */
static size_t product(size_t count, size_t size) {
  return size && count > SIZE_MAX / size ? SIZE_MAX : count * size;
}

/* Counts the work on `length` bytes as steps, and returns `length`. */
static size_t charge(size_t length) {
  __snake_steps += (long)(least(length, INT_MAX) / 16);
  return length;
}

static char *copy_to_heap(const char *text, size_t length) {
  char *copy = allocate(length + 1, length + 1, 0, caller());
  trace_copy(copy, length + 1);
  return memcpy(copy, text, length);
}

void *__snake_malloc(size_t size) { return resize(NULL, size); }

void *__snake_calloc(size_t count, size_t size) {
  size_t total = product(count, size);
  char *block = allocate(total, total, 0, caller());
  trace_copy(block, total);
  return block;
}

void *__snake_realloc(void *block, size_t size) { return resize(block, size); }

void *__snake_reallocarray(void *block, size_t count, size_t size) {
  return resize(block, product(count, size));
}

void __snake_free(void *block) {
  if (block) {
    block_t *freed = block_to_free(block);
    if (is_tracing()) {
      add_event("free", block, freed->size);
      mark_held(freed, block, MAX_HELD_DEPTH);
    }
    release(freed);
  }
}

char *__snake_strdup(const char *text) { return copy_to_heap(text, strlen(text)); }

char *__snake_strndup(const char *text, size_t max) {
  return copy_to_heap(text, strnlen(text, max));
}

/* Unlike the real getdelim, this allocates only what the line needs, so that the student is not
 * blamed for memory that the C library wastes. */
long __snake_getdelim(char **line, size_t *size, int end, void *file) {
  static char *text;
  static size_t capacity;
  long length = getdelim(&text, &capacity, end, file);
  block_t *own = block_near(text);
  if (own) {
    own->is_exempt = true;
  }
  size_t needed = length < 0 ? 1 : (size_t)length + 1;
  if (!*line || *size < needed) {
    *line = resize(*line, needed);
    *size = needed;
  }
  if (length >= 0) {
    trace_copy(*line, needed);
    memcpy(*line, text, needed);
  }
  return length;
}

long __snake_getline(char **line, size_t *size, void *file) {
  return __snake_getdelim(line, size, '\n', file);
}

/* Counts the steps of a search of `text` that gave `found`, and returns `found`. */
static char *searched(const char *text, char *found) {
  charge(found ? (size_t)(found - text) : strlen(text));
  return found;
}

size_t __snake_strlen(const char *text) { return charge(strlen(text)); }
size_t __snake_strspn(const char *text, const char *set) { return charge(strspn(text, set)); }
size_t __snake_strcspn(const char *text, const char *set) { return charge(strcspn(text, set)); }
char *__snake_strchr(const char *text, int wanted) { return searched(text, strchr(text, wanted)); }

char *__snake_strpbrk(const char *text, const char *set) {
  return searched(text, strpbrk(text, set));
}

char *__snake_strstr(const char *text, const char *part) {
  return searched(text, strstr(text, part));
}

char *__snake_strrchr(const char *text, int wanted) {
  charge(strlen(text));
  return strrchr(text, wanted);
}

char *__snake_strcpy(char *to, const char *from) {
  trace_copy(to, charge(strlen(from)) + 1);
  return strcpy(to, from);
}

char *__snake_strcat(char *to, const char *from) {
  trace_copy(to + charge(strlen(to)), strlen(from) + 1);
  return strcat(to, from);
}

char *__snake_strncat(char *to, const char *from, size_t size) {
  trace_copy(to + charge(strlen(to)), strnlen(from, size) + 1);
  return strncat(to, from, size);
}

char *__snake_strncpy(char *to, const char *from, size_t size) {
  trace_copy(to, charge(size));
  return strncpy(to, from, size);
}

void *__snake_memcpy(void *to, const void *from, size_t size) {
  trace_copy(to, charge(size));
  return memcpy(to, from, size);
}

void *__snake_memmove(void *to, const void *from, size_t size) {
  trace_copy(to, charge(size));
  return memmove(to, from, size);
}

void *__snake_memset(void *to, int byte, size_t size) {
  trace_copy(to, charge(size));
  return memset(to, byte, size);
}

char *__snake_fgets(char *to, int size, void *file) {
  add_event("fgets_buffer", to, size < 0 ? 0 : (size_t)size);
  char *line = fgets(to, size, file);
  trace_copy(to, line ? strlen(line) + 1 : 0);
  return line;
}

int __snake_fseek(void *file, long offset, int origin) {
  int result = fseek(file, offset, origin);
  if (result != 0 && errno == ESPIPE) {
    add_event("failed_seek", NULL, 0);
  }
  return result;
}

void __snake_rewind(void *file) {
  __snake_fseek(file, 0, SEEK_SET);
  clearerr(file);
}

#define MAX_STREAMS 64

/* The streams that the student's code has opened by name and not closed. */
static struct {
  FILE *file;
  uintptr_t opened_at;
} streams[MAX_STREAMS];
static size_t stream_count;

/* A case may write only in its own folder, so a path in /tmp/ is moved there. */
static const char *own_path(const char *path) {
  return path && strncmp(path, "/tmp/", 5) == 0 ? path + 5 : path;
}

void *__snake_fopen(const char *path, const char *mode) {
  FILE *file = fopen(own_path(path), mode);
  if (file && stream_count < MAX_STREAMS) {
    streams[stream_count].file = file;
    streams[stream_count++].opened_at = caller();
  }
  return file;
}

void *__snake_tmpfile(void) {
  FILE *file = __snake_fopen("tmpfile", "w+");
  unlink("tmpfile");
  return file;
}

int __snake_mkstemp(char *path) { return mkstemp((char *)own_path(path)); }
int __snake_remove(const char *path) { return remove(own_path(path)); }
int __snake_unlink(const char *path) { return unlink(own_path(path)); }

int __snake_fclose(void *file) {
  block_t *block = block_near(file);
  if (block && block->is_freed) {
    begin_stop();
    put_number("{\"closed_twice\":{\"closed_at\":", block->freed_at);
    put("}}");
    end_stop();
  }
  if (block) {
    block->freed_at = caller();
  }
  bool is_students = false;
  for (size_t index = 0; index < stream_count; index++) {
    if (streams[index].file == file) {
      streams[index] = streams[--stream_count];
      is_students = true;
    }
  }
  if (!is_students) {
    /* The next case in this process would use or close the same stream again. */
    needs_fresh_process = true;
  }
  if (file == given_writer) {
    given_writer = NULL;
  }
  return fclose(file);
}

/* Writes where each open stream was opened, and forgets it, so that it is reported only once. */
static void put_open_streams(void) {
  put(",\"open_streams\":[");
  for (size_t index = 0; index < stream_count; index++) {
    put_number(index ? "," : "", streams[index].opened_at);
  }
  put("]");
  needs_fresh_process |= stream_count > 0;
  stream_count = 0;
}

/* Always fails. Two copies of a case would race to record it, so its verdict would vary. */
int __snake_fork(void) { return -1; }
