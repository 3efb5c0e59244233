/* Finding the blocks that nothing points at any more, and the streams that were left open. */

static bool is_live(const block_t *block) { return !block->freed_at && !block->was_reported; }

/* Marks each block that a word in this memory points into, and each that those lead to. */
static void reach_from(const void *memory, size_t size) {
  static block_t **pending;
  size_t count = 0;
  pending = pending ? pending : reserve(MAX_BLOCKS * sizeof *pending);
  for (;;) {
    void *const *words = memory;
    for (size_t index = 0; index < least(size, 1 << 24) / sizeof *words; index++) {
      block_t *block = block_near(words[index]);
      bool is_inside = block && (room_at(words[index]) || words[index] == block->start);
      if (is_inside && !block->freed_at && !block->is_reached && pending) {
        block->is_reached = true;
        pending[count++] = block;
      }
    }
    if (count == 0) {
      return;
    }
    memory = pending[--count]->start;
    size = pending[count]->size;
  }
}

static void reach_from_global_variables(void) {
#ifdef __APPLE__
  unsigned long size = 0;
  uint8_t *start = getsegmentdata(&_mh_execute_header, "__DATA", &size);
  reach_from(start, size);
#else
  extern char __data_start[], _end[];
  reach_from(__data_start, (size_t)((uintptr_t)_end - (uintptr_t)__data_start));
#endif
}

/* The first block of the student's from `index` on that is lost. */
static size_t next_lost(size_t index) {
  while (index < block_count &&
         !(blocks[index].call && is_live(&blocks[index]) && !blocks[index].is_reached)) {
    index++;
  }
  return index;
}

/* Writes, by the line that allocated them, the blocks that have been lost since the last time. */
static void put_leaks(const void *kept) {
  for (size_t index = 0; index < block_count; index++) {
    blocks[index].is_reached = false;
  }
  if (next_lost(0) < block_count) {
    reach_from(&kept, sizeof kept);
  }
  if (next_lost(0) < block_count) {
    reach_from_global_variables();
  }
  const char *comma = "";
  put("\"leaks\":[");
  for (size_t first; (first = next_lost(0)) < block_count; comma = ",") {
    size_t count = 0, bytes = 0;
    for (size_t index = first; index < block_count; index = next_lost(index + 1)) {
      if (blocks[index].allocated_at == blocks[first].allocated_at) {
        blocks[index].was_reported = true;
        count++;
        bytes += blocks[index].size;
      }
    }
    put("%s{\"allocated_at\":%" PRIuPTR ",\"blocks\":%zu,\"bytes\":%zu}", comma,
        code_address(blocks[first].allocated_at), count, bytes);
  }
  put("],\"open_streams\":[");
  comma = "";
  for (stream_t *stream = streams; stream < streams + stream_count; stream++) {
    if (stream->opened_at && !stream->closed_at) {
      put("%s%" PRIuPTR, comma, code_address(stream->opened_at));
      stream->opened_at = 0;
      comma = ",";
    }
  }
  put("]");
}

/* Writes how much this call allocated and kept, and the largest block of that. */
static void put_kept(void) {
  size_t bytes = 0;
  block_t *largest = NULL;
  for (block_t *block = blocks; block < blocks + block_count; block++) {
    if (block->call == call_number && is_live(block)) {
      bytes += block->size;
      largest = largest && largest->size >= block->size ? largest : block;
    }
  }
  put("\"kept\":%zu,", bytes);
  put_target("largest", largest ? largest->start : NULL);
}
