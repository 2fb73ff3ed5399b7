// What OCaml's runtime expects of an operating system and Emscripten does not give.

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

// One domain, so that address space is not reserved for 128 minor heaps.
__attribute__((constructor)) static void set_runtime_parameters(void) { setenv("OCAMLRUNPARAM", "d=1", 1); }

// The runtime reserves a range and later commits parts of it with MAP_FIXED. Here reserving commits.
void* __wrap_mmap(void* address, size_t size, int protection, int flags, int file, off_t offset) {
  if (flags & MAP_FIXED) return address;
  enum { page_size = 65536 };
  void* memory = NULL;
  if (posix_memalign(&memory, page_size, size) != 0) return MAP_FAILED;
  return memset(memory, 0, size);
}

// The runtime unmaps parts of ranges, which `free` cannot do. An instance serves one run and is dropped
// whole.
int __wrap_munmap(void* address, size_t size) { return 0; }

// Reached only from a breakpoint, and the debugger that sets them needs sockets.
int32_t caml_debugger_saved_instruction(int32_t* code) { abort(); }
