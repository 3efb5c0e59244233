// Rows are kept without their newline.

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "snake_utils.h"
#include "state.h"

// Up, left, down, right.
static const char TAILS[] = "wasd";
static const char BODIES[] = "^<v>";
static const char HEADS[] = "WASD";

static bool among(char c, const char* set)
{
    return c != '\0' && strchr(set, c) != NULL;
}

char get_board_at(game_state_t* state, unsigned int row, unsigned int col)
{
    return state->board[row][col];
}

static void set_board_at(game_state_t* state, unsigned int row, unsigned int col, char ch)
{
    state->board[row][col] = ch;
}

game_state_t* create_default_state()
{
    game_state_t* state = calloc(1, sizeof *state);
    state->num_rows = 18;
    state->board = calloc(18, sizeof *state->board);
    for (int r = 0; r < 18; ++r) {
        char* row = calloc(21, 1);
        memset(row, '#', 20);
        if (r > 0 && r < 17)
            memset(row + 1, ' ', 18);
        state->board[r] = row;
    }
    memcpy(state->board[2] + 2, "d>D    *", 8);

    state->num_snakes = 1;
    state->snakes = malloc(sizeof *state->snakes);
    *state->snakes = (snake_t){.tail_row = 2, .tail_col = 2, .head_row = 2, .head_col = 4, .live = true};
    return state;
}

void free_state(game_state_t* state)
{
    free(state->snakes);
    while (state->num_rows > 0)
        free(state->board[--state->num_rows]);
    free(state->board);
    free(state);
}

void print_board(game_state_t* state, FILE* fp)
{
    for (unsigned int r = 0; r < state->num_rows; ++r)
        fprintf(fp, "%s\n", state->board[r]);
}

void save_board(game_state_t* state, char* filename)
{
    FILE* out = fopen(filename, "w");
    print_board(state, out);
    fclose(out);
}

static bool is_tail(char c)
{
    return among(c, TAILS);
}

static bool is_head(char c)
{
    return among(c, HEADS) || c == 'x';
}

static bool is_snake(char c)
{
    return among(c, "wasd^<v>WASDx");
}

static char body_to_tail(char c)
{
    return TAILS[strchr(BODIES, c) - BODIES];
}

static char head_to_body(char c)
{
    return BODIES[strchr(HEADS, c) - HEADS];
}

static unsigned int get_next_row(unsigned int cur_row, char c)
{
    return cur_row + among(c, "svS") - among(c, "w^W");
}

static unsigned int get_next_col(unsigned int cur_col, char c)
{
    return cur_col + among(c, "d>D") - among(c, "a<A");
}

// Moves a position one cell, the way that the glyph there points.
static void follow(game_state_t* state, unsigned int* row, unsigned int* col)
{
    char glyph = get_board_at(state, *row, *col);
    *row = get_next_row(*row, glyph);
    *col = get_next_col(*col, glyph);
}

static char next_square(game_state_t* state, unsigned int snum)
{
    snake_t copy = state->snakes[snum];
    follow(state, &copy.head_row, &copy.head_col);
    return get_board_at(state, copy.head_row, copy.head_col);
}

static void update_head(game_state_t* state, unsigned int snum)
{
    snake_t* s = state->snakes + snum;
    char* neck = &state->board[s->head_row][s->head_col];
    follow(state, &s->head_row, &s->head_col);
    set_board_at(state, s->head_row, s->head_col, *neck);
    *neck = head_to_body(*neck);
}

static void update_tail(game_state_t* state, unsigned int snum)
{
    snake_t* s = state->snakes + snum;
    char* old = &state->board[s->tail_row][s->tail_col];
    follow(state, &s->tail_row, &s->tail_col);
    set_board_at(state, s->tail_row, s->tail_col, body_to_tail(get_board_at(state, s->tail_row, s->tail_col)));
    *old = ' ';
}

void update_state(game_state_t* state, int (*add_food)(game_state_t* state))
{
    for (unsigned int n = 0; n < state->num_snakes; ++n) {
        snake_t* s = state->snakes + n;
        if (!s->live)
            continue;
        char target = next_square(state, n);
        s->live = target != '#' && !is_snake(target);
        if (!s->live) {
            set_board_at(state, s->head_row, s->head_col, 'x');
            continue;
        }
        update_head(state, n);
        if (target == '*')
            add_food(state);
        else
            update_tail(state, n);
    }
}

game_state_t* load_board(char* filename)
{
    FILE* in = fopen(filename, "r");
    if (!in)
        return NULL;

    // The first pass counts the rows and finds the widest.
    size_t rows = 0, widest = 0, width = 0;
    for (int c = getc(in); c != EOF; c = getc(in)) {
        if (c == '\n') {
            ++rows;
            width = 0;
        } else if (++width > widest) {
            widest = width;
        }
    }
    if (width > 0)
        ++rows;
    rewind(in);

    game_state_t* state = calloc(1, sizeof *state);
    state->board = malloc(rows * sizeof *state->board);
    char* buffer = malloc(widest + 2);
    while (state->num_rows < rows && fgets(buffer, (int)widest + 2, in)) {
        buffer[strcspn(buffer, "\n")] = '\0';
        state->board[state->num_rows++] = strcpy(malloc(strlen(buffer) + 1), buffer);
    }
    free(buffer);
    fclose(in);
    return state;
}

static void find_head(game_state_t* state, unsigned int snum)
{
    snake_t* s = state->snakes + snum;
    s->head_row = s->tail_row;
    s->head_col = s->tail_col;
    while (!is_head(get_board_at(state, s->head_row, s->head_col)))
        follow(state, &s->head_row, &s->head_col);
}

game_state_t* initialize_snakes(game_state_t* state)
{
    unsigned int capacity = 0;
    state->num_snakes = 0;
    state->snakes = NULL;
    for (unsigned int r = 0; r < state->num_rows; ++r) {
        for (unsigned int c = 0; state->board[r][c]; ++c) {
            if (!is_tail(state->board[r][c]))
                continue;
            if (state->num_snakes == capacity) {
                capacity = 2 * capacity + 1;
                state->snakes = realloc(state->snakes, capacity * sizeof *state->snakes);
            }
            state->snakes[state->num_snakes] = (snake_t){.tail_row = r, .tail_col = c, .live = true};
            find_head(state, state->num_snakes++);
        }
    }
    return state;
}
