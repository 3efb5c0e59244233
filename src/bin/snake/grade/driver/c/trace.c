/* The trace of one call, in a library that has the probes of the judge's `probes.rs`. */

/* Only the latest events of a long call are kept. */
#define MAX_EVENTS 40000

/* The judge's `event.rs` explains the fields. */
typedef struct {
  const char *kind;
  long probe;
  uintptr_t frame, address;
  size_t size;
  int type;
  long value, index;
  long room;
  bool points_into_heap;
} event_t;

/* NULL unless the call is traced. */
static event_t *events;
static size_t event_count;

/* How many conditions and switches the call has decided, and the one to decide in another way. */
static long decision_count, detour_decision, detour_choice;

/* The stream that the function is given to print to, until it closes that. */
static FILE *given_writer;

/* The next call takes a detour, or is traced if `choice` is 0. */
static void start_replay(long choice) {
  detour_choice = choice;
  decision_count = 0;
  events = choice ? NULL : reserve(MAX_EVENTS * sizeof *events, MAP_PRIVATE);
}

static bool is_in_arena(const char *address);
static long heap_room_at(uintptr_t address);

static event_t *add_event(const char *kind, const volatile void *address, size_t size) {
  static event_t unkept;
  if (!events || !is_in_call) {
    return &unkept;
  }
  event_t *event = &events[event_count++ % MAX_EVENTS];
  *event = (event_t){.kind = kind, .address = (uintptr_t)address, .size = size};
  event->room = heap_room_at((uintptr_t)address);
  return event;
}

/* Notes that `size` bytes at `to` are written, with those at `from` unless that is NULL. */
static void trace_copy(const void *to, const void *from, size_t size) {
  add_event("copy", to, size)->value = (long)from;
}

static long number_at(const volatile void *address, size_t size, bool is_signed) {
  switch (size) {
    case 1: return is_signed ? *(const volatile int8_t *)address : *(const volatile uint8_t *)address;
    case 2: return is_signed ? *(const volatile int16_t *)address : *(const volatile uint16_t *)address;
    case 4: return is_signed ? *(const volatile int32_t *)address : (long)*(const volatile uint32_t *)address;
    case 8: return (long)*(const volatile int64_t *)address;
    default: return 0;
  }
}

/* A probe tells of the object at `address`, which is item `index` of an array if it is in one. A
 * value that lies nowhere is passed as `index`. The result is only for a declaration to hold. */
void *__snake_probe(void *frame, int probe, int type, const volatile void *address, size_t size, long index) {
  if (events && is_in_call) {
    event_t *event = add_event("probe", address, size);
    event->probe = probe;
    event->frame = (uintptr_t)frame;
    /* What lies outside a live block is no value of the student's. */
    bool is_forbidden = is_in_arena((const char *)address) && event->room < (long)size;
    event->type = type = is_forbidden ? '-' : type;
    event->index = index;
    event->room = heap_room_at((uintptr_t)address - (size_t)index * size);
    /* This comes last, because it crashes wherever the student's own read is about to. */
    event->value = address && strchr("bciup", type) ? number_at(address, size, type == 'i') : index;
    event->points_into_heap = type == 'p' && heap_room_at((uintptr_t)event->value) >= 0;
  }
  return NULL;
}

/* A statement starts. How much has been printed by then tells which statement printed a byte. */
void *__snake_start(void *frame, int probe) {
  return __snake_probe(frame, probe, '-', NULL, 0, events && given_writer ? ftell(given_writer) : 0);
}

/* A condition or a switch has this `value`. Returns 0, or the number of another way to go. */
int __snake_decide(void *frame, int probe, int type, long value) {
  __snake_probe(frame, probe, type, NULL, (size_t)decision_count, value);
  return is_in_call && decision_count++ == detour_decision ? (int)detour_choice : 0;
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
    char type = event->type ? (char)event->type : '-';
    put_text(number == first ? "[" : ",[", event->kind, strlen(event->kind));
    put_signed(",", event->probe);
    put_number(",", event->frame);
    put_number(",", event->address);
    put_number(",", event->size);
    put_text(",", &type, 1);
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
