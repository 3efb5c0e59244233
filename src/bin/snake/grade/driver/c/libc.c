/* The C library's functions as the student's code gets them: see prelude.h. Those that C99 lacks
 * are weak, because students write their own. */

#define WEAK __attribute__((weak))
#define MAX_STREAMS 64

typedef struct {
  FILE *file;
  /* 0 if the driver opened it. */
  uintptr_t opened_at;
  uintptr_t closed_at;
} stream_t;

static stream_t streams[MAX_STREAMS];
static size_t stream_count;

static size_t product(size_t count, size_t size) {
  return size && count > SIZE_MAX / size ? SIZE_MAX : count * size;
}

static char *copy_to_heap(const char *text, size_t length, uintptr_t caller) {
  char *copy = allocate(length + 1, length + 1, 0, caller);
  return memcpy(copy, text, length);
}

void *judge_malloc(size_t size) { return resize(NULL, size, CALLER); }

void *judge_calloc(size_t count, size_t size) {
  return allocate(product(count, size), product(count, size), 0, CALLER);
}

void *judge_realloc(void *pointer, size_t size) { return resize(pointer, size, CALLER); }

WEAK void *judge_reallocarray(void *pointer, size_t count, size_t size) {
  return resize(pointer, product(count, size), CALLER);
}

void judge_free(void *pointer) {
  if (pointer) {
    release(block_to_free(pointer), CALLER);
  }
}

WEAK char *judge_strdup(const char *text) { return copy_to_heap(text, strlen(text), CALLER); }

WEAK char *judge_strndup(const char *text, size_t most) {
  return copy_to_heap(text, strnlen(text, most), CALLER);
}

WEAK int judge_asprintf(char **result, const char *format, ...) {
  char *text;
  va_list arguments;
  va_start(arguments, format);
  int length = vasprintf(&text, format, arguments);
  va_end(arguments);
  if (length >= 0) {
    *result = copy_to_heap(text, (size_t)length, CALLER);
    free(text);
  }
  return length;
}

/* Unlike the real one, this takes only the room that it needs: how much a library sets aside is no
 * choice of the student's. */
static ssize_t get_delimited(char **line, size_t *size, int end, FILE *file, uintptr_t caller) {
  static char *text;
  static size_t capacity;
  ssize_t length = getdelim(&text, &capacity, end, file);
  size_t needed = length < 0 ? 1 : (size_t)length + 1;
  if (!*line || *size < needed) {
    *line = resize(*line, needed, caller);
    *size = needed;
  }
  if (length >= 0) {
    memcpy(*line, text, needed);
  }
  return length;
}

WEAK ssize_t judge_getdelim(char **line, size_t *size, int end, FILE *file) {
  return get_delimited(line, size, end, file, CALLER);
}

WEAK ssize_t judge_getline(char **line, size_t *size, FILE *file) {
  return get_delimited(line, size, '\n', file, CALLER);
}

/* Called in a loop on a long row, these three are where the time goes, so they count as steps. */
size_t judge_strlen(const char *text) {
  size_t length = strlen(text);
  steps += (long)length / 16;
  return length;
}

/* Two copies of a case would race to record it, and its verdict would depend on the load. */
WEAK pid_t snake_fork(void) { return -1; }

char *judge_strchr(const char *text, int character) {
  char *found = strchr(text, character);
  steps += (found ? found - text : (long)strlen(text)) / 16;
  return found;
}

char *judge_strcat(char *to, const char *from) {
  judge_strlen(to);
  return strcat(to, from);
}

/* A closed stream's address may be given out again, so the latest entry counts. */
static stream_t *stream_of(const FILE *file) {
  for (size_t index = stream_count; index > 0; index--) {
    if (streams[index - 1].file == file) {
      return &streams[index - 1];
    }
  }
  return NULL;
}

static FILE *watch(FILE *file, uintptr_t caller) {
  if (file) {
    stream_count %= MAX_STREAMS;
    streams[stream_count++] = (stream_t){file, caller, 0};
  }
  return file;
}

FILE *judge_fopen(const char *path, const char *mode) { return watch(fopen(path, mode), CALLER); }

int judge_fclose(FILE *file) {
  stream_t *stream = stream_of(file);
  if (stream && stream->closed_at) {
    begin_stop();
    put("{\"closed_twice\":{\"closed_at\":%" PRIuPTR "}}", code_address(stream->closed_at));
    end_stop();
  }
  if (stream) {
    stream->closed_at = CALLER;
  }
  return fclose(file);
}
