/* The student's library: loading it, and telling where its code and its variables lie. */

typedef void visit_t(const void *memory, size_t size);

static void *library;
static uintptr_t library_start, library_end;

#ifdef __APPLE__
#include <mach-o/getsect.h>

static void find_library(uintptr_t start) {
  unsigned long size = 0;
  library_start = start;
  library_end = (uintptr_t)getsegmentdata((const void *)start, "__LINKEDIT", &size);
}

static void visit_students_variables(visit_t *visit) {
  unsigned long size = 0;
  const void *data = getsegmentdata((const void *)library_start, "__DATA", &size);
  visit(data, size);
}

/* Returns false, because the system's libraries cannot be searched on macOS. */
static bool visit_systems_variables(visit_t *visit) {
  (void)visit;
  return false;
}
#else
#include <link.h>

/* A larger segment is skipped: it holds a sanitizer's variables, and not the C library's. */
#define MAX_SYSTEM_VARIABLES (1 << 20)

static int find_end(struct dl_phdr_info *object, size_t size, void *unused) {
  (void)size;
  (void)unused;
  if (object->dlpi_addr != library_start) {
    return 0;
  }
  for (int index = 0; index < object->dlpi_phnum; index++) {
    const ElfW(Phdr) *segment = &object->dlpi_phdr[index];
    if (segment->p_type == PT_LOAD) {
      library_end = library_start + segment->p_vaddr + segment->p_memsz;
    }
  }
  return 0;
}

static void find_library(uintptr_t start) {
  library_start = start;
  dl_iterate_phdr(find_end, NULL);
}

typedef struct {
  visit_t *visit;
  bool wants_students;
} search_t;

static int visit_variables(struct dl_phdr_info *object, size_t size, void *data) {
  const search_t *search = data;
  bool is_students = object->dlpi_addr == library_start;
  bool is_driver = object->dlpi_name[0] == '\0';
  (void)size;
  if (is_students != search->wants_students) {
    return 0;
  }
  for (int index = 0; index < object->dlpi_phnum; index++) {
    const ElfW(Phdr) *segment = &object->dlpi_phdr[index];
    bool is_wanted = is_students || (!is_driver && segment->p_memsz < MAX_SYSTEM_VARIABLES);
    if (!is_wanted) {
      continue;
    }
    if (segment->p_type == PT_LOAD && (segment->p_flags & PF_W)) {
      search->visit((const void *)(object->dlpi_addr + segment->p_vaddr), segment->p_memsz);
    } else if (segment->p_type == PT_TLS && object->dlpi_tls_data) {
      search->visit(&object->dlpi_tls_data, sizeof object->dlpi_tls_data);
      search->visit(object->dlpi_tls_data, segment->p_memsz);
    }
  }
  return 0;
}

static void visit_students_variables(visit_t *visit) {
  dl_iterate_phdr(visit_variables, &(search_t){visit, true});
}

static bool visit_systems_variables(visit_t *visit) {
  dl_iterate_phdr(visit_variables, &(search_t){visit, false});
  return true;
}
#endif

static const char *sought;
static bool is_sought_found;

static void look_for_sought(const void *memory, size_t size) {
  if ((size_t)(sought - (const char *)memory) < size) {
    is_sought_found = true;
  }
}

static bool is_students_variable(const void *pointer) {
  sought = pointer;
  is_sought_found = false;
  visit_students_variables(look_for_sought);
  return is_sought_found;
}

/* The offsets and sizes in the game's structs: see state.c. NULL for the library of the tests. */
static const unsigned long *layout;

/* The glue notes here the line at which a function last ended without its value. */
static int *missing_return;

static void open_library(const char *path) {
  Dl_info about;
  library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  if (!library || !dladdr(dlsym(library, "__snake_anchor"), &about)) {
    trouble("cannot load the project", dlerror());
    return;
  }
  layout = dlsym(library, "__snake_layout");
  missing_return = *(int **)dlsym(library, "__snake_missing_return_address");
  find_library((uintptr_t)about.dli_fbase);
}

/* An address as the library's debugging information has it, or 0 if it lies elsewhere. */
static uintptr_t code_address(uintptr_t address) {
  return library_start <= address && address < library_end ? address - library_start : 0;
}

/* An address within the student's latest call of a wrapped function. */
static uintptr_t caller(void) { return code_address((uintptr_t)__snake_caller - 1); }

#define MAX_FRAMES 64

typedef struct {
  uintptr_t addresses[MAX_FRAMES];
  size_t count;
} frames_t;

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *data) {
  frames_t *frames = data;
  int is_exact = 0;
  uintptr_t address = _Unwind_GetIPInfo(context, &is_exact);
  /* A return address lies just after its call, and so may be on the next line. */
  uintptr_t in_library = code_address(is_exact ? address : address - 1);
  if (in_library) {
    frames->addresses[frames->count++] = in_library;
  }
  return frames->count < MAX_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* The student's calls that led here, the innermost first. */
static frames_t students_frames(void) {
  frames_t frames = {.count = 0};
  _Unwind_Backtrace(add_frame, &frames);
  /* Drop the shim's frame. It lies in the library too, but is not the student's code. */
  if (frames.count > 1 && frames.addresses[1] == caller()) {
    frames.count--;
    memmove(frames.addresses, frames.addresses + 1, frames.count * sizeof *frames.addresses);
  }
  return frames;
}
