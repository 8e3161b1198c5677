/* This file limits which files a program may open. It defines the kernel's constants, as older headers lack them. */
#include "supervisor.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { CALL_CREATE_RULESET = 444, CALL_ADD_RULE = 445, CALL_RESTRICT_SELF = 446 };
enum { ASK_VERSION = 1, RULE_PATH_BENEATH = 1 };
enum { ABI_REFER = 2, ABI_TRUNCATE = 3, ABI_TCP = 4, ABI_SCOPES = 6 };
enum {
  EXECUTE = 1 << 0,
  WRITE_FILE = 1 << 1,
  READ_FILE = 1 << 2,
  READ_FOLDER = 1 << 3,
  FIRST_ABI_RIGHTS = (1 << 13) - 1,
  REFER = 1 << 13,
  TRUNCATE = 1 << 14,
  FILE_RIGHTS = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE,
  TCP_BIND_AND_CONNECT = 3,
  SCOPE_SOCKETS_AND_SIGNALS = 3,
};

typedef struct {
  uint64_t files, network, scopes;
} Ruleset;

typedef struct __attribute__((packed)) {
  uint64_t rights;
  int32_t fd;
} PathRule;

int landlock_abi(void) {
  return (int)syscall(CALL_CREATE_RULESET, NULL, 0, ASK_VERSION);
}

static bool allow_fd(int ruleset, int fd, uint64_t rights) {
  struct stat status;
  if (fstat(fd, &status) != 0) return false;
  /* Landlock does not restrict pipes, and accepts no rule for them. */
  if (S_ISFIFO(status.st_mode)) return true;
  PathRule rule = {S_ISDIR(status.st_mode) ? rights : rights & FILE_RIGHTS, fd};
  return syscall(CALL_ADD_RULE, ruleset, RULE_PATH_BENEATH, &rule, 0) == 0;
}

static bool allow_path(int ruleset, const char *path, uint64_t rights) {
  int fd = open(path, O_PATH | O_CLOEXEC);
  if (fd < 0) return true;
  bool allowed = allow_fd(ruleset, fd, rights);
  close(fd);
  return allowed;
}

static bool allow_paths(int ruleset, const List *paths, uint64_t rights) {
  for (size_t i = 0; i < paths->count; i++)
    if (!allow_path(ruleset, paths->items[i], rights)) return false;
  return true;
}

/* Runs in the new process, once its stdio is in place: opening /dev/stdin needs a rule for the file behind it. */
bool restrict_files(const Job *job, const List *writable, int abi) {
  Ruleset handled = {
      .files = FIRST_ABI_RIGHTS | (abi >= ABI_REFER ? REFER : 0) | (abi >= ABI_TRUNCATE ? TRUNCATE : 0),
      .network = abi >= ABI_TCP ? TCP_BIND_AND_CONNECT : 0,
      .scopes = abi >= ABI_SCOPES ? SCOPE_SOCKETS_AND_SIGNALS : 0,
  };
  uint64_t output = handled.files & (READ_FILE | WRITE_FILE | TRUNCATE);
  int ruleset = (int)syscall(CALL_CREATE_RULESET, &handled, sizeof handled, 0);
  return ruleset >= 0 && allow_paths(ruleset, &job->readable, EXECUTE | READ_FILE | READ_FOLDER) &&
         allow_paths(ruleset, writable, handled.files) &&
         allow_path(ruleset, "/proc/self", READ_FILE | READ_FOLDER) && allow_path(ruleset, "/dev/null", output) &&
         allow_fd(ruleset, STDIN_FILENO, READ_FILE) && allow_fd(ruleset, STDOUT_FILENO, output) &&
         allow_fd(ruleset, STDERR_FILENO, output) && syscall(CALL_RESTRICT_SELF, ruleset, 0) == 0;
}
