/*
 * This file handles an interaction after one program has ended or closed a pipe. The supervisor keeps those pipe ends
 * open, so the other program notices nothing: its output is discarded, and it gets end-of-file only once it is idle.
 * So the kernel's scheduling cannot change whether it ended by itself or because the first program had gone.
 */
#include "supervisor.h"

#include <sys/ioctl.h>
#include <unistd.h>

enum { IDLE_POLLS_BEFORE_EOF = 3, PIPE_BYTES = 64 << 10, READS_PER_POLL = 64 };

static bool discard_input(int fd) {
  static char discarded[PIPE_BYTES];
  int waiting = 0, reads = 0;
  while (reads < READS_PER_POLL && ioctl(fd, FIONREAD, &waiting) == 0 && waiting > 0 &&
         read(fd, discarded, sizeof discarded) > 0)
    reads++;
  return reads > 0;
}

/* It checks twice, since one check can miss a descriptor that is being moved. A child process may hold it unseen. */
static bool has_closed(const Run *run, int fd) {
  if (run->ended) return true;
  return !run->job->may_start_processes && !holds_pipe(run->pid, run->stdio[fd]) && !holds_pipe(run->pid, run->stdio[fd]);
}

void poll_interaction(Run *run, Run *other) {
  bool wrote = has_closed(other, STDIN_FILENO) && discard_input(other->stdio[STDIN_FILENO]);
  if (other->stdio[STDOUT_FILENO] < 0) return;
  bool waits_for_eof = !wrote && has_closed(other, STDOUT_FILENO) && is_asleep(run->pid);
  run->idle_polls = waits_for_eof ? run->idle_polls + 1 : 0;
  if (run->idle_polls < IDLE_POLLS_BEFORE_EOF) return;
  close(other->stdio[STDOUT_FILENO]);
  other->stdio[STDOUT_FILENO] = -1;
}
