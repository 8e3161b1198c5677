/* This file watches the programs of one request until they end, and kills those that pass a limit. */
#include "supervisor.h"

#include <poll.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_MS = 5, POLLS_PER_FOLDER_CHECK = 10, MAX_THREADS = 256, MAX_BUILD_THREADS = 4096, MAX_STRAYS = 256 };
enum { MAX_WALL_LIMITS_QUEUED = 9, SERVER_POLL_MS = 100, PAUSE_US = 250000 };
enum { FULL_DISK_FILES = 16, FULL_DISK_BYTES = 256 << 10 };

static bool can_fork(const Run *run, const Layers *layers) {
  return run->job->may_start_processes || !layers->seccomp;
}

static void stop(Run *run, const char *reason) {
  if (run->ended) return;
  if (!run->stopped_for) run->stopped_for = reason;
  kill(-run->pid, SIGKILL);
  kill(run->pid, SIGKILL);
}

static void measure_output(Run *run) {
  run->output_bytes = 0;
  struct stat status;
  for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
    if (fstat(run->stdio[fd], &status) == 0 && S_ISREG(status.st_mode)) run->output_bytes += status.st_size;
  struct statvfs disk;
  if (fstatvfs(run->stdio[STDERR_FILENO], &disk) != 0) return;
  if (disk.f_blocks > 0 && disk.f_bavail * disk.f_frsize < FULL_DISK_BYTES) run->disk_full = true;
  if (disk.f_files > 0 && disk.f_favail < FULL_DISK_FILES) run->disk_full = true;
}

/*
 * Wall time is the time that a program spent computing or asleep. It leaves out the CPU time of an interaction's other
 * program, the time that either waited for a processor, and pauses of the machine (long gaps between polls).
 */
static void measure_wall(Run *run, const Run *other) {
  int64_t now = now_us(), gap = now - (run->polled_us ? run->polled_us : run->started_us);
  run->polled_us = now;
  if (gap > PAUSE_US) run->paused_us += gap;
  else if (!is_asleep(run->pid) || (other && !other->ended && !is_asleep(other->pid))) run->ready_us += gap;

  int64_t other_cpu_us = other ? other->cpu_us : 0, queued_us = run->ready_us - run->cpu_us - other_cpu_us;
  int64_t elapsed = now - run->started_us - run->paused_us - other_cpu_us - (queued_us > 0 ? queued_us : 0);
  if (run->terminal) elapsed -= run->terminal->waited_us;
  run->wall_us = elapsed > 0 ? elapsed : 0;
  run->starved = queued_us > run->job->wall_us * MAX_WALL_LIMITS_QUEUED;
}

static bool overfills_folder(const Job *job, int64_t unlinked_bytes) {
  return job->folder_bytes > 0 && folder_exceeds(job->cwd, job->folder_bytes - unlinked_bytes);
}

static void enforce(Run *run, const Run *other, const Layers *layers, bool check_folder) {
  const Job *job = run->job;
  Usage usage = {.scan = &run->scan};
  begin_scan(&run->scan);
  add_usage(&usage, run->pid, run->stat_fd);
  if (can_fork(run, layers)) {
    add_usage_below(&usage, run->pid);
    if (layers->pid) add_usage_below(&usage, layers->init);
  }
  if (usage.cpu_us > run->cpu_us) run->cpu_us = usage.cpu_us;
  if (usage.memory_bytes > run->memory_bytes) run->memory_bytes = usage.memory_bytes;
  measure_output(run);
  measure_wall(run, other);

  if (run->output_bytes > job->output_bytes) stop(run, "output");
  else if (run->memory_bytes > job->memory_bytes)
    stop(run, stack_bytes(run->pid) > job->memory_bytes / 2 ? "stack" : "memory");
  else if (run->cpu_us > job->cpu_us) stop(run, "cpu");
  else if (run->wall_us > job->wall_us) stop(run, "wall");
  else if (run->starved) stop(run, "starved");
  else if (usage.threads > (job->may_start_processes ? MAX_BUILD_THREADS : MAX_THREADS)) stop(run, "threads");
  else if ((check_folder || run->scan.unlinked_bytes > 0) && overfills_folder(job, run->scan.unlinked_bytes))
    stop(run, "scratch");
}

static int64_t microseconds(struct timeval time) {
  return (int64_t)time.tv_sec * 1000000 + time.tv_usec;
}

static void reap(Run *run, const Run *other) {
  siginfo_t info = {0};
  if (waitid(P_PID, (id_t)run->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) return;
  /* While the process is still a zombie, its id cannot have passed to another group. */
  kill(-run->pid, SIGKILL);
  measure_wall(run, other);
  struct rusage usage;
  wait4(run->pid, &run->status, 0, &usage);
  run->ended = true;
  run->ended_unprompted = !other || other->stdio[STDOUT_FILENO] >= 0;
  /* Polling misses spikes, and the kernel's peak can lag behind what a poll saw. */
  int64_t cpu_us = microseconds(usage.ru_utime) + microseconds(usage.ru_stime), peak = (int64_t)usage.ru_maxrss * 1024;
  if (cpu_us > run->cpu_us) run->cpu_us = cpu_us;
  if (peak > run->memory_bytes) run->memory_bytes = peak;
  if (run->terminal) copy_output(run);
  measure_output(run);
  bool segfaulted = WIFSIGNALED(run->status) && WTERMSIG(run->status) == SIGSEGV;
  /* The stack can run out between two polls. */
  if (!run->stopped_for && segfaulted && run->memory_bytes > run->job->memory_bytes) run->stopped_for = "stack";
  if (!run->stopped_for && overfills_folder(run->job, 0)) run->stopped_for = "scratch";
}

/* A process that left its group becomes a child of init or, without a pid namespace, of the supervisor. */
static void kill_strays(const Layers *layers) {
  if (layers->pid) {
    kill_all_in_namespace(layers);
    return;
  }
  pid_t strays[MAX_STRAYS];
  for (size_t count; (count = list_children(getpid(), strays, MAX_STRAYS)) > 0;) {
    for (size_t i = 0; i < count; i++) kill(strays[i], SIGKILL);
    for (size_t i = 0; i < count; i++) waitpid(strays[i], NULL, 0);
  }
}

/* Sleeps until the next poll is due or one of the two `sources` is ready. Meanwhile it attends to a run's terminal. */
static void await_poll(Run *run, struct pollfd *sources) {
  if (!run->terminal) {
    poll(sources, 2, run->job->is_server ? SERVER_POLL_MS : POLL_MS);
    return;
  }
  struct pollfd all[] = {sources[0], sources[1], {.fd = run->terminal->master, .events = POLLIN}};
  int64_t due_us = now_us() + POLL_MS * 1000;
  do {
    struct timespec nap = {.tv_nsec = attend_terminal(run) * 1000};
    ppoll(all, COUNT_OF(all), &nap, NULL);
  } while (!all[0].revents && !all[1].revents && now_us() < due_us);
  sources[0] = all[0];
  sources[1] = all[1];
}

bool watch(Run *runs, int count, const Layers *layers, int child_signals) {
  Run *first = &runs[0], *last = &runs[count - 1];
  struct pollfd sources[] = {{.fd = child_signals, .events = POLLIN}, {.fd = STDIN_FILENO, .events = POLLIN}};
  bool judge_is_alive = true, abandoned = first->failed_step || last->failed_step;

  for (unsigned polls = 1; !first->ended || !last->ended; polls++) {
    for (int i = 0; i < count && abandoned; i++) stop(&runs[i], "cancelled");
    await_poll(first, sources);
    struct signalfd_siginfo signal;
    if (sources[0].revents && read(child_signals, &signal, sizeof signal) < 0) continue;
    if (sources[1].revents) {
      Request unexpected;
      judge_is_alive = read_message(&unexpected) == MESSAGE_CANCEL;
      abandoned = true;
      sources[1].fd = -1;
    }
    for (int i = 0; i < count; i++) {
      Run *run = &runs[i], *other = count == MAX_JOBS ? &runs[1 - i] : NULL;
      if (!run->ended) reap(run, other);
      if (run->ended) continue;
      enforce(run, other, layers, polls % POLLS_PER_FOLDER_CHECK == 0);
      if (other) poll_interaction(run, other);
    }
  }
  if (can_fork(first, layers) || can_fork(last, layers)) kill_strays(layers);
  return judge_is_alive;
}
