/* Linked into a real program that makes temporary files. It may write only in its own folder, so
 * this moves them there, as libc.c does for the driver's cases. */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A function of the student's with the same name takes its place. */
#define WEAK __attribute__((weak))

static const char *own_path(const char *path) {
  return strncmp(path, "/tmp/", 5) == 0 ? path + 5 : path;
}

WEAK FILE *fopen(const char *path, const char *mode) {
  FILE *(*real_fopen)(const char *, const char *) = dlsym(RTLD_NEXT, "fopen");
  return real_fopen(path ? own_path(path) : path, mode);
}

WEAK FILE *tmpfile(void) {
  FILE *file = fopen("tmpfile", "w+");
  unlinkat(AT_FDCWD, "tmpfile", 0);
  return file;
}

WEAK int mkstemp(char *path) { return mkstemps((char *)own_path(path), 0); }
WEAK int remove(const char *path) { return unlinkat(AT_FDCWD, own_path(path), 0); }
WEAK int unlink(const char *path) { return unlinkat(AT_FDCWD, own_path(path), 0); }
