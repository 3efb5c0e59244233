#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include "asserts.h"
#include "state.c"

#define EACH_PRINTABLE(c) for (char c = ' '; c <= '~'; ++c)

bool test_is_tail()
{
    EACH_PRINTABLE(c)
        if (!assert_equals_bool("is_tail", strchr("wasd", c) != NULL, is_tail(c)))
            return false;
    return true;
}

bool test_is_head()
{
    EACH_PRINTABLE(c)
        if (!assert_equals_bool("is_head", strchr("WASDx", c) != NULL, is_head(c)))
            return false;
    return true;
}

bool test_is_snake()
{
    EACH_PRINTABLE(c)
        if (!assert_equals_bool("is_snake", strchr("wasdWASDx^<v>", c) != NULL, is_snake(c)))
            return false;
    return true;
}

bool test_body_to_tail()
{
    for (int i = 0; i < 4; ++i)
        if (!assert_equals_char("body_to_tail", "wasd"[i], body_to_tail("^<v>"[i])))
            return false;
    return true;
}

bool test_head_to_body()
{
    for (int i = 0; i < 4; ++i)
        if (!assert_equals_char("head_to_body", "^<v>"[i], head_to_body("WASD"[i])))
            return false;
    return true;
}

bool test_get_next_row()
{
    EACH_PRINTABLE(c) {
        unsigned int wanted = strchr("vsS", c) ? 8 : strchr("^wW", c) ? 6 : 7;
        if (!assert_equals_unsigned_int("get_next_row", wanted, get_next_row(7, c)))
            return false;
    }
    return true;
}

bool test_get_next_col()
{
    EACH_PRINTABLE(c) {
        unsigned int wanted = strchr(">dD", c) ? 4 : strchr("<aA", c) ? 2 : 3;
        if (!assert_equals_unsigned_int("get_next_col", wanted, get_next_col(3, c)))
            return false;
    }
    return true;
}

bool test_customs()
{
    return test_is_tail() && test_is_head() && test_is_snake() && test_body_to_tail() && test_head_to_body()
        && test_get_next_row() && test_get_next_col();
}

int main()
{
    test_and_print("custom", test_customs);
    return 0;
}
