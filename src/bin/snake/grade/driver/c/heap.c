/* The student's heap. Blocks are laid out one after another and never reused, so any address
 * leads back to its block, and to the lines that allocated and freed it. */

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

typedef struct {
  char *start;
  size_t size;
  size_t capacity;
  uintptr_t allocated_at;
  uintptr_t freed_at;
  /* The number of the call that allocated it, or 0 if the driver did. */
  unsigned call;
  bool is_reached;
  bool was_reported;
  /* The latest row that was found in it. */
  unsigned row;
} block_t;

static block_t *blocks;
static size_t block_count;
static char *heap_start, *heap_top, *heap_end;
/* From `heap_top` up to here, any access is an error. */
static char *poisoned_end;

static void *reserve(size_t size) {
  int flags = MAP_PRIVATE | MAP_ANON | MAP_NORESERVE;
  void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, flags, -1, 0);
  return memory == MAP_FAILED ? NULL : memory;
}

static bool start_heap(void) {
  blocks = reserve(MAX_BLOCKS * sizeof *blocks);
  for (size_t size = SIZE_MAX >> 30 | 1 << 30; !heap_start && size >= 1 << 26; size /= 2) {
    heap_start = heap_top = poisoned_end = reserve(size);
    heap_end = heap_start ? heap_start + size - 4 * MAX_MARKED : NULL;
  }
  return blocks && heap_start;
}

#define least(one, other) ((size_t)(one) < (size_t)(other) ? (size_t)(one) : (size_t)(other))

/* The block that holds `pointer` or is nearest to it, if it is in the heap. */
static block_t *block_near(const void *pointer) {
  static size_t latest;
  const char *address = pointer;
  if (block_count == 0 || address < heap_start || address >= poisoned_end) {
    return NULL;
  }
  /* Rows are mostly asked for in order. */
  latest += latest + 1 < block_count && blocks[latest + 1].start == address;
  if (blocks[latest].start == address) {
    return &blocks[latest];
  }
  size_t end = block_count;
  for (latest = 0; end - latest > 1;) {
    size_t middle = (latest + end) / 2;
    *(blocks[middle].start - GAP / 3 <= address ? &latest : &end) = middle;
  }
  return &blocks[latest];
}

/* How many bytes may be read from `pointer` on. */
static size_t room_at(const void *pointer) {
  block_t *block = block_near(pointer);
  size_t offset = block ? (size_t)((const char *)pointer - block->start) : 0;
  return block && !block->freed_at && offset < block->size ? block->size - offset : 0;
}

/* Whether a word is as we fill fresh heap, or as gcc or clang fills fresh variables. */
static bool is_unset(uintptr_t word) {
  uint32_t top = (uint32_t)(word >> (8 * sizeof word - 32));
  return top == 0xBEBEBEBE || top == 0xFEFEFEFE || top == 0xAAAAAAAA;
}

static void put_block(const block_t *block, const char *address) {
  put("{\"size\":%zu,\"offset\":%td,\"is_new\":%s,\"allocated_at\":%" PRIuPTR
      ",\"freed_at\":%" PRIuPTR "}",
      block->size, address - block->start, block->call == call_number ? "true" : "false",
      code_address(block->allocated_at), code_address(block->freed_at));
}

/* Writes what `pointer` points at. */
static void put_target(const char *field, const void *pointer) {
  block_t *block = block_near(pointer);
  put("\"%s\":", field);
  if ((uintptr_t)pointer < 4096) {
    put("\"null\"");
  } else if (is_unset((uintptr_t)pointer)) {
    put("\"unset\"");
  } else if (block) {
    put("{\"heap\":");
    put_block(block, pointer);
    put("}");
  } else {
    put("\"elsewhere\"");
  }
}

/* Makes the block's bytes from `from` up to its size usable, with nothing in them yet. */
static void open_up(block_t *block, size_t from, int fill) {
  char *end = block->start + block->size;
  UNPOISON(block->start + from, least(block->size - from, 4 * MAX_MARKED));
  memset(block->start + from, fill, least(block->size - from, MAX_MARKED));
  /* So the budget of steps bounds the memory too. */
  steps += (long)least(block->size - from, MAX_MARKED) / 2;
#ifdef SANITIZED
  POISON(end, GAP);
#else
  memset(end, GAP_BYTE, GAP / 2);
#endif
}

static char *allocate(size_t size, size_t capacity, int fill, uintptr_t caller) {
  char *start = heap_top + GAP;
  if (start > heap_end || size > capacity || capacity > (size_t)(heap_end - start) ||
      block_count == MAX_BLOCKS) {
    begin_stop();
    put("{\"memory\":{\"size\":%zu}}", size);
    end_stop();
  }
  block_t *block = &blocks[block_count++];
  *block = (block_t){.start = start, .size = size, .capacity = capacity, .allocated_at = caller};
  block->call = caller ? call_number : 0;
  heap_top = start + (capacity + 15) / 16 * 16;
  steps += 32;
  open_up(block, 0, fill);
  if (heap_top + MAX_MARKED > poisoned_end) {
    if (block_count == 1) {
      POISON(heap_start, GAP);
    }
    poisoned_end = heap_top + 2 * MAX_MARKED;
    POISON(heap_top, 2 * MAX_MARKED);
  }
  return start;
}

/* Without AddressSanitizer, a write past a block shows only afterwards, in the gap behind it. */
static void check_gap(const block_t *block) {
#ifdef SANITIZED
  (void)block;
#else
  for (char *byte = block->start + block->size; byte < block->start + block->size + GAP / 2; byte++) {
    if (*byte != (char)GAP_BYTE) {
      begin_stop();
      put("{\"overwritten\":");
      put_block(block, byte);
      put("}");
      end_stop();
    }
  }
#endif
}

/* The live block that starts at `pointer`. Anything else stops the run. */
static block_t *block_to_free(void *pointer) {
  block_t *block = block_near(pointer);
  if (!block || block->start != pointer || block->freed_at) {
    begin_stop();
    put("{\"free\":{");
    put_target("target", pointer);
    put("}}");
    end_stop();
  }
  check_gap(block);
  return block;
}

static void release(block_t *block, uintptr_t caller) {
  block->freed_at = caller;
  memset(block->start, FREED_BYTE, least(block->size, MAX_MARKED));
  POISON(block->start, least(block->size, MAX_MARKED));
  /* Its addresses are not used again, but the pages of a huge block can go back to the system. */
  uintptr_t first = ((uintptr_t)block->start / MAX_MARKED + 1) * MAX_MARKED;
  uintptr_t end = ((uintptr_t)block->start + block->size) / MAX_MARKED * MAX_MARKED;
  if (first < end) {
    madvise((void *)first, end - first, MADV_DONTNEED);
  }
}

static void *resize(void *pointer, size_t size, uintptr_t caller) {
  if (!pointer) {
    return allocate(size, size, UNSET_BYTE, caller);
  }
  block_t *block = block_to_free(pointer);
  size_t old_size = block->size;
  if (old_size < size && size <= block->capacity) {
    block->size = size;
    open_up(block, old_size, UNSET_BYTE);
    return pointer;
  }
  char *moved = NULL;
  if (size > 0) {
    bool is_growing = old_size < size && size >= GROWS_IN_PLACE;
    moved = allocate(size, is_growing ? 2 * size : size, UNSET_BYTE, caller);
    memcpy(moved, pointer, least(old_size, size));
    steps += (long)least(old_size, size) / 16;
  }
  release(block, caller);
  return moved;
}
