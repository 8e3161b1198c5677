/* This file starts a program: it sets up stdio, limits and confinement, and then calls exec. */
#include "supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHILD_STACK_BYTES = 64 << 10, CPU_BACKSTOP_S = 2 };
/* Endless recursion must pass the memory limit well before it hits the stack's, or its verdict would be a race. */
enum { STACK_HEADROOM_BYTES = 64 << 20 };
/* A crash reporter behind core_pattern ignores a limit of 0. The kernel takes 1 to mean no dump at all. */
enum { NO_CORE_DUMP = 1 };

typedef struct {
  Run *run;
  const Layers *layers;
} Launch;

bool fail_run(Run *run, const char *step) {
  run->failed_step = step;
  run->failed_errno = errno;
  return false;
}

static int open_output(const char *path) {
  return open(path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0600);
}

static bool open_pipe(Run *writer, Run *reader) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) return false;
  reader->stdio[STDIN_FILENO] = ends[0];
  writer->stdio[STDOUT_FILENO] = ends[1];
  return true;
}

bool open_stdio(Run *runs, int count) {
  for (int i = 0; i < count; i++) {
    Run *run = &runs[i];
    bool opened = count == MAX_JOBS
                      ? open_pipe(run, &runs[1 - i])
                      : (run->stdio[STDIN_FILENO] = open(run->job->stdin_path, O_RDONLY | O_CLOEXEC)) >= 0 &&
                            (run->stdio[STDOUT_FILENO] = open_output(run->job->stdout_path)) >= 0;
    if (!opened || (run->stdio[STDERR_FILENO] = open_output(run->job->stderr_path)) < 0)
      return fail_run(run, "opening its input and output");
    if (run->job->typed && !open_terminal(run)) return fail_run(run, "opening a terminal");
  }
  return true;
}

static bool set_limit(int resource, int64_t wanted) {
  struct rlimit limit;
  if (getrlimit(resource, &limit) != 0) return false;
  if ((rlim_t)wanted < limit.rlim_max) limit.rlim_max = (rlim_t)wanted;
  limit.rlim_cur = limit.rlim_max;
  return setrlimit(resource, &limit) == 0;
}

/* Sets only the soft limit, since solutions often raise their own. The stack counts as memory under any limit. */
static bool set_stack_limit(int64_t wanted) {
  struct rlimit limit;
  if (getrlimit(RLIMIT_STACK, &limit) != 0) return false;
  limit.rlim_cur = (rlim_t)wanted < limit.rlim_max ? (rlim_t)wanted : limit.rlim_max;
  return setrlimit(RLIMIT_STACK, &limit) == 0;
}

/* These limits are only a fallback for the polled ones. Memory has none, as RLIMIT_AS crashes Node and Java. */
static bool set_limits(const Job *job) {
  int64_t file_bytes = job->output_bytes > job->folder_bytes ? job->output_bytes : job->folder_bytes;
  return set_limit(RLIMIT_CPU, job->cpu_us / 1000000 + CPU_BACKSTOP_S) &&
         set_stack_limit(job->memory_bytes + STACK_HEADROOM_BYTES) &&
         set_limit(RLIMIT_FSIZE, (file_bytes > SCRATCH_BYTES ? file_bytes : SCRATCH_BYTES) + 1) &&
         set_limit(RLIMIT_NOFILE, OPEN_FILES) && set_limit(RLIMIT_CORE, NO_CORE_DUMP) &&
         set_limit(RLIMIT_AS, (int64_t)RLIM_INFINITY) && set_limit(RLIMIT_DATA, (int64_t)RLIM_INFINITY);
}

/* With no new privileges, not even root gets its capabilities back from exec. */
static bool drop_privileges(void) {
  CapabilityHeader header = {.version = CAPABILITY_VERSION_3};
  Capabilities none[2] = {{0}};
  return syscall(SYS_capset, &header, none) == 0 && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0;
}

static bool take_stdio(const Run *run) {
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
    if (dup2(run->terminal && fd != STDERR_FILENO ? run->terminal->slave : run->stdio[fd], fd) < 0) return false;
  return true;
}

/* The child shares the supervisor's memory until exec. That is fast, and lets it report a failure in the Run. */
static int become_program(void *argument) {
  const Launch *launch = argument;
  Run *run = launch->run;
  const Job *job = run->job;
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  signal(SIGPIPE, SIG_DFL);

  List writable = {(char *[MAX_WRITABLE]){(char *)job->cwd}, 1};
  if (setsid() < 0 || !take_stdio(run)) return fail_run(run, "taking its input and output");
  if (run->root && !enter_private_root(run->root, job, launch->layers)) return fail_run(run, "entering its root folder");
  if (!run->root && launch->layers->mount && works_in_scratch(job) && !enter_private_folders(job, &writable))
    return fail_run(run, "entering its mount namespace");
  if (chdir(job->cwd) != 0) return fail_run(run, "entering its folder");
  if (!set_limits(job) || !drop_privileges() || prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0) != 0)
    return fail_run(run, "setting its limits");
  if (launch->layers->landlock && !restrict_files(job, &writable, launch->layers->landlock_abi))
    return fail_run(run, "Landlock");
  if (launch->layers->seccomp && !restrict_calls(job->may_start_processes)) return fail_run(run, "seccomp");
  execve(job->argv.items[0], job->argv.items, job->env.items);
  return fail_run(run, "exec");
}

bool launch(Run *run, const Layers *layers) {
  static _Alignas(16) char stack[CHILD_STACK_BYTES];
  Launch launch = {run, layers};
  run->started_us = now_us();
  run->pid = clone(become_program, stack + sizeof stack, CLONE_VM | CLONE_VFORK | SIGCHLD, &launch);
  if (run->pid < 0) return fail_run(run, "creating its process");
  run->ended = false;
  /* The open file also keeps /proc/PID alive. Its Landlock rule would be lost if the kernel recreated it. */
  run->stat_fd = open_stat(run->pid);
  if (run->stat_fd < 0 && !run->failed_step) fail_run(run, "reading /proc");
  return !run->failed_step;
}
