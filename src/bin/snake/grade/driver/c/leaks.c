/* Finding the blocks that nothing points at any more. */

static bool is_live(const block_t *block) { return !block->is_freed && !block->was_reported; }

/* A new game starts a clean slate: what the earlier ones hold is no leak of the next call's. */
static void forget_blocks(void) {
  for (block_t *block = blocks; block < blocks + block_count; block++) {
    block->was_reported = true;
  }
}

/* What the search under way is for. */
static enum { HELD, SPARE, KEPT_BY_LIBC } search;

/* The block that `pointer` keeps alive, if the search has not reached it yet. */
static block_t *unreached_block(const char *pointer) {
#ifndef SANITIZED
  if (!is_in_arena(pointer)) {
    return NULL;
  }
#endif
  block_t *block = block_near(pointer);
  bool is_inside = block && (pointer == block->start || room_at(pointer));
  /* A pointer that the C library happens to remember, as strtok does, keeps no block of ours. */
  bool counts = is_inside && (search != KEPT_BY_LIBC || block->is_from_libc);
  return counts && !block->is_freed && !block->is_reached ? block : NULL;
}

/* Marks each block that a word in this memory points into, and each that those lead to. */
static void reach_from(const void *memory, size_t size) {
  static block_t **pending;
  size_t count = 0;
  pending = pending ? pending : reserve(MAX_BLOCKS * sizeof *pending, MAP_PRIVATE);
  for (;;) {
    char *const *words = memory;
    for (size_t index = 0; index < least(size, 1 << 26) / sizeof *words; index++) {
      uintptr_t word = (uintptr_t)words[index];
      /* Most words are text or numbers, and this test is much quicker than a call. */
      bool is_in_a_heap = (libc_start <= word && word <= libc_end) ||
                          ((uintptr_t)arena_start <= word && word <= (uintptr_t)arena_top);
      block_t *block = is_in_a_heap ? unreached_block(words[index]) : NULL;
      if (block) {
        block->is_reached = true;
        block->is_spare = search == SPARE;
        /* Searching the C library again at every call would be slow. */
        block->was_reported |= search == KEPT_BY_LIBC;
        pending[count++] = block;
      }
    }
    if (count == 0) {
      return;
    }
    memory = pending[--count]->start;
    size = least(pending[count]->size, 1 << 24);
  }
}

/* Marks what a game holds. A block that only `board[row_count]` or a later slot leads to is spare:
 * no field of the game tells that it is there. */
static void reach_from_game(const void *game, char **board, size_t row_count) {
  size_t slots = room_at(board) / sizeof *board, rows = least(row_count, slots);
  block_t *array = unreached_block((const char *)board);
  if (array) {
    array->is_reached = true;
  }
  reach_from(&game, sizeof game);
  reach_from(board, rows * sizeof *board);
  if (array) {
    search = SPARE;
    reach_from(board + rows, least((slots - rows) * sizeof *board, 1 << 24));
    search = HELD;
  }
}

/* The first block of the student's from `index` on that is lost. */
static size_t next_lost(size_t index) {
  while (index < block_count &&
         !(blocks[index].call && is_live(&blocks[index]) && !blocks[index].is_reached)) {
    index++;
  }
  return index;
}

static void find_lost_blocks(const void *game, char **board, size_t row_count) {
  for (block_t *block = blocks; block < blocks + block_count; block++) {
    block->is_reached = false;
  }
  search = HELD;
  if (next_lost(0) < block_count) {
    reach_from_game(game, board, row_count);
  }
  if (next_lost(0) < block_count) {
    visit_students_variables(reach_from);
  }
  search = KEPT_BY_LIBC;
  if (next_lost(0) < block_count && !visit_systems_variables(reach_from)) {
    for (block_t *block = blocks; block < blocks + block_count; block++) {
      block->is_reached |= block->is_from_libc;
    }
  }
}

/* Writes, by the line that allocated them, the blocks that have been lost since the last time. */
static void put_leaks(void) {
  const char *comma = "";
  put(",\"leaks\":[");
  for (size_t first; (first = next_lost(0)) < block_count; comma = ",") {
    const block_t *example = &blocks[first];
    size_t count = 0, bytes = 0;
    for (size_t index = first; index < block_count; index = next_lost(index + 1)) {
      block_t *block = &blocks[index];
      if (block->allocated_at == example->allocated_at && block->is_spare == example->is_spare) {
        block->was_reported = true;
        count++;
        bytes += block->size;
      }
    }
    put(comma);
    put_number("{\"allocated_at\":", example->allocated_at);
    put_number(",\"blocks\":", count);
    put_number(",\"bytes\":", bytes);
    if (example->is_spare) {
      put_signed(",\"spare_of\":", example->function);
    }
    put("}");
  }
  put("]");
}

/* Writes how much this call asked for and kept, and the largest block of that. */
static void put_kept(void) {
  size_t bytes = 0;
  block_t *largest = NULL;
  for (block_t *block = blocks; block < blocks + block_count; block++) {
    if (block->call == call_number && is_live(block) && !block->is_from_libc) {
      bytes += block->size;
      largest = largest && largest->size >= block->size ? largest : block;
    }
  }
  put_number(",\"kept\":", bytes);
  put_target(",\"largest\":", largest ? largest->start : NULL);
}
