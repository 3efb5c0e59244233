/* Finding the blocks that nothing points at any more. */

static bool may_leak(const block_t *block) { return !block->is_freed && !block->is_exempt; }

/* Called before a new game replaces the old one, whose blocks must not then count as leaks. */
static void forget_blocks(void) {
  for (block_t *block = blocks; block < blocks + block_count; block++) {
    block->is_exempt = true;
  }
}

/* A game leads to its board, and that to the rows. */
#define MAX_HELD_DEPTH 2

/* Notes `holder` in each live block that `block` leads to within `depth` pointers. */
static void mark_held(const block_t *block, const void *holder, int depth) {
  char *const *words = (char *const *)block->start;
  for (size_t index = 0; index < least(block->size, MAX_MARKED) / sizeof *words; index++) {
    block_t *held = is_in_arena(words[index]) ? block_near(words[index]) : NULL;
    if (held && held != block && !held->is_freed && held->start == words[index]) {
      held->held_by = holder;
      if (depth > 1) {
        mark_held(held, holder, depth - 1);
      }
    }
  }
}

/* Where the present search started. */
static enum {
  /* At the game or the student's variables. */
  HELD,
  /* At the slots of `board` past its last row. */
  SPARE,
  /* At the C library's variables. */
  KEPT_BY_LIBC,
} search;

/* The block that `pointer` keeps alive, if the search has not reached it yet. */
static block_t *unreached_block(const char *pointer) {
#ifndef SANITIZED
  if (!is_in_arena(pointer)) {
    return NULL;
  }
#endif
  block_t *block = block_near(pointer);
  if (!block || block->is_freed || block->is_reached) {
    return NULL;
  }
  /* The C library may remember a pointer to a student's block, as strtok does. That block is still
   * lost. */
  if (search == KEPT_BY_LIBC && !block->is_from_libc) {
    return NULL;
  }
  bool is_inside = pointer == block->start || room_at(pointer);
  return is_inside ? block : NULL;
}

/* Marks each block that can be reached from the pointers in this memory. */
static void reach_from(const void *memory, size_t size) {
  static block_t **pending;
  size_t count = 0;
  if (!pending) {
    pending = reserve(MAX_BLOCKS * sizeof *pending, MAP_PRIVATE);
  }
  for (;;) {
    char *const *words = memory;
    for (size_t index = 0; index < least(size, 1 << 26) / sizeof *words; index++) {
      uintptr_t word = (uintptr_t)words[index];
      /* Most words are text or numbers, and this test is much quicker than `unreached_block`. */
      bool is_in_a_heap = (libc_start <= word && word <= libc_end) ||
                          ((uintptr_t)arena_start <= word && word <= (uintptr_t)arena_top);
      block_t *block = is_in_a_heap ? unreached_block(words[index]) : NULL;
      if (block) {
        block->is_reached = true;
        block->is_spare = search == SPARE;
        if (search == KEPT_BY_LIBC) {
          /* Otherwise the C library would be searched again at every call, which is slow. */
          block->is_exempt = true;
        }
        pending[count++] = block;
      }
    }
    if (count == 0) {
      return;
    }
    const block_t *next = pending[--count];
    memory = next->start;
    size = least(next->size, 1 << 24);
  }
}

/* Marks what a game holds. A block that only `board[row_count]` or a later slot leads to is spare:
 * no field of the game tells that it is there. */
static void reach_from_game(const void *game, char **board, size_t row_count) {
  size_t slots = room_at(board) / sizeof *board;
  size_t rows = least(row_count, slots);
  /* Mark the array first, so that the search from the game does not go through all its slots. */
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

/* Whether the latest call should have freed the game, even if the driver laid it out. */
static bool is_game_freed;

/* The index of the first lost block from `index` on, or `block_count` if there is none. */
static size_t next_lost(size_t index) {
  for (; index < block_count; index++) {
    const block_t *block = &blocks[index];
    bool is_students = block->call != 0 || (is_game_freed && !block->is_from_libc);
    if (is_students && may_leak(block) && !block->is_reached) {
      break;
    }
  }
  return index;
}

static bool is_any_lost(void) { return next_lost(0) < block_count; }

/* Each search is slow, so it is made only while some block is still not reached. */
static void find_lost_blocks(const void *game, char **board, size_t row_count) {
  for (block_t *block = blocks; block < blocks + block_count; block++) {
    block->is_reached = false;
  }
  search = HELD;
  if (is_any_lost()) {
    reach_from_game(game, board, row_count);
  }
  if (is_any_lost()) {
    visit_students_variables(reach_from);
  }
  search = KEPT_BY_LIBC;
  if (is_any_lost() && !visit_systems_variables(reach_from)) {
    /* The C library cannot be searched here, so assume that it keeps all its own blocks. */
    for (block_t *block = blocks; block < blocks + block_count; block++) {
      block->is_reached |= block->is_from_libc;
    }
  }
}

/* Writes the lost blocks that are not yet reported, grouped by the line that allocated them. */
static void put_leaks(void) {
  const char *comma = "";
  put(",\"leaks\":[");
  for (size_t first = next_lost(0); first < block_count; first = next_lost(0)) {
    const block_t *example = &blocks[first];
    size_t count = 0, bytes = 0;
    for (size_t index = first; index < block_count; index = next_lost(index + 1)) {
      block_t *block = &blocks[index];
      if (block->allocated_at == example->allocated_at && block->is_spare == example->is_spare) {
        block->is_exempt = true;
        count++;
        bytes += block->size;
      }
    }
    put(comma);
    put_number("{\"allocated_at\":", example->allocated_at);
    put_number(",\"start\":", (uintptr_t)example->start);
    put_number(",\"held_by\":", (uintptr_t)example->held_by);
    put_number(",\"blocks\":", count);
    put_number(",\"bytes\":", bytes);
    if (example->is_spare) {
      put_signed(",\"spare_of\":", example->function);
    }
    put("}");
    comma = ",";
  }
  put("]");
}

/* Writes how many bytes this call allocated and did not free, and the largest such block. */
static void put_kept(void) {
  size_t bytes = 0;
  block_t *largest = NULL;
  for (block_t *block = blocks; block < blocks + block_count; block++) {
    if (block->call == call_number && may_leak(block) && !block->is_from_libc) {
      bytes += block->size;
      if (!largest || block->size > largest->size) {
        largest = block;
      }
    }
  }
  put_number(",\"kept\":", bytes);
  put_target(",\"largest\":", largest ? largest->start : NULL);
}
