#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "asserts.h"

/* The helpers are static, so only an include can reach them. */
#include "game.c"

/* Whether `helper` gives `expected` for every one of `glyphs`. */
bool says(bool (*helper)(char), const char *glyphs, bool expected) {
  for (const char *c = glyphs; *c != '\0'; c++) {
    char name[] = {*c, '\0'};
    if (!assert_equals_bool(name, expected, helper(*c))) {
      return false;
    }
  }
  return true;
}

/* Whether `helper` takes `from` to `to` for every one of `glyphs`. */
bool moves(unsigned int (*helper)(unsigned int, char), const char *glyphs, unsigned int from, unsigned int to) {
  for (const char *c = glyphs; *c != '\0'; c++) {
    char name[] = {*c, '\0'};
    if (!assert_equals_unsigned_int(name, to, helper(from, *c))) {
      return false;
    }
  }
  return true;
}

bool test_is_tail(void) {
  return says(is_tail, "wasd", true) && says(is_tail, "WASDx^<v>#* VXbe?", false);
}

bool test_is_head(void) {
  return says(is_head, "WASDx", true) && says(is_head, "wasd^<v>#* VXBE?", false);
}

bool test_is_snake(void) {
  return says(is_snake, "wasd^<v>WASDx", true) && says(is_snake, "#* VXbB?", false);
}

bool test_body_to_tail(void) {
  bool ok = assert_equals_char("body going up", 'w', body_to_tail('^'));
  ok &= assert_equals_char("body going left", 'a', body_to_tail('<'));
  ok &= assert_equals_char("body going down", 's', body_to_tail('v'));
  ok &= assert_equals_char("body going right", 'd', body_to_tail('>'));
  return ok;
}

bool test_head_to_body(void) {
  bool ok = assert_equals_char("head going up", '^', head_to_body('W'));
  ok &= assert_equals_char("head going left", '<', head_to_body('A'));
  ok &= assert_equals_char("head going down", 'v', head_to_body('S'));
  ok &= assert_equals_char("head going right", '>', head_to_body('D'));
  return ok;
}

bool test_get_next_row(void) {
  return moves(get_next_row, "vsS", 5, 6) && moves(get_next_row, "vsS", 0, 1) &&
         moves(get_next_row, "^wW", 5, 4) && moves(get_next_row, "^wW", 1, 0) &&
         moves(get_next_row, "<aA>dDx#* V?", 5, 5);
}

bool test_get_next_col(void) {
  return moves(get_next_col, ">dD", 5, 6) && moves(get_next_col, ">dD", 0, 1) &&
         moves(get_next_col, "<aA", 5, 4) && moves(get_next_col, "<aA", 1, 0) &&
         moves(get_next_col, "^wWvsSx#* V?", 5, 5);
}

bool test_customs(void) {
  return test_is_tail() && test_is_head() && test_is_snake() && test_body_to_tail() && test_head_to_body() &&
         test_get_next_row() && test_get_next_col();
}

int main(void) {
  test_and_print("custom", test_customs);
  return 0;
}
