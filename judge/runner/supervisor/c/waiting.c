/* This file tells whether a program waits for its terminal, from the system call in which each of its threads sleeps. */
#include "supervisor.h"

#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { SHORT_TIMER_MS = 3000 };

static bool read_thread_file(pid_t pid, pid_t thread, const char *name, char *text, size_t size) {
  int fd = open_thread_file(pid, thread, name);
  ssize_t length = read(fd, text, size - 1);
  close(fd);
  text[length > 0 ? length : 0] = '\0';
  return length > 0;
}

/* This number grows whenever one of the threads runs. */
static unsigned long long sum_activity(pid_t pid, const pid_t *threads, size_t count) {
  unsigned long long sum = 0, run_ns, turns;
  char text[128];
  for (size_t i = 0; i < count; i++)
    if (read_thread_file(pid, threads[i], "schedstat", text, sizeof text) &&
        sscanf(text, "%llu %*u %llu", &run_ns, &turns) == 2)
      sum += run_ns + turns;
  return sum;
}

static bool is_terminal(pid_t pid, pid_t thread, int fd, int terminal) {
  char path[96];
  snprintf(path, sizeof path, "/proc/%d/task/%d/fd/%d", pid, thread, fd);
  struct stat ours, theirs;
  return fstat(terminal, &ours) == 0 && stat(path, &theirs) == 0 && S_ISCHR(theirs.st_mode) &&
         theirs.st_rdev == ours.st_rdev;
}

static Waiting find_thread_waiting(pid_t pid, pid_t thread, int terminal) {
  char text[256];
  /* Where the kernel does not show the call, sleep alone must tell. */
  if (!read_thread_file(pid, thread, "syscall", text, sizeof text)) return WAITS;
  long call;
  unsigned long long first, second, fourth;
  if (sscanf(text, "%ld %llx %llx %*x %llx", &call, &first, &second, &fourth) != 4) return WAITS_NOT;
  switch (call) {
  case SYS_read:
  case SYS_readv:
    return is_terminal(pid, thread, (int)first, terminal) ? WAITS : WAITS_NOT;
#ifdef SYS_poll
  case SYS_poll:
#endif
  case SYS_ppoll:
    return second > 0 ? WAITS : WAITS_NOT;
#ifdef SYS_select
  case SYS_select:
#endif
  case SYS_pselect6:
    return (int)first > 0 ? WAITS : WAITS_NOT;
#ifdef SYS_epoll_wait
  case SYS_epoll_wait:
#endif
  case SYS_epoll_pwait:
    /* Only the main thread's event loop is the program's own. Without a timer, nothing but input can wake it. */
    if (thread != pid) return WAITS_NOT;
    return (int)fourth < 0 ? WAITS : (int)fourth <= SHORT_TIMER_MS ? WAITS_WITH_TIMER : WAITS_NOT;
  default:
    return WAITS_NOT;
  }
}

Waiting find_waiting(pid_t pid, int terminal) {
  if (!is_asleep(pid)) return WAITS_NOT;
  pid_t threads[MAX_LISTED];
  size_t count = list_threads(pid, threads);
  unsigned long long activity = sum_activity(pid, threads, count);
  bool waits = false, has_timer = false;
  for (size_t i = 0; i < count; i++) {
    Waiting waiting = find_thread_waiting(pid, threads[i], terminal);
    waits |= waiting == WAITS;
    has_timer |= waiting == WAITS_WITH_TIMER;
  }
  /* Threads are looked at one by one, so the picture is true only if none of them ran meanwhile. */
  if (!waits || !is_asleep(pid) || sum_activity(pid, threads, count) != activity) return WAITS_NOT;
  return has_timer ? WAITS_WITH_TIMER : WAITS;
}
