#include <stdio.h>
#include <string.h>
#include "snake_utils.h"
#include "state.h"

int main(int argc, char* argv[])
{
    char* in_filename = NULL;
    char* out_filename = NULL;
    for (int at = 1; at < argc; at += 2) {
        if (at + 1 < argc && !strcmp(argv[at], "-i")) {
            in_filename = argv[at + 1];
        } else if (at + 1 < argc && !strcmp(argv[at], "-o")) {
            out_filename = argv[at + 1];
        } else {
            fprintf(stderr, "usage: %s [-i FILE] [-o FILE]\n", argv[0]);
            return 1;
        }
    }

    game_state_t* state = in_filename ? load_board(in_filename) : create_default_state();
    if (!state)
        return -1;
    if (in_filename)
        initialize_snakes(state);

    update_state(state, deterministic_food);

    if (out_filename)
        save_board(state, out_filename);
    else
        print_board(state, stdout);
    free_state(state);
    return 0;
}
