#include <stdio.h>
#include <string.h>

#include "game.h"
#include "snake_utils.h"

int main(int argc, char *argv[]) {
  bool io_stdin = false;
  char *in_filename = NULL;
  char *out_filename = NULL;
  game_t *game = NULL;

  bool understood = true;
  for (int at = 1; at < argc && understood; at++) {
    bool has_value = at + 1 < argc;
    if (has_value && strcmp(argv[at], "-i") == 0) {
      in_filename = argv[++at];
    } else if (has_value && strcmp(argv[at], "-o") == 0) {
      out_filename = argv[++at];
    } else if (strcmp(argv[at], "--stdin") == 0) {
      io_stdin = true;
    } else {
      understood = false;
    }
  }
  if (!understood || (io_stdin && in_filename != NULL)) {
    fprintf(stderr, "usage: %s [-i FILE | --stdin] [-o FILE]\n", argv[0]);
    return 1;
  }

  /* Task 7 */
  if (in_filename != NULL) {
    FILE *in = fopen(in_filename, "r");
    if (in == NULL) {
      return -1;
    }
    game = initialize_snakes(load_board(in));
    fclose(in);
  } else if (io_stdin) {
    game = initialize_snakes(load_board(stdin));
  } else {
    game = create_default_game();
  }

  update_game(game, deterministic_food);

  if (out_filename != NULL) {
    save_board(game, out_filename);
  } else {
    print_board(game, stdout);
  }
  free_game(game);
  return 0;
}
