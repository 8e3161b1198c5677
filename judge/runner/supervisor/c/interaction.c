/*
 * A joined run, after one side has ended or closed a pipe. The supervisor still holds that side's pipe ends, so the
 * other knows nothing yet: what it writes is swallowed, and it is sent end-of-file only once it has gone quiet. So
 * whether it ended by its own decision or because its partner had gone does not depend on which the kernel ran first.
 */
#include "supervisor.h"

#include <sys/ioctl.h>
#include <unistd.h>

enum { IDLE_POLLS_BEFORE_EOF = 3, PIPE_BYTES = 64 << 10, SWALLOWS_PER_POLL = 64 };

static bool swallow(int fd) {
  static char discarded[PIPE_BYTES];
  int waiting = 0, reads = 0;
  while (reads < SWALLOWS_PER_POLL && ioctl(fd, FIONREAD, &waiting) == 0 && waiting > 0 &&
         read(fd, discarded, sizeof discarded) > 0)
    reads++;
  return reads > 0;
}

/* It takes two looks, since one can miss a descriptor that is being moved; a child process may hold it unseen. */
static bool has_left(const Run *run, int fd) {
  if (run->ended) return true;
  return !run->job->may_start_processes && !holds_pipe(run->pid, run->stdio[fd]) && !holds_pipe(run->pid, run->stdio[fd]);
}

void tend_conversation(Run *run, Run *peer) {
  bool spoke = has_left(peer, STDIN_FILENO) && swallow(peer->stdio[STDIN_FILENO]);
  if (peer->stdio[STDOUT_FILENO] < 0) return;
  bool waits_in_vain = !spoke && has_left(peer, STDOUT_FILENO) && is_asleep(run->pid);
  run->idle_polls = waits_in_vain ? run->idle_polls + 1 : 0;
  if (run->idle_polls < IDLE_POLLS_BEFORE_EOF) return;
  close(peer->stdio[STDOUT_FILENO]);
  peer->stdio[STDOUT_FILENO] = -1;
}
