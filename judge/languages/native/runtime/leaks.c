/*
 * This file is linked with AddressSanitizer. LeakSanitizer needs ptrace and a second process, which a confined program
 * may not have. So this file lists the live blocks itself, and at exit reports those that no pointer leads to.
 */
#define _GNU_SOURCE
#include <link.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>

int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t), void (*)(const volatile void *));
size_t __sanitizer_get_allocated_size(const volatile void *);
size_t __asan_get_alloc_stack(void *, void **, size_t, int *);
void *__asan_get_current_fake_stack(void);
void *__asan_addr_is_in_fake_stack(void *, void *, void **, void **);
void __real_exit(int);
extern char judge_keeps_variables[] __attribute__((weak));
extern char __executable_start[], etext[];

const char *__asan_default_options(void) {
  return "detect_leaks=0:abort_on_error=1:handle_abort=1:handle_sigill=1:allocator_may_return_null=1:"
         "quarantine_size_mb=32:detect_stack_use_after_return=1:print_legend=0:symbolize=" SYMBOLIZE;
}
const char *__ubsan_default_options(void) { return "print_stacktrace=1:abort_on_error=1:symbolize=" SYMBOLIZE; }
/* The abort that follows this report needs no report of its own. */
void __ubsan_on_report(void) { signal(SIGABRT, SIG_DFL); }
int __lsan_is_turned_off(void) { return 1; }

enum { FIRST_SLOTS = 1024, MAX_FRAMES = 30, MAX_SHOWN = 20, THREAD_RECORD_BYTES = 1536, REACHED = 1 };

/* This is a hash set with linear probing while the program runs, and a sorted list at exit. */
static uintptr_t *blocks, *pending;
static size_t slots, count, pending_count;
static char lock, is_off;
static uintptr_t loader_start, loader_end, stack_at_exit;

static uintptr_t *map_words(size_t words) {
  void *memory = mmap(0, words * sizeof(uintptr_t), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) is_off = 1;
  return memory;
}

static size_t slot_of(uintptr_t block) {
  size_t slot = ((uint64_t)block * 0x9e3779b97f4a7c15u >> 32) & (slots - 1);
  while (blocks[slot] && blocks[slot] != block) slot = (slot + 1) & (slots - 1);
  return slot;
}

static void grow(void) {
  uintptr_t *old = blocks;
  size_t old_slots = slots;
  blocks = map_words(slots = slots ? 2 * slots : FIRST_SLOTS);
  for (size_t i = 0; i < old_slots && !is_off; i++)
    if (old[i]) blocks[slot_of(old[i])] = old[i];
  if (old) munmap(old, old_slots * sizeof *old);
}

static void on_malloc(const volatile void *block, size_t size) {
  while (__atomic_test_and_set(&lock, __ATOMIC_ACQUIRE)) {}
  if (!is_off && ++count * 2 > slots) grow();
  if (!is_off) blocks[slot_of((uintptr_t)block)] = (uintptr_t)block;
  __atomic_clear(&lock, __ATOMIC_RELEASE);
}

static void on_free(const volatile void *block) {
  while (__atomic_test_and_set(&lock, __ATOMIC_ACQUIRE)) {}
  size_t slot = is_off ? 0 : slot_of((uintptr_t)block);
  if (!is_off && blocks[slot]) {
    blocks[slot] = 0;
    count--;
    for (uintptr_t moved; (moved = blocks[slot = (slot + 1) & (slots - 1)]);) {
      blocks[slot] = 0;
      blocks[slot_of(moved)] = moved;
    }
  }
  __atomic_clear(&lock, __ATOMIC_RELEASE);
}

static void scan(uintptr_t from, uintptr_t to) {
  for (from = (from + sizeof from - 1) & -sizeof from; from + sizeof from <= to; from += sizeof from) {
    uintptr_t pointer = *(uintptr_t *)from;
    if (pointer < (blocks[0] & ~(uintptr_t)REACHED)) continue;
    size_t low = 0;
    for (size_t high = count; high - low > 1;) {
      size_t middle = (low + high) / 2;
      if ((blocks[middle] & ~(uintptr_t)REACHED) <= pointer) low = middle;
      else high = middle;
    }
    uintptr_t block = blocks[low];
    if (block & REACHED || pointer - block > __sanitizer_get_allocated_size((void *)block)) continue;
    blocks[low] |= REACHED;
    pending[pending_count++] = block;
  }
}

static int scan_module(struct dl_phdr_info *module, size_t size, void *unused) {
  if (strstr(module->dlpi_name, "san.so")) return 0;
  for (const ElfW(Phdr) *part = module->dlpi_phdr; part < module->dlpi_phdr + module->dlpi_phnum; part++) {
    uintptr_t start = module->dlpi_addr + part->p_vaddr, own = (uintptr_t)module->dlpi_tls_data;
    if (part->p_type == PT_TLS && own) scan(own, own + part->p_memsz);
    if (part->p_type != PT_LOAD) continue;
    if (part->p_flags & PF_W) scan(start, start + part->p_memsz);
    if (part->p_flags & PF_X && module->dlpi_addr == getauxval(AT_BASE)) loader_end = (loader_start = start) + part->p_memsz;
  }
  return 0;
}

static int compare(const void *a, const void *b) {
  return (*(uintptr_t *)a > *(uintptr_t *)b) - (*(uintptr_t *)a < *(uintptr_t *)b);
}

__attribute__((noinline)) static void mark_stack(void) { stack_at_exit = (uintptr_t)__builtin_frame_address(0); }

/* A program that calls exit() stops in the middle of its work, so its stack and its registers still hold pointers. */
void __wrap_exit(int status) {
  __builtin_unwind_init();
  if (!judge_keeps_variables) is_off = 1;
  mark_stack();
  __real_exit(status);
  abort();
}

/* The kernel puts AT_RANDOM's bytes above the first frame. The sanitizer keeps some variables in frames of its own. */
static void scan_stack(void) {
  uintptr_t top = getauxval(AT_RANDOM);
  void *frames = __asan_get_current_fake_stack(), *from, *to;
  scan(stack_at_exit, top);
  for (void **word = (void **)stack_at_exit; frames && (uintptr_t)(word + 1) <= top; word++)
    if (__asan_addr_is_in_fake_stack(frames, *word, &from, &to)) scan((uintptr_t)from, (uintptr_t)to);
}

/* The stack of a thread that still runs cannot be read, and may hold pointers. */
static int is_only_thread(void) {
  FILE *status = fopen("/proc/self/status", "r");
  int threads = 1;
  for (char line[256]; status && fgets(line, sizeof line, status);) sscanf(line, "Threads: %d", &threads);
  if (status) fclose(status);
  return threads == 1;
}

__attribute__((destructor(101))) static void report_leaks(void) {
  if (is_off || !is_only_thread()) return;
  is_off = 1;
  count = 0;
  for (size_t i = 0; i < slots; i++)
    if (blocks[i]) blocks[count++] = blocks[i];
  if (count == 0 || (pending = map_words(count)) == MAP_FAILED) return;
  qsort(blocks, count, sizeof *blocks, compare);
  dl_iterate_phdr(scan_module, 0);
  if (stack_at_exit) scan_stack();
  scan((uintptr_t)pthread_self(), (uintptr_t)pthread_self() + THREAD_RECORD_BYTES);
  while (pending_count > 0) {
    uintptr_t block = pending[--pending_count];
    scan(block, block + __sanitizer_get_allocated_size((void *)block));
  }
  int shown = 0, thread;
  for (size_t i = 0; i < count && shown < MAX_SHOWN; i++) {
    if (blocks[i] & REACHED) continue;
    uintptr_t frames[MAX_FRAMES];
    size_t depth = __asan_get_alloc_stack((void *)blocks[i], (void **)frames, MAX_FRAMES, &thread);
    /* The loader keeps blocks for threads that have ended. */
    if (depth < 2 || (frames[1] >= loader_start && frames[1] < loader_end)) continue;
    if (shown++ == 0) fprintf(stderr, "\n==1==ERROR: LeakSanitizer: detected memory leaks\n");
    fprintf(stderr, "Leak of %zu byte(s) allocated from:\n", __sanitizer_get_allocated_size((void *)blocks[i]));
    for (size_t k = 1; k < depth; k++)
      if (frames[k] > (uintptr_t)__executable_start && frames[k] < (uintptr_t)etext)
        fprintf(stderr, "    #%zu 0x0 (main+0x%zx)\n", k, (size_t)(frames[k] - (uintptr_t)__executable_start));
  }
  if (shown == 0) return;
  fflush(0);
  signal(SIGABRT, SIG_DFL);
  abort();
}

__attribute__((constructor(101))) static void watch_blocks(void) {
  const char *options = getenv("ASAN_OPTIONS");
  is_off = !FINDS_LEAKS || (options && strstr(options, "detect_leaks=0"));
  if (is_off) return;
  grow();
  __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
}
