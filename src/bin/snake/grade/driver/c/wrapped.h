/* The C library's functions that the student's code gets from the driver instead. shim.c defines
 * each under its own name, and libc.c does the work. The shim does not include <stdio.h>, so a
 * stream is a `void *` here. */

/* These take or give a block of the heap. */
WRAP(void *, malloc, (size_t size), (size))
WRAP(void *, calloc, (size_t count, size_t size), (count, size))
WRAP(void *, realloc, (void *block, size_t size), (block, size))
WRAP(void *, reallocarray, (void *block, size_t count, size_t size), (block, count, size))
WRAP(void, free, (void *block), (block))
WRAP(char *, strdup, (const char *text), (text))
WRAP(char *, strndup, (const char *text, size_t max), (text, max))
WRAP(long, getline, (char **line, size_t *size, void *file), (line, size, file))
WRAP(long, getdelim, (char **line, size_t *size, int end, void *file), (line, size, end, file))

/* These take longer on a longer row, so their work is counted as steps. */
WRAP(size_t, strlen, (const char *text), (text))
WRAP(size_t, strspn, (const char *text, const char *set), (text, set))
WRAP(size_t, strcspn, (const char *text, const char *set), (text, set))
WRAP(char *, strchr, (const char *text, int character), (text, character))
WRAP(char *, strrchr, (const char *text, int character), (text, character))
WRAP(char *, strpbrk, (const char *text, const char *set), (text, set))
WRAP(char *, strstr, (const char *text, const char *part), (text, part))
WRAP(char *, strcpy, (char *to, const char *from), (to, from))
WRAP(char *, strcat, (char *to, const char *from), (to, from))
WRAP(char *, strncpy, (char *to, const char *from, size_t size), (to, from, size))
WRAP(char *, strncat, (char *to, const char *from, size_t size), (to, from, size))
WRAP(void *, memcpy, (void *to, const void *from, size_t size), (to, from, size))
WRAP(void *, memmove, (void *to, const void *from, size_t size), (to, from, size))
WRAP(void *, memset, (void *to, int byte, size_t size), (to, byte, size))

/* A trace records what these did. */
WRAP(char *, fgets, (char *to, int size, void *file), (to, size, file))
WRAP(int, fseek, (void *file, long offset, int origin), (file, offset, origin))
WRAP(void, rewind, (void *file), (file))

/* These open or close a file. */
WRAP(void *, fopen, (const char *path, const char *mode), (path, mode))
WRAP(void *, tmpfile, (void), ())
WRAP(int, mkstemp, (char *path), (path))
WRAP(int, remove, (const char *path), (path))
WRAP(int, unlink, (const char *path), (path))
WRAP(int, fclose, (void *file), (file))

/* These would make a case wait, run twice, or end without a record. */
WRAP(unsigned, sleep, (unsigned seconds), (seconds))
WRAP(int, usleep, (unsigned microseconds), (microseconds))
WRAP(int, nanosleep, (const void *time, void *left), (time, left))
WRAP(int, fork, (void), ())
WRAP(int, raise, (int signal), (signal))
WRAP(int, kill, (int process, int signal), (process, signal))
WRAP(void, _exit, (int code), (code))
WRAP(void, _Exit, (int code), (code))
