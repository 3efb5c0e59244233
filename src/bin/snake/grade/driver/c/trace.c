/* Tracing one call. The judge's `probes.rs` has added probes to the student's code, which call the
 * functions of probe.h. */

/* Only the latest events of a long call are kept. */
#define MAX_EVENTS 40000
#define MAX_PROBES (1 << 20)
/* How much of a string an event shows. */
#define MAX_QUOTED 24

/* The name in JSON of each type. */
static const char *const TYPE_NAMES[] = {
    [__snake_type_other] = "other",
    [__snake_type_bool] = "bool",
    [__snake_type_char] = "char",
    [__snake_type_signed] = "signed",
    [__snake_type_unsigned] = "unsigned",
    [__snake_type_pointer] = "pointer",
    [__snake_type_array] = "array",
};

/* The judge's `event.rs` explains the fields. */
typedef struct {
  const char *kind;
  long probe;
  uintptr_t frame, address;
  size_t size;
  enum __snake_type type;
  long value, index;
  long room;
  bool has_text;
  char text[MAX_QUOTED];
} event_t;

/* NULL unless the call is traced. */
static event_t *events;
static size_t event_count;

/* For the first probe of each statement, whether it ran. This outlasts the events. */
static bool *has_run;
static size_t probe_count;

/* The latest game that the student's code has had a pointer to. */
static char *traced_game;

static void start_trace(void) {
  events = reserve(MAX_EVENTS * sizeof *events, MAP_PRIVATE);
  has_run = reserve(MAX_PROBES * sizeof *has_run, MAP_PRIVATE);
}

static bool is_tracing(void) { return events && is_in_call; }

static bool is_in_arena(const char *address);
static long heap_room_at(uintptr_t address);
static size_t readable_at(const char *address);
static void trace_changes(void);
static void put_game_addresses(void);

/* Returns the new event for the caller to fill in, or a dummy if no call is being traced. */
static event_t *add_event(const char *kind, const volatile void *address, size_t size) {
  static event_t dummy;
  if (!is_tracing()) {
    return &dummy;
  }
  event_t *event = &events[event_count++ % MAX_EVENTS];
  *event = (event_t){.kind = kind, .address = (uintptr_t)address, .size = size};
  event->room = heap_room_at((uintptr_t)address);
  return event;
}

/* Records that `size` bytes at `to` are written by the C library. */
static void trace_copy(const void *to, size_t size) { add_event("copy", to, size); }

static long number_at(const volatile void *address, size_t size, bool is_signed) {
  switch (size) {
    case 1:
      return is_signed ? *(const volatile int8_t *)address : *(const volatile uint8_t *)address;
    case 2:
      return is_signed ? *(const volatile int16_t *)address : *(const volatile uint16_t *)address;
    case 4:
      return is_signed ? *(const volatile int32_t *)address
                       : (long)*(const volatile uint32_t *)address;
    case 8:
      return (long)*(const volatile int64_t *)address;
    default:
      return 0;
  }
}

/* Gives `event` the start of the string at `text`, unless that runs out of its `room` first. This
 * calls no string function, because the sanitizer would check it. */
static void quote(event_t *event, const char *text, size_t room) {
  for (size_t index = 0; index < room && !event->has_text; index++) {
    event->text[index] = text[index];
    event->has_text = text[index] == '\0' || index + 1 == MAX_QUOTED;
  }
}

/* Records the object at `address`. If it is an item of an array, `index` is its index. For a value
 * that has no address, `address` is NULL and `index` is the value.
 *
 * It returns a pointer only so that it can initialize a variable in a declaration. */
void *__snake_probe(void *frame, int probe, enum __snake_type type, enum __snake_content content,
                    const volatile void *address, unsigned long size, long index) {
  if (!is_tracing()) {
    return NULL;
  }
  event_t *event = add_event("probe", address, size);
  /* Bytes outside a live block are not the student's, so they are not shown as a value. */
  if (is_in_arena((const char *)address) && event->room < (long)size) {
    type = __snake_type_other;
  }
  event->probe = probe;
  event->frame = (uintptr_t)frame;
  event->index = index;
  event->room = heap_room_at((uintptr_t)address - (size_t)index * size);
  /* If the student's own read is about to crash, this one crashes first, and leaves no value. */
  bool can_read = address && type != __snake_type_other && type != __snake_type_array;
  event->value = can_read ? number_at(address, size, type == __snake_type_signed) : index;
  event->type = type;

  char *target = type == __snake_type_array ? (char *)address : (char *)event->value;
  if (type == __snake_type_pointer && content == __snake_content_game) {
    traced_game = target;
  } else if (type == __snake_type_pointer && content == __snake_content_text) {
    quote(event, target, readable_at(target));
  } else if (type == __snake_type_array && content == __snake_content_text) {
    quote(event, target, least(size, readable_at(target)));
  }
  return NULL;
}

/* Records that a statement starts, and before that what the last one has changed. */
void *__snake_start(void *frame, int probe) {
  if (is_tracing() && probe < MAX_PROBES) {
    has_run[probe] = true;
    probe_count = (size_t)probe < probe_count ? probe_count : (size_t)probe + 1;
    trace_changes();
  }
  return __snake_probe(frame, probe, __snake_type_other, __snake_content_other, NULL, 0, 0);
}

static void put_event(const char *before, const event_t *event) {
  const char *type = TYPE_NAMES[event->type];
  put_text(before, event->kind, strlen(event->kind));
  put_signed(",", event->probe);
  put_number(",", event->frame);
  put_number(",", event->address);
  put_number(",", event->size);
  put_text(",", type, strlen(type));
  put_signed(",", event->value);
  put_signed(",", event->index);
  put_signed(",", event->room);
  if (event->has_text) {
    put_text(",", event->text, strnlen(event->text, MAX_QUOTED));
  }
  put("]");
}

static void put_trace(void) {
  if (!events) {
    return;
  }
  size_t first = event_count - least(event_count, MAX_EVENTS);
  put_bool("{\"traced\":{\"is_whole\":", first == 0);
  put(",\"events\":[");
  for (size_t number = first; number < event_count; number++) {
    put_event(number == first ? "[" : ",[", &events[number % MAX_EVENTS]);
  }
  put("],\"started\":[");
  const char *comma = "";
  for (size_t probe = 0; probe < probe_count; probe++) {
    if (has_run[probe]) {
      put_number(comma, probe);
      comma = ",";
    }
  }
  put("]");
  put_game_addresses();
  end_record("}}");
}
