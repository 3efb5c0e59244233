#include <stdio.h>
#include <string.h>
#include "snake_utils.h"
#include "state.h"

int main(int argc, char* argv[]) {
  char* in_filename = NULL;
  char* out_filename = NULL;
  for (int at = 1; at < argc; at += 2) {
    if (at + 1 < argc && strcmp(argv[at], "-i") == 0) {
      in_filename = argv[at + 1];
    } else if (at + 1 < argc && strcmp(argv[at], "-o") == 0) {
      out_filename = argv[at + 1];
    } else {
      fprintf(stderr, "usage: %s [-i FILE] [-o FILE]\n", argv[0]);
      return 1;
    }
  }

  game_state_t* state;
  if (in_filename == NULL) {
    state = create_default_state();
  } else {
    state = load_board(in_filename);
    if (state == NULL) return -1;
    state = initialize_snakes(state);
  }

  update_state(state, deterministic_food);

  if (out_filename == NULL) {
    print_board(state, stdout);
  } else {
    save_board(state, out_filename);
  }
  free_state(state);
  return 0;
}
