/* The blocks of the student's heap, and finding the one that an address points into.
 *
 * The blocks that the student's code asks for lie one after another in our arena. They are not
 * reused, so any address leads back to its block, and to the lines that allocated and freed it.
 * heap.c makes one exception, on large boards.
 * The blocks that the C library allocates for itself or for its caller stay in its own heap, and
 * AddressSanitizer tells us of each. */

/* The space between two blocks. */
#define GAP 48
/* Only this much of a block is filled or poisoned, so that a huge unused block is cheap. */
#define MAX_MARKED 65536
#define MAX_BLOCKS (1 << 23)
/* 64 GiB, or 1 GiB where addresses have 32 bits. */
#define ARENA_BYTES ((SIZE_MAX >> 28 | 0x3FFFFFFF) + 1)

#ifdef SANITIZED
void __asan_poison_memory_region(void const volatile *, size_t);
void __asan_unpoison_memory_region(void const volatile *, size_t);
#define POISON __asan_poison_memory_region
#define UNPOISON __asan_unpoison_memory_region
#else
#define POISON(start, size) ((void)0)
#define UNPOISON(start, size) ((void)0)
#endif

typedef struct block {
  char *start;
  size_t size;
  size_t capacity;
  uintptr_t allocated_at;
  uintptr_t freed_at;
  /* In a traced call, the latest block that was freed while it still led to this one. */
  const void *held_by;
  /* The C library's blocks form two lists: one for each hash bucket, and one of them all. */
  struct block *same_hash;
  struct block *earlier;
  /* The number of the call that allocated it, or 0 if the driver did. */
  unsigned call;
  /* The function of that call. */
  int function;
  /* The latest row of the board that was found in it. This shows rows that share memory. */
  unsigned row;
  bool is_from_libc;
  bool is_freed;
  /* Whether it was realloc that freed it. */
  bool was_moved;
  /* What the latest search for leaks found: see leaks.c. */
  bool is_reached;
  bool is_spare;
  /* Whether it never counts as a leak, for instance because it has been reported already. */
  bool is_exempt;
} block_t;

/* All blocks, the oldest first, and those of them that lie in the arena. */
static block_t *blocks, **arena_blocks;
static size_t block_count, arena_count;
static char *arena_start, *arena_top, *arena_end;
/* From `arena_top` up to here, any access is an error. */
static char *poisoned_end;
/* From here on, any access crashes. An unsigned index of 0 - 1 leads there. */
static char *open_end;
static char *stack_start;
/* All the C library's blocks lie between these. */
static uintptr_t libc_start = UINTPTR_MAX, libc_end;

/* Whether a word holds the pattern of a new block, or of a new variable under gcc or clang. */
static bool is_unset(uintptr_t word) {
  uint32_t top = (uint32_t)(word >> (8 * sizeof word - 32));
  return top == 0xBEBEBEBE || top == 0xFEFEFEFE || top == 0xAAAAAAAA;
}

/* How far below its start an address counts as on the stack. A huge local array lies past the
 * stack's real end. On macOS the heap is near the stack, so the distance has to be shorter. */
#ifdef __APPLE__
#define STACK_REACH (80u << 20)
#else
#define STACK_REACH (1u << 30)
#endif

static bool is_on_stack(uintptr_t address) {
  return (uintptr_t)stack_start - address < STACK_REACH && !code_address(address);
}

static block_t new_block(char *start, size_t size, uintptr_t allocated_at) {
  block_t block = {.start = start, .size = size, .capacity = size, .allocated_at = allocated_at};
  block.call = is_in_call ? call_number : 0;
  block.function = call_function;
  __snake_steps += 32;
  return block;
}

static block_t *add_block(char *start, size_t size, uintptr_t allocated_at) {
  blocks[block_count] = new_block(start, size, allocated_at);
  return &blocks[block_count++];
}

#ifdef SANITIZED
int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t),
                                              void (*)(const volatile void *));

/* Finding the line that allocated a block is slow, so it is done for only this many in a call. The
 * other blocks never count as leaks. */
#define MAX_LOCATED_PER_CALL 256

static block_t *libc_blocks[1 << 14], *latest_libc_block;

static block_t **bucket_of(uintptr_t address) {
  return &libc_blocks[address / 16 % (sizeof libc_blocks / sizeof *libc_blocks)];
}

static block_t *libc_block_at(uintptr_t address) {
  block_t *block = *bucket_of(address);
  while (block && (uintptr_t)block->start != address) {
    block = block->same_hash;
  }
  return block;
}

static void on_libc_malloc(const volatile void *pointer, size_t size) {
  static unsigned latest_call, count_in_call;
  uintptr_t address = (uintptr_t)pointer;
  count_in_call = latest_call == call_number ? count_in_call + 1 : 0;
  latest_call = call_number;
  if (block_count >= MAX_BLOCKS) {
    return;
  }
  bool is_located = is_in_call && count_in_call < MAX_LOCATED_PER_CALL;
  uintptr_t allocated_at = is_located ? students_frames().addresses[0] : 0;
  block_t *block = add_block((char *)address, size, allocated_at);
  block->is_exempt = !is_located;
  block->is_from_libc = true;
  block->same_hash = *bucket_of(address);
  *bucket_of(address) = block;
  block->earlier = latest_libc_block;
  latest_libc_block = block;
  libc_start = least(libc_start, address);
  if (address + size > libc_end) {
    libc_end = address + size;
  }
  __snake_steps += (long)least(size, MAX_MARKED) / 16;
}

static void on_libc_free(const volatile void *pointer) {
  block_t *block = libc_block_at((uintptr_t)pointer);
  if (block) {
    block->is_freed = true;
  }
}

/* The newest block of the C library's that holds `address`, or ends right before it. */
static block_t *libc_block_near(uintptr_t address) {
  if (address < libc_start || address > libc_end) {
    return NULL;
  }
  block_t *found = libc_block_at(address);
  for (block_t *block = latest_libc_block; !found && block; block = block->earlier) {
    if (address - (uintptr_t)block->start <= block->size) {
      found = block;
    }
  }
  return found;
}
#else
/* Without AddressSanitizer, nothing tells us of the C library's blocks. So an address that is not
 * in a variable or a constant is trusted to start a new block that is large enough. */
static block_t *libc_block_near(uintptr_t address) {
  static block_t trusted;
  Dl_info about;
  if (address < NULL_PAGE_END || is_unset(address) || is_on_stack(address) ||
      dladdr((void *)address, &about)) {
    return NULL;
  }
  trusted = (block_t){.start = (char *)address, .size = MAX_TEXT * 8, .call = call_number};
  trusted.is_from_libc = true;
  return &trusted;
}
#endif

/* Makes the arena usable up to `end`, and for some way after it. */
static void open_arena_to(const char *end) {
  const size_t step = 64 << 20;
  if (end + 4 * MAX_MARKED > open_end) {
    size_t size = ((size_t)(end + 4 * MAX_MARKED - open_end - 1) / step + 1) * step;
    require(mprotect(open_end, size, PROT_READ | PROT_WRITE) == 0, "cannot reserve memory");
    open_end += size;
  }
}

static void start_heap(void) {
  blocks = reserve(MAX_BLOCKS * sizeof *blocks, MAP_PRIVATE);
  arena_blocks = reserve(MAX_BLOCKS * sizeof *arena_blocks, MAP_PRIVATE);
  arena_start = reserve(ARENA_BYTES, MAP_PRIVATE);
  arena_top = poisoned_end = open_end = arena_start;
  mprotect(arena_start, ARENA_BYTES, PROT_NONE);
  arena_end = arena_start + ARENA_BYTES - 4 * MAX_MARKED;
#ifdef SANITIZED
  __sanitizer_install_malloc_and_free_hooks(on_libc_malloc, on_libc_free);
#endif
}

/* Starts an empty heap, at addresses after all the blocks so far. */
static void forget_heap(void) {
#ifdef SANITIZED
  for (; latest_libc_block; latest_libc_block = latest_libc_block->earlier) {
    *bucket_of((uintptr_t)latest_libc_block->start) = NULL;
  }
#endif
  POISON(arena_start, (size_t)(arena_top - arena_start));
  arena_start = poisoned_end = arena_top;
  block_count = arena_count = 0;
}

static bool is_in_arena(const char *address) {
  return arena_start <= address && address < arena_end + 4 * MAX_MARKED;
}

/* The block that holds `pointer` or is nearest to it, if it is in a heap. */
static block_t *block_near(const void *pointer) {
  /* The index of the block that was found last time. */
  static size_t latest;
  const char *address = pointer;
  if (!is_in_arena(address)) {
    return libc_block_near((uintptr_t)address);
  }
  if (address >= poisoned_end) {
    return NULL;
  }
  /* Rows are mostly looked up in order, so first try the few blocks after the latest. */
  for (size_t end = least(latest + 8, arena_count); latest < end; latest++) {
    if (arena_blocks[latest]->start == address) {
      return arena_blocks[latest];
    }
  }
  /* A binary search. The last third of a gap belongs to the block after it. */
  size_t low = 0, high = arena_count;
  while (high - low > 1) {
    size_t middle = (low + high) / 2;
    if (arena_blocks[middle]->start - GAP / 3 <= address) {
      low = middle;
    } else {
      high = middle;
    }
  }
  latest = low;
  return arena_blocks[latest];
}

/* How many bytes may be read from `pointer` on. */
static size_t room_at(const void *pointer) {
  block_t *block = block_near(pointer);
  if (!block || block->is_freed) {
    return 0;
  }
  size_t offset = (size_t)((const char *)pointer - block->start);
  return offset < block->size ? block->size - offset : 0;
}

/* Like `room_at`, but 0 only at the very end of a live block, and -1 outside one. */
static long heap_room_at(uintptr_t address) {
  block_t *block = block_near((const void *)address);
  if (!block || block->is_freed) {
    return -1;
  }
  size_t offset = address - (uintptr_t)block->start;
  return offset <= block->size ? (long)(block->size - offset) : -1;
}

/* How many bytes can be read from `address` on without a crash, in the heap or elsewhere. */
static size_t readable_at(const char *address) {
  uintptr_t at = (uintptr_t)address;
  if (is_in_arena(address)) {
    return room_at(address);
  } else if ((uintptr_t)__builtin_frame_address(0) < at && at < (uintptr_t)stack_start) {
    return (uintptr_t)stack_start - at;
  }
  /* The library has gaps, so only the rest of this page is sure to be there. */
  return code_address(at) ? NULL_PAGE_END - at % NULL_PAGE_END : 0;
}

static void put_block(const char *before, const block_t *block, const char *address) {
  put(before);
  put_number("{\"start\":", (uintptr_t)block->start);
  put_number(",\"size\":", block->size);
  put_signed(",\"offset\":", address - block->start);
  put_bool(",\"is_new\":", block->call == call_number);
  put_bool(",\"is_given\":", block->call == 0);
  put_bool(",\"is_from_libc\":", block->is_from_libc);
  put_bool(",\"is_freed\":", block->is_freed);
  put_bool(",\"was_moved\":", block->was_moved);
  put_number(",\"allocated_at\":", block->allocated_at);
  put_number(",\"freed_at\":", block->freed_at);
  put("}");
}

/* Writes what `pointer` points at. */
static void put_target(const char *before, const void *pointer) {
  block_t *block = block_near(pointer);
  put(before);
  if ((uintptr_t)pointer < NULL_PAGE_END) {
    put("\"null\"");
  } else if (is_unset((uintptr_t)pointer)) {
    put("\"unset\"");
  } else if (block) {
    put_block("{\"heap\":", block, pointer);
    put("}");
  } else if (is_on_stack((uintptr_t)pointer)) {
    put("\"local\"");
  } else if (code_address((uintptr_t)pointer)) {
    put(is_students_variable(pointer) ? "\"global\"" : "\"constant\"");
  } else {
    put("\"elsewhere\"");
  }
}
