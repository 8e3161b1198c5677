/*
 * A mount namespace for programs that work in the scratch folder. In it the scratch folder, /tmp and /dev/shm are three
 * folders of one small tmpfs. What a program may read under the machine's /tmp or /dev/shm is mounted, read-only, at
 * its usual path. Mounting is slow compared with a trivial case, so the namespace is reused until a program writes in
 * it or needs other paths.
 */
#include "supervisor.h"

#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SCRATCH_INODES = 1024 };

static const char *const SHARED_FOLDERS[] = {"/tmp", "/dev/shm"};
/* The names, in the tmpfs, of the private folders that replace SHARED_FOLDERS. WORK replaces the scratch folder. */
static const char *const PRIVATE_NAMES[] = {"tmp", "shm"};
/* The machine's own shared folders are mounted on these unused folders. Landlock still protects them there. */
static const char *const ALIASES[] = {"/proc/fs", "/proc/tty"};
static const char WORK[] = "work";

static struct {
  const char *scratch;
  char *shared[COUNT_OF(SHARED_FOLDERS)]; /* These are real paths, or NULL where the machine has no such folder. */
  bool replaced[COUNT_OF(SHARED_FOLDERS)], aliased[COUNT_OF(SHARED_FOLDERS)];
  int own_namespace, own_folder, namespace;
  Mirror mirror;
  uint64_t needs, state;
} view = {.namespace = -1, .mirror.tmpfs = -1};

/* A mount keeps its file even when another takes the path, so a path's inode is part of what a job needs. */
static uint64_t hash_path(uint64_t hash, const char *path) {
  struct stat status;
  for (size_t i = 0; i < COUNT_OF(SHARED_FOLDERS); i++)
    if (view.shared[i] && is_within(path, view.shared[i]) && stat(path, &status) == 0)
      hash = hash_bytes(hash, &status.st_ino, sizeof status.st_ino);
  return hash_bytes(hash, path, strlen(path) + 1);
}

static uint64_t hash_needs(const Job *jobs, int count) {
  uint64_t hash = 1;
  for (const Job *job = jobs; job < jobs + count; job++) {
    const List *lists[] = {&job->readable, &job->argv, &job->env};
    for (size_t i = 0; i < COUNT_OF(lists) && works_in_scratch(job); i++)
      for (size_t at = 0; at < lists[i]->count; at++)
        if (strchr(lists[i]->items[at], '/')) hash = hash_path(hash + i, lists[i]->items[at]);
  }
  return hash;
}

static bool find_private_path(const char *path, char *inside) {
  for (size_t i = 0; i < COUNT_OF(PRIVATE_NAMES); i++)
    if (view.replaced[i] && is_within(path, view.shared[i]))
      return snprintf(inside, PATH_MAX, "%s%s", PRIVATE_NAMES[i], path + strlen(view.shared[i])) < PATH_MAX;
  return false;
}

static const char *path_in_tmpfs(const char *inside) {
  static char path[PATH_MAX + 32];
  snprintf(path, sizeof path, "/proc/self/fd/%d/%s", view.mirror.tmpfs, inside);
  return path;
}

/* Landlock's permission to write in /tmp reaches all that is mounted below it, so these mounts must be read-only. */
static bool mount_readable(const List *paths) {
  MountAttributes read_only = {.set = MOUNT_READ_ONLY};
  char real[PATH_MAX], inside[PATH_MAX];
  for (size_t i = 0; i < paths->count; i++) {
    if (!realpath(paths->items[i], real) || !find_private_path(real, inside)) continue;
    if (mount(real, path_in_tmpfs(inside), NULL, MS_BIND | MS_REC, NULL) != 0 ||
        syscall(CALL_MOUNT_SETATTR, view.mirror.tmpfs, inside, WHOLE_TREE, &read_only, sizeof read_only) != 0)
      return false;
  }
  return true;
}

static bool is_read_whole(const char *folder, const Job *jobs, int count) {
  for (const Job *job = jobs; job < jobs + count; job++)
    for (size_t i = 0; i < job->readable.count && works_in_scratch(job); i++)
      if (is_within(folder, job->readable.items[i])) return true;
  return false;
}

bool mount_scratch_space(const char *target) {
  char options[64];
  snprintf(options, sizeof options, "size=%d,nr_inodes=%d,mode=700", SCRATCH_BYTES, SCRATCH_INODES);
  return mount("scratch", target, "tmpfs", MS_NOSUID | MS_NODEV | MS_NOATIME, options) == 0;
}

static bool mount_folders(const Job *jobs, int count, bool replace) {
  for (size_t i = 0; i < COUNT_OF(ALIASES); i++)
    view.aliased[i] = replace && view.shared[i] && !is_read_whole(ALIASES[i], jobs, count) &&
                      mount(view.shared[i], ALIASES[i], NULL, MS_BIND | MS_REC, NULL) == 0;
  if (!mount_scratch_space(view.scratch)) return false;
  view.mirror.tmpfs = open(view.scratch, O_PATH | O_CLOEXEC);
  /* Solutions written for online judges open a relative dev/stdin. */
  if (!make_folder(&view.mirror, WORK, S_IRWXU) || symlinkat("/dev", view.mirror.tmpfs, "work/dev") != 0) return false;
  /* A job that was given the whole of a shared folder to read keeps the real one. */
  for (size_t i = 0; i < COUNT_OF(PRIVATE_NAMES); i++)
    view.replaced[i] = replace && view.shared[i] && !is_read_whole(view.shared[i], jobs, count) &&
                       make_folder(&view.mirror, PRIVATE_NAMES[i], S_IRWXU);

  copy_paths(&view.mirror, &(List){(char *[]){(char *)view.scratch}, 1});
  for (const Job *job = jobs; job < jobs + count; job++) {
    const List *lists[] = {&job->readable, &job->argv, &job->env};
    for (size_t i = 0; i < COUNT_OF(lists) && works_in_scratch(job); i++) copy_paths(&view.mirror, lists[i]);
  }
  if (!reset_folder_times(&view.mirror, "")) return false;
  for (const Job *job = jobs; job < jobs + count; job++)
    if (works_in_scratch(job) && !mount_readable(&job->readable)) return false;
  for (size_t i = 0; i < COUNT_OF(PRIVATE_NAMES); i++)
    if (view.replaced[i] && mount(path_in_tmpfs(PRIVATE_NAMES[i]), view.shared[i], NULL, MS_BIND | MS_REC, NULL) != 0)
      return false;
  return mount(path_in_tmpfs(WORK), view.scratch, NULL, MS_BIND, NULL) == 0;
}

static void drop_namespace(void) {
  clear_mirror(&view.mirror);
  close(view.namespace);
  view.namespace = -1;
}

/* Entering a namespace changes the working folder. If the old one cannot be entered, it was not needed: use /. */
bool enter_own_namespace(void) {
  return setns(view.own_namespace, CLONE_NEWNS) == 0 && (fchdir(view.own_folder) == 0 || chdir("/") == 0);
}

static bool make_namespace(const Job *jobs, int count, bool replace) {
  drop_namespace();
  if (unshare(CLONE_NEWNS) != 0) return false;
  if (mount_folders(jobs, count, replace)) view.namespace = open("/proc/self/ns/mnt", O_RDONLY | O_CLOEXEC);
  view.needs = hash_needs(jobs, count);
  view.state = hash_folders(&view.mirror, "");
  if (!enter_own_namespace()) exit(1);
  return view.namespace >= 0;
}

bool set_up_private_folders(const char *scratch) {
  view.scratch = scratch;
  view.mirror.find_place = find_private_path;
  for (size_t i = 0; i < COUNT_OF(SHARED_FOLDERS); i++) view.shared[i] = realpath(SHARED_FOLDERS[i], NULL);
  view.own_namespace = open("/proc/self/ns/mnt", O_RDONLY | O_CLOEXEC);
  view.own_folder = open(".", O_PATH | O_CLOEXEC);
  /* Entering a namespace would take the supervisor out of a chroot, with no way back, so a child tries first. */
  pid_t probe = fork();
  if (probe == 0) {
    struct stat before, after;
    bool entered = stat("/", &before) == 0 && enter_own_namespace() && stat("/", &after) == 0;
    _exit(entered && before.st_dev == after.st_dev && before.st_ino == after.st_ino ? 0 : 1);
  }
  int status;
  return probe > 0 && waitpid(probe, &status, 0) == probe && status == 0 && make_namespace(NULL, 0, false);
}

bool works_in_scratch(const Job *job) {
  return view.scratch && strcmp(job->cwd, view.scratch) == 0;
}

bool prepare_private_folders(const Job *jobs, int count) {
  if (!works_in_scratch(&jobs[0]) && !works_in_scratch(&jobs[count - 1])) return true;
  if (view.namespace >= 0 && view.needs == hash_needs(jobs, count) && view.state == hash_folders(&view.mirror, ""))
    return true;
  /* Before Linux 5.12, mount_readable fails. The scratch folder alone is then private. */
  return make_namespace(jobs, count, true) || make_namespace(jobs, count, false);
}

/* Some programs resolve /dev/stdin and open the path that they find, so the input needs one that exists here. */
static void reopen_input(const char *path) {
  struct stat input;
  if (fstat(STDIN_FILENO, &input) != 0 || !S_ISREG(input.st_mode)) return;
  for (size_t i = 0; i < COUNT_OF(ALIASES); i++) {
    if (!view.aliased[i] || !is_within(path, view.shared[i])) continue;
    char alias[PATH_MAX];
    snprintf(alias, sizeof alias, "%s%s", ALIASES[i], path + strlen(view.shared[i]));
    int fd = open(alias, O_RDONLY | O_CLOEXEC);
    if (fd >= 0) dup2(fd, STDIN_FILENO);
  }
}

/* Runs in the new process, once its stdio is in place. */
bool enter_private_folders(const Job *job, List *writable) {
  if (setns(view.namespace, CLONE_NEWNS) != 0) return false;
  reopen_input(job->stdin_path);
  for (size_t i = 0; i < COUNT_OF(PRIVATE_NAMES); i++)
    if (view.replaced[i]) writable->items[writable->count++] = view.shared[i];
  return true;
}
