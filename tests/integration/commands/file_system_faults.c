// Preloaded into the command, this imitates the fault of a file system that $FAULT names.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(function) ((__typeof__(&function))dlsym(RTLD_NEXT, #function))

static int is(const char *fault) { return strcmp(getenv("FAULT"), fault) == 0; }

static int fail(int error) {
  errno = error;
  return -1;
}

int rename(const char *from, const char *to) {
  return is("bind-mount") ? fail(EBUSY) : REAL(rename)(from, to);
}

int fchmod(int file, mode_t mode) {
  return is("no-chmod") ? fail(EPERM) : REAL(fchmod)(file, mode);
}

int open64(const char *path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  mode_t mode = va_arg(rest, mode_t);
  va_end(rest);
  if (is("no-unnamed-files") && (flags & O_TMPFILE) == O_TMPFILE) return fail(EOPNOTSUPP);
  return REAL(open64)(path, flags, mode);
}

// NFS only hides a file that is removed while it is open.
int unlink(const char *path) {
  return is("no-unnamed-files") ? rename(path, ".nfs0001") : REAL(unlink)(path);
}

int fsync(int file) {
  if (is("killed-at-sync")) raise(SIGKILL);
  return REAL(fsync)(file);
}
