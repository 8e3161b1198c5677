/* This file reads the state of a running process from /proc. */
#include "supervisor.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { PATH_BYTES = 64 };

typedef struct {
  char state;
  long long user_ticks, system_ticks, children_user_ticks, children_system_ticks;
  long long minor_faults, major_faults;
  int threads;
} Stat;

int64_t now_us(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

int open_thread_file(pid_t pid, pid_t thread, const char *name) {
  char path[PATH_BYTES];
  snprintf(path, sizeof path, "/proc/%d/task/%d/%s", pid, thread, name);
  return open(path, O_RDONLY | O_CLOEXEC);
}

int open_stat(pid_t pid) {
  char path[PATH_BYTES];
  snprintf(path, sizeof path, "/proc/%d/stat", pid);
  return open(path, O_RDONLY | O_CLOEXEC);
}

static bool read_stat(int fd, Stat *stat) {
  char text[1024];
  ssize_t length = pread(fd, text, sizeof text - 1, 0);
  if (length <= 0) return false;
  text[length] = '\0';
  /* The program chooses the name in parentheses, so the fields start after the last ')'. */
  const char *fields = strrchr(text, ')');
  return fields && sscanf(fields,
                          ") %c %*s %*s %*s %*s %*s %*s %lld %*s %lld %*s %lld %lld %lld %lld %*s %*s %d",
                          &stat->state, &stat->minor_faults, &stat->major_faults, &stat->user_ticks,
                          &stat->system_ticks, &stat->children_user_ticks, &stat->children_system_ticks,
                          &stat->threads) == 8;
}

size_t list_threads(pid_t pid, pid_t *threads) {
  char path[PATH_BYTES];
  snprintf(path, sizeof path, "/proc/%d/task", pid);
  DIR *folder = opendir(path);
  if (!folder) return 0;
  size_t count = 0;
  for (struct dirent *entry; count < MAX_LISTED && (entry = readdir(folder));)
    if (entry->d_name[0] != '.') threads[count++] = atoi(entry->d_name);
  closedir(folder);
  return count;
}

static bool read_thread_stat(pid_t pid, pid_t thread, Stat *stat) {
  int fd = open_thread_file(pid, thread, "stat");
  bool found = read_stat(fd, stat);
  close(fd);
  return found;
}

/* Once the main thread has ended, only the others show the process's memory and files. */
static pid_t find_living_thread(pid_t pid) {
  pid_t threads[MAX_LISTED];
  size_t count = list_threads(pid, threads);
  return count > 1 ? threads[1] : pid;
}

static bool is_at_work(const Stat *stat) {
  return stat->state == 'R' || stat->state == 'D';
}

/* Whether no thread of the process is running, is ready to run, or waits for the disk. */
bool is_asleep(pid_t pid) {
  Stat stat;
  if (read_thread_stat(pid, pid, &stat) && (is_at_work(&stat) || stat.threads == 1)) return !is_at_work(&stat);
  pid_t threads[MAX_LISTED];
  for (size_t i = 0, count = list_threads(pid, threads); i < count; i++)
    if (read_thread_stat(pid, threads[i], &stat) && is_at_work(&stat)) return false;
  return true;
}

/* Whether the process has the pipe open. The result is true if that cannot be determined. */
bool holds_pipe(pid_t pid, int pipe_fd) {
  char path[PATH_BYTES];
  snprintf(path, sizeof path, "/proc/%d/fd", pid);
  struct stat ours, theirs;
  DIR *folder = fstat(pipe_fd, &ours) == 0 ? opendir(path) : NULL;
  if (!folder) return true;
  bool holds = false, seen_any = false;
  for (struct dirent *entry; !holds && (entry = readdir(folder));) {
    if (entry->d_name[0] == '.' || fstatat(dirfd(folder), entry->d_name, &theirs, 0) != 0) continue;
    seen_any = true;
    holds = theirs.st_dev == ours.st_dev && theirs.st_ino == ours.st_ino;
  }
  closedir(folder);
  return holds || !seen_any;
}

int64_t stack_bytes(pid_t pid) {
  FILE *status = fdopen(open_thread_file(pid, pid, "status"), "r");
  if (!status) return 0;
  long long kilobytes = 0;
  for (char line[256]; fgets(line, sizeof line, status) && sscanf(line, "VmStk: %lld", &kilobytes) != 1;) continue;
  fclose(status);
  return kilobytes * 1024;
}

void add_usage(Usage *usage, pid_t pid, int stat_fd) {
  Stat stat;
  if (!read_stat(stat_fd, &stat)) return;
  pid_t thread = stat.state == 'Z' ? find_living_thread(pid) : pid;
  long long ticks = stat.user_ticks + stat.system_ticks + stat.children_user_ticks + stat.children_system_ticks;
  usage->cpu_us += ticks * 1000000 / sysconf(_SC_CLK_TCK);
  usage->memory_bytes += measure_memory(usage->scan, thread, stat.minor_faults + stat.major_faults);
  usage->threads += stat.threads;
}

size_t list_children(pid_t pid, pid_t *children, size_t capacity) {
  pid_t threads[MAX_LISTED];
  size_t found = 0;
  for (size_t i = 0, count = list_threads(pid, threads); i < count; i++) {
    FILE *list = fdopen(open_thread_file(pid, threads[i], "children"), "r");
    if (!list) continue;
    while (found < capacity && fscanf(list, "%d", &children[found]) == 1) found++;
    fclose(list);
  }
  return found;
}

void add_usage_below(Usage *usage, pid_t pid) {
  pid_t children[MAX_LISTED];
  for (size_t i = 0, count = list_children(pid, children, MAX_LISTED); i < count; i++) {
    int fd = open_stat(children[i]);
    add_usage(usage, children[i], fd);
    close(fd);
    add_usage_below(usage, children[i]);
  }
}
