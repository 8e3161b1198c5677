/*
 * A joined run, after one side has ended. The supervisor still holds that side's pipe ends, so the other knows nothing
 * yet: what it writes is swallowed, and it is sent end-of-file only once it has gone quiet. So whether it ended by its
 * own decision or because its partner had gone does not depend on which of the two the kernel ran first.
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

void tend_conversation(Run *ended, Run *living) {
  bool spoke = swallow(ended->stdio[STDIN_FILENO]);
  if (ended->stdio[STDOUT_FILENO] < 0) return;
  living->idle_polls = !spoke && is_asleep(living->pid) ? living->idle_polls + 1 : 0;
  if (living->idle_polls < IDLE_POLLS_BEFORE_EOF) return;
  close(ended->stdio[STDOUT_FILENO]);
  ended->stdio[STDOUT_FILENO] = -1;
}
