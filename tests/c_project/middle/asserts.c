#include "asserts.h"

static bool same_number(char *what, long long expected, long long actual) {
  if (actual != expected) {
    printf("%s: wanted %lld, found %lld\n", what, expected, actual);
  }
  return actual == expected;
}

bool assert_true(char *what, bool actual) {
  return assert_equals_bool(what, true, actual);
}

bool assert_false(char *what, bool actual) {
  return assert_equals_bool(what, false, actual);
}

bool assert_equals_bool(char *what, bool expected, bool actual) {
  if (actual != expected) {
    printf("%s: wanted %s\n", what, expected ? "true" : "false");
  }
  return actual == expected;
}

bool assert_equals_char(char *what, char expected, char actual) {
  if (actual != expected) {
    printf("%s: wanted '%c', found '%c'\n", what, expected, actual);
  }
  return actual == expected;
}

bool assert_equals_int(char *what, int expected, int actual) {
  return same_number(what, expected, actual);
}

bool assert_equals_unsigned_int(char *what, unsigned int expected, unsigned int actual) {
  return same_number(what, expected, actual);
}

bool test_and_print(char *label, bool (*run_test)(void)) {
  bool passed = run_test();
  printf("%s tests: %s\n", label, passed ? "passed" : "failed");
  return passed;
}
