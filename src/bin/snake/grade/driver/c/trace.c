/* Tracing one call. The judge's `probes.rs` has added probes to the student's code, which call the
 * functions of probe.h. */

/* Only the latest events of a long call are kept. */
#define MAX_EVENTS 40000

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
  bool points_into_heap;
} event_t;

/* NULL unless the call is traced. */
static event_t *events;
static size_t event_count;

/* How many conditions and switches the call has decided. */
static long decision_count;
/* A detour makes the decision with this number take this choice. Choice 0 is no detour. */
static long detour_decision, detour_choice;

/* The stream that the student's function is given to print to. NULL once that is closed. */
static FILE *given_writer;

/* The next call takes a detour, or is traced if `choice` is 0. */
static void start_replay(long decision, long choice) {
  detour_decision = decision;
  detour_choice = choice;
  decision_count = 0;
  events = choice ? NULL : reserve(MAX_EVENTS * sizeof *events, MAP_PRIVATE);
}

static bool is_in_arena(const char *address);
static long heap_room_at(uintptr_t address);

/* Returns the new event for the caller to fill in, or a dummy if no call is being traced. */
static event_t *add_event(const char *kind, const volatile void *address, size_t size) {
  static event_t dummy;
  if (!events || !is_in_call) {
    return &dummy;
  }
  event_t *event = &events[event_count++ % MAX_EVENTS];
  *event = (event_t){.kind = kind, .address = (uintptr_t)address, .size = size};
  event->room = heap_room_at((uintptr_t)address);
  return event;
}

/* Records that `size` bytes at `to` are written. `from` is their source, or NULL for none. */
static void trace_copy(const void *to, const void *from, size_t size) {
  add_event("copy", to, size)->value = (long)from;
}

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

/* Records the object at `address`. If it is an item of an array, `index` is its index. For a value
 * that has no address, `address` is NULL and `index` is the value.
 *
 * It returns a pointer only so that it can initialize a variable in a declaration. */
void *__snake_probe(void *frame, int probe, enum __snake_type type, const volatile void *address,
                    unsigned long size, long index) {
  if (!events || !is_in_call) {
    return NULL;
  }
  event_t *event = add_event("probe", address, size);
  /* Bytes outside a live block are not the student's, so they are not shown as a value. */
  if (is_in_arena((const char *)address) && event->room < (long)size) {
    type = __snake_type_other;
  }
  event->probe = probe;
  event->frame = (uintptr_t)frame;
  event->type = type;
  event->index = index;
  event->room = heap_room_at((uintptr_t)address - (size_t)index * size);
  /* Read the value last: if the student's own read is about to crash, this one crashes first. */
  bool can_read = address && type != __snake_type_other && type != __snake_type_array;
  event->value = can_read ? number_at(address, size, type == __snake_type_signed) : index;
  if (type == __snake_type_pointer) {
    event->points_into_heap = heap_room_at((uintptr_t)event->value) >= 0;
  }
  return NULL;
}

/* Records that a statement starts, with the number of bytes printed so far. From those numbers the
 * judge tells which statement printed a byte. */
void *__snake_start(void *frame, int probe) {
  long printed = events && given_writer ? ftell(given_writer) : 0;
  return __snake_probe(frame, probe, __snake_type_other, NULL, 0, printed);
}

/* Records the `value` of a condition or a switch. Returns the detour's choice, or 0 for none. */
int __snake_decide(void *frame, int probe, enum __snake_type type, long value) {
  __snake_probe(frame, probe, type, NULL, (size_t)decision_count, value);
  if (!is_in_call) {
    return 0;
  }
  bool is_detour = decision_count == detour_decision;
  decision_count++;
  return is_detour ? (int)detour_choice : 0;
}

static void put_game_addresses(void);

static void put_trace(void) {
  if (!events) {
    return;
  }
  size_t first = event_count - least(event_count, MAX_EVENTS);
  put_bool("{\"traced\":{\"is_whole\":", first == 0);
  put(",\"events\":[");
  for (size_t number = first; number < event_count; number++) {
    const event_t *event = &events[number % MAX_EVENTS];
    const char *type = TYPE_NAMES[event->type];
    put_text(number == first ? "[" : ",[", event->kind, strlen(event->kind));
    put_signed(",", event->probe);
    put_number(",", event->frame);
    put_number(",", event->address);
    put_number(",", event->size);
    put_text(",", type, strlen(type));
    put_signed(",", event->value);
    put_signed(",", event->index);
    put_signed(",", event->room);
    put_bool(",", event->points_into_heap);
    put("]");
  }
  put("]");
  put_game_addresses();
  end_record("}}");
}
