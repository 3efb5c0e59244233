/* The student's heap.
 *
 * The blocks that the student's code asks for lie one after another in our arena, and are never
 * reused. So any address leads back to its block, and to the lines that allocated and freed it.
 * The blocks that the C library allocates for itself or for its caller stay in its own heap, and
 * AddressSanitizer tells us of each. */

#define UNSET_BYTE 0xBE
#define FREED_BYTE 0xDD
#define GAP_BYTE 0xCA
/* The space between two blocks. */
#define GAP 48
/* Only this much of a huge block is filled or poisoned, so that one that is never used is cheap. */
#define MAX_MARKED 65536
/* A smaller block moves at every realloc, which exposes any pointer to its old place. */
#define GROWS_IN_PLACE 1024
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
  /* The previous block of the C library's with the same hash. */
  struct block *same_hash;
  /* The previous block of the C library's. */
  struct block *earlier;
  /* The number of the call that allocated it, or 0 if the driver did, and that call's function. */
  unsigned call;
  int function;
  /* The latest row that was found in it. */
  unsigned row;
  bool is_from_libc;
  bool is_freed;
  /* Whether it was realloc that freed it. */
  bool was_moved;
  /* See leaks.c. */
  bool is_reached;
  bool is_spare;
  bool was_reported;
} block_t;

/* All blocks, the oldest first, and those of them that lie in the arena. */
static block_t *blocks, **arena_blocks;
static size_t block_count, arena_count;
static char *arena_start, *arena_top, *arena_end;
/* From `arena_top` up to here, any access is an error. */
static char *poisoned_end;
static char *stack_start;
/* All the C library's blocks lie between these. */
static uintptr_t libc_start = UINTPTR_MAX, libc_end;

/* Whether a word is as we fill fresh heap, or as gcc or clang fills fresh variables. */
static bool is_unset(uintptr_t word) {
  uint32_t top = (uint32_t)(word >> (8 * sizeof word - 32));
  return top == 0xBEBEBEBE || top == 0xFEFEFEFE || top == 0xAAAAAAAA;
}

/* This reaches past the stack's end, where a huge local array lies. On macOS the heap is near. */
#ifdef __APPLE__
#define STACK_REACH (80u << 20)
#else
#define STACK_REACH (1u << 30)
#endif

static bool is_on_stack(uintptr_t address) {
  return (uintptr_t)stack_start - address < STACK_REACH && !code_address(address);
}

static block_t *add_block(char *start, size_t size, uintptr_t allocated_at) {
  block_t *block = &blocks[block_count++];
  *block = (block_t){.start = start, .size = size, .capacity = size, .allocated_at = allocated_at};
  block->call = is_in_call ? call_number : 0;
  block->function = call_function;
  __snake_steps += 32;
  return block;
}

#ifdef SANITIZED
int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t),
                                              void (*)(const volatile void *));

/* Finding the student's line is slow. A call's later blocks get none, and never count as leaks. */
#define MAX_TRACED_PER_CALL 256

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
  if (block_count < MAX_BLOCKS) {
    bool is_traced = is_in_call && count_in_call < MAX_TRACED_PER_CALL;
    uintptr_t allocated_at = is_traced ? students_frames().addresses[0] : 0;
    block_t *block = add_block((char *)address, size, allocated_at);
    block->was_reported = !is_traced;
    block->is_from_libc = true;
    block->same_hash = *bucket_of(address);
    block->earlier = latest_libc_block;
    *bucket_of(address) = latest_libc_block = block;
    libc_start = least(libc_start, address);
    libc_end = libc_end > address + size ? libc_end : address + size;
    __snake_steps += (long)least(size, MAX_MARKED) / 16;
  }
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
    found = address - (uintptr_t)block->start <= block->size ? block : NULL;
  }
  return found;
}
#else
/* Nothing tells us of the C library's blocks. So whatever is not a variable or a constant is
 * trusted to be a new one that is large enough. */
static block_t *libc_block_near(uintptr_t address) {
  static block_t trusted;
  Dl_info about;
  if (address < 4096 || is_unset(address) || is_on_stack(address) ||
      dladdr((void *)address, &about)) {
    return NULL;
  }
  trusted = (block_t){.start = (char *)address, .size = MAX_TEXT * 8, .call = call_number};
  trusted.is_from_libc = true;
  return &trusted;
}
#endif

static void start_heap(void) {
  blocks = reserve(MAX_BLOCKS * sizeof *blocks, MAP_PRIVATE);
  arena_blocks = reserve(MAX_BLOCKS * sizeof *arena_blocks, MAP_PRIVATE);
  arena_start = arena_top = poisoned_end = reserve(ARENA_BYTES, MAP_PRIVATE);
  arena_end = arena_start + ARENA_BYTES - 4 * MAX_MARKED;
#ifdef SANITIZED
  __sanitizer_install_malloc_and_free_hooks(on_libc_malloc, on_libc_free);
#endif
}

/* Starts an empty heap behind the blocks so far. */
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
  static size_t latest;
  const char *address = pointer;
  if (!is_in_arena(address)) {
    return libc_block_near((uintptr_t)address);
  } else if (address >= poisoned_end) {
    return NULL;
  }
  /* Rows are mostly asked for in order, with few other blocks between them. */
  for (size_t end = least(latest + 8, arena_count); latest < end; latest++) {
    if (arena_blocks[latest]->start == address) {
      return arena_blocks[latest];
    }
  }
  size_t end = arena_count;
  for (latest = 0; end - latest > 1;) {
    size_t middle = (latest + end) / 2;
    *(arena_blocks[middle]->start - GAP / 3 <= address ? &latest : &end) = middle;
  }
  return arena_blocks[latest];
}

/* How many bytes may be read from `pointer` on. */
static size_t room_at(const void *pointer) {
  block_t *block = block_near(pointer);
  size_t offset = block ? (size_t)((const char *)pointer - block->start) : 0;
  return block && !block->is_freed && offset < block->size ? block->size - offset : 0;
}

/* The same, but -1 outside a live block, to tell that from the end of one. */
static long heap_room_at(uintptr_t address) {
  block_t *block = block_near((const void *)address);
  size_t offset = block ? address - (uintptr_t)block->start : 0;
  return block && !block->is_freed && offset <= block->size ? (long)(block->size - offset) : -1;
}

static void put_block(const char *before, const block_t *block, const char *address) {
  put(before);
  put_number("{\"size\":", block->size);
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
  if ((uintptr_t)pointer < 4096) {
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

/* Makes the block's bytes from `from` up to its size usable, with nothing in them yet. */
static void open_up(block_t *block, size_t from, int fill) {
  char *end = block->start + block->size;
  UNPOISON(block->start + from, least(block->size - from, 4 * MAX_MARKED));
  memset(block->start + from, fill, least(block->size - from, MAX_MARKED));
  /* Memory costs steps, so that the budget of steps bounds it too. */
  __snake_steps += (long)least(block->size - from, MAX_MARKED) / 2;
#ifdef SANITIZED
  POISON(end, GAP);
#else
  memset(end, GAP_BYTE, GAP / 2);
#endif
}

static char *allocate(size_t size, size_t capacity, int fill, uintptr_t allocated_at) {
  char *start = arena_top + GAP;
  if (start > arena_end || size > capacity || capacity > (size_t)(arena_end - start) ||
      block_count == MAX_BLOCKS) {
    begin_stop();
    put_number("{\"memory\":{\"size\":", size);
    put("}}");
    end_stop();
  }
  block_t *block = arena_blocks[arena_count++] = add_block(start, size, allocated_at);
  block->capacity = capacity;
  arena_top = start + (capacity + 15) / 16 * 16;
  open_up(block, 0, fill);
  if (arena_top + MAX_MARKED > poisoned_end) {
    if (arena_count == 1) {
      POISON(arena_start, GAP);
    }
    poisoned_end = arena_top + 2 * MAX_MARKED;
    POISON(arena_top, 2 * MAX_MARKED);
  }
  return start;
}

/* Without AddressSanitizer, a write past a block shows only afterwards, in the gap behind it. */
static void check_gap(const block_t *block) {
#ifdef SANITIZED
  (void)block;
#else
  const char *end = block->start + block->size;
  for (const char *byte = end; byte < end + GAP / 2 && !block->is_from_libc; byte++) {
    if (*byte != (char)GAP_BYTE) {
      begin_stop();
      put_block("{\"overwritten\":", block, byte);
      put("}");
      end_stop();
    }
  }
#endif
}

/* The live block that starts at `pointer`. Anything else stops the case. */
static block_t *block_to_free(void *pointer) {
  block_t *block = block_near(pointer);
  if (!block || block->start != pointer || block->is_freed) {
    begin_stop();
    put_target("{\"free\":{\"target\":", pointer);
    put("}}");
    end_stop();
  }
  check_gap(block);
  return block;
}

static void release(block_t *block) {
  block->is_freed = true;
  block->freed_at = caller();
  if (block->is_from_libc) {
    free(block->start);
    return;
  }
  memset(block->start, FREED_BYTE, least(block->size, MAX_MARKED));
  POISON(block->start, least(block->size, MAX_MARKED));
  /* Its addresses are not used again, but the pages of a huge block can go back to the system. */
  uintptr_t first = ((uintptr_t)block->start / MAX_MARKED + 1) * MAX_MARKED;
  uintptr_t end = ((uintptr_t)block->start + block->size) / MAX_MARKED * MAX_MARKED;
  if (first < end) {
    madvise((void *)first, end - first, MADV_DONTNEED);
  }
}

static void *resize(void *pointer, size_t size) {
  if (!pointer) {
    return allocate(size, size, UNSET_BYTE, caller());
  }
  block_t *block = block_to_free(pointer);
  size_t old_size = block->size;
#ifndef SANITIZED
  if (block->is_from_libc) {
    return realloc(pointer, size);
  }
#endif
  if (old_size < size && size <= block->capacity) {
    block->size = size;
    open_up(block, old_size, UNSET_BYTE);
    return pointer;
  }
  char *moved = NULL;
  if (size > 0) {
    bool is_growing = old_size < size && size >= GROWS_IN_PLACE;
    moved = allocate(size, is_growing ? 2 * size : size, UNSET_BYTE, caller());
    memcpy(moved, pointer, least(old_size, size));
    add_event("move", moved, least(old_size, size))->value = (long)pointer;
    block->was_moved = true;
    __snake_steps += (long)least(old_size, size) / 4;
  }
  release(block);
  return moved;
}
