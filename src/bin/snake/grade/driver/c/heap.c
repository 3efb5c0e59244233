/* Allocating, resizing and freeing the student's blocks, which blocks.c keeps track of. */

#define UNSET_BYTE 0xBE
#define FREED_BYTE 0xDD
#define GAP_BYTE 0xCA
/* A smaller block moves at every realloc, which exposes any pointer to its old place. */
#define MIN_SIZE_TO_GROW_IN_PLACE 1024

/* A buffer that is allocated and freed for each row would use up all memory on a large board. So
 * there, a block of at least this size can be given out again. Small boards find its misuse. */
#define MIN_SIZE_TO_REUSE 256
#define MAX_REUSABLE 4
/* Fresh memory is quicker than clearing a larger block for calloc. */
#define MAX_CLEARED (1 << 20)

/* The latest such blocks to be freed. */
static block_t *reusable[MAX_REUSABLE];
static size_t reusable_count;

/* A freed block of exactly this size, made live again, or NULL if there is none. */
static char *reuse(size_t size, int fill, uintptr_t allocated_at) {
  size_t filled = fill == 0 ? size : MIN_SIZE_TO_REUSE;
  for (size_t index = 0; index < MAX_REUSABLE && filled <= MAX_CLEARED; index++) {
    block_t *block = reusable[index];
    if (block && block->is_freed && block->size == size) {
      *block = new_block(block->start, size, allocated_at);
      UNPOISON(block->start, least(size, MAX_MARKED));
      __snake_steps += (long)filled / 64;
      return memset(block->start, fill, filled);
    }
  }
  return NULL;
}

/* Makes the block's bytes usable from the offset `from` on, and sets them to `fill`. */
static void make_usable(block_t *block, size_t from, int fill) {
  char *end = block->start + block->size;
  UNPOISON(block->start + from, least(block->size - from, 4 * MAX_MARKED));
  memset(block->start + from, fill, least(block->size - from, MAX_MARKED));
  /* Memory costs steps, so that the budget also limits how much memory a call can take. */
  __snake_steps += (long)least(block->size - from, MAX_MARKED) / 2;
#ifdef SANITIZED
  POISON(end, GAP);
#else
  memset(end, GAP_BYTE, GAP / 2);
#endif
}

static char *allocate(size_t size, size_t capacity, int fill, uintptr_t allocated_at) {
  char *reused = reuse(size, fill, allocated_at);
  if (reused) {
    add_event("allocate", reused, size);
    return reused;
  }
  char *start = arena_top + GAP;
  if (start > arena_end || size > capacity || capacity > (size_t)(arena_end - start) ||
      block_count == MAX_BLOCKS) {
    begin_stop();
    put_number("{\"memory\":{\"size\":", size);
    put("}}");
    end_stop();
  }
  block_t *block = add_block(start, size, allocated_at);
  arena_blocks[arena_count++] = block;
  block->capacity = capacity;
  arena_top = start + (capacity + 15) / 16 * 16;
  open_arena_to(arena_top);
  make_usable(block, 0, fill);
  if (arena_top + MAX_MARKED > poisoned_end) {
    if (arena_count == 1) {
      POISON(arena_start, GAP);
    }
    poisoned_end = arena_top + 2 * MAX_MARKED;
    POISON(arena_top, 2 * MAX_MARKED);
  }
  add_event("allocate", start, size);
  return start;
}

/* Without AddressSanitizer, a write past a block shows only afterwards, in the gap after it. */
static void check_gap(const block_t *block) {
#ifdef SANITIZED
  (void)block;
#else
  if (block->is_from_libc) {
    return;
  }
  const char *end = block->start + block->size;
  for (const char *byte = end; byte < end + GAP / 2; byte++) {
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
  bool is_reusable = !is_small_case && block->size >= MIN_SIZE_TO_REUSE;
  if (is_reusable) {
    reusable[reusable_count++ % MAX_REUSABLE] = block;
  } else {
    memset(block->start, FREED_BYTE, least(block->size, MAX_MARKED));
  }
  POISON(block->start, least(block->size, MAX_MARKED));
  /* The pages of a huge block can go back to the system. */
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
    make_usable(block, old_size, UNSET_BYTE);
    add_event("allocate", pointer, size);
    return pointer;
  }
  char *moved = NULL;
  if (size > 0) {
    bool is_growing = old_size < size && size >= MIN_SIZE_TO_GROW_IN_PLACE;
    moved = allocate(size, is_growing ? 2 * size : size, UNSET_BYTE, caller());
    memcpy(moved, pointer, least(old_size, size));
    add_event("move", moved, least(old_size, size))->value = (long)pointer;
    add_event("free", pointer, old_size);
    block->was_moved = true;
    __snake_steps += (long)least(old_size, size) / 4;
  }
  release(block);
  return moved;
}
