/* This file is linked into the second build of a program that crashed. It prints the signal and the calls that led to it. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <unwind.h>

extern char __executable_start[], etext[];

enum { MAX_FRAMES = 120, NULL_PAGE_BYTES = 4096, STACK_HEADROOM_BYTES = 64 << 20, STACK_SLACK_BYTES = 1 << 30 };
static uintptr_t stack_top, stack_bytes;

/* The program may define a `write` or a `printf` of its own, and its heap may be broken. */
static void print(const char *text) {
  long length = 0;
  while (text[length]) length++;
  syscall(SYS_write, 2, text, length);
}

static _Unwind_Reason_Code print_frame(struct _Unwind_Context *context, void *count) {
  int is_exact = 0;
  uintptr_t address = _Unwind_GetIPInfo(context, &is_exact);
  if (address > (uintptr_t)__executable_start && address < (uintptr_t)etext) {
    uintptr_t offset = address - !is_exact - (uintptr_t)__executable_start;
    char line[] = "    #0 0x0 (main+0x00000000)\n";
    for (int i = 26; i > 18; i--, offset >>= 4) line[i] = "0123456789abcdef"[offset & 15];
    print(line);
  }
  return ++*(int *)count < MAX_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void on_crash(int number, siginfo_t *info, void *context) {
  uintptr_t address = (uintptr_t)info->si_addr, depth = stack_top - address;
  int has_address = number == SIGSEGV && info->si_code > 0 && info->si_code != SI_KERNEL, count = 0;
  int is_overflow = has_address && depth > stack_bytes / 2 && depth < stack_bytes + STACK_SLACK_BYTES;
  print("\n==judge== crash: ");
  print(is_overflow ? "stack-overflow\n" : has_address && address < NULL_PAGE_BYTES ? "null\n" : "signal\n");
  _Unwind_Backtrace(print_frame, &count);
  syscall(SYS_tgkill, syscall(SYS_getpid), syscall(SYS_gettid), number);
}

__attribute__((constructor(101))) static void watch_for_crashes(void) {
  static char own_stack[1 << 16];
  /* The stack must end before the runner stops the program for its memory, so it gets half of the limit. */
  struct rlimit limit;
  getrlimit(RLIMIT_STACK, &limit);
  if (limit.rlim_cur > STACK_HEADROOM_BYTES) limit.rlim_cur = (limit.rlim_cur - STACK_HEADROOM_BYTES) / 2;
  setrlimit(RLIMIT_STACK, &limit);
  stack_top = (uintptr_t)&limit;
  stack_bytes = limit.rlim_cur;
  sigaltstack(&(stack_t){.ss_sp = own_stack, .ss_size = sizeof own_stack}, 0);
  struct sigaction action = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
  const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
  for (unsigned i = 0; i < sizeof signals / sizeof *signals; i++) sigaction(signals[i], &action, 0);
}
