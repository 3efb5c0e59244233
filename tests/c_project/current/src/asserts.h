#ifndef ASSERTS_H
#define ASSERTS_H

#include <stdbool.h>
#include <stdio.h>

/* Each returns whether its check holds, and prints a line about `what` if not. */
bool assert_true(char *what, bool actual);
bool assert_false(char *what, bool actual);
bool assert_equals_bool(char *what, bool expected, bool actual);
bool assert_equals_char(char *what, char expected, char actual);
bool assert_equals_int(char *what, int expected, int actual);
bool assert_equals_unsigned_int(char *what, unsigned int expected, unsigned int actual);

/* Runs a group of tests, and prints how it went. */
bool test_and_print(char *label, bool (*run_test)(void));

#endif
