/*
 * A mount namespace for programs that work in the scratch folder. In it the scratch folder, /tmp and /dev/shm are three
 * folders of one small tmpfs. What a program may read under the machine's /tmp or /dev/shm is mounted, read-only, at
 * its usual path. Mounting is slow beside a trivial case, so the namespace serves until a program writes in it or
 * needs other paths.
 */
#include "supervisor.h"

#include <errno.h>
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

enum { SCRATCH_INODES = 1024, MAX_LINKS = 40, PASSAGE_MODE = 0111 };

static const char *const SHARED_FOLDERS[] = {"/tmp", "/dev/shm"};
/* Their stand-ins, and the scratch folder's, in the tmpfs. */
static const char *const STAND_INS[] = {"tmp", "shm"};
static const char WORK[] = "work";

static struct {
  const char *scratch;
  char *shared[COUNT_OF(SHARED_FOLDERS)]; /* Real paths; NULL where the machine has none. */
  bool replaced[COUNT_OF(SHARED_FOLDERS)];
  int own_namespace, own_folder, namespace, tmpfs;
  List folders; /* Those that we made in the tmpfs. */
  uint64_t needs, state;
} view = {.namespace = -1, .tmpfs = -1};

static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t count) {
  for (size_t i = 0; i < count; i++) hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3; /* FNV-1a */
  return hash;
}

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

static uint64_t hash_state(void) {
  uint64_t hash = 1;
  for (size_t i = 0; i < view.folders.count; i++) {
    struct stat status = {0};
    fstatat(view.tmpfs, view.folders.items[i], &status, AT_SYMLINK_NOFOLLOW);
    int64_t facts[] = {status.st_mode, status.st_mtim.tv_sec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    hash = hash_bytes(hash, facts, sizeof facts);
  }
  return hash;
}

/* Where a real path lies in the tmpfs, if it is in a folder that we replace. */
static bool find_stand_in(const char *path, char *inside) {
  for (size_t i = 0; i < COUNT_OF(STAND_INS); i++)
    if (view.replaced[i] && is_within(path, view.shared[i]))
      return snprintf(inside, PATH_MAX, "%s%s", STAND_INS[i], path + strlen(view.shared[i])) < PATH_MAX;
  return false;
}

static bool make_folder(const char *inside, mode_t mode) {
  if (mkdirat(view.tmpfs, inside, mode) != 0) return false;
  append(&view.folders, need(strdup(inside)));
  return true;
}

/* Copies the folders and links on the way to a path, and an empty file at its end, so that it resolves as before. */
static void copy_way(const char *path, int links_left) {
  char real[PATH_MAX] = "", inside[PATH_MAX], target[PATH_MAX], onward[PATH_MAX];
  for (size_t end = 0, length; *(path += strspn(path, "/")); path += length) {
    length = strcspn(path, "/");
    if (length == 1 && path[0] == '.') continue;
    if (length == 2 && path[0] == '.' && path[1] == '.') {
      while (end > 0 && real[--end] != '/') continue;
      real[end] = '\0';
      continue;
    }
    struct stat status;
    if (end + length + 2 > PATH_MAX) return;
    snprintf(real + end, PATH_MAX - end, "/%.*s", (int)length, path);
    if (lstat(real, &status) != 0) return;
    bool is_replaced = find_stand_in(real, inside);
    if (S_ISLNK(status.st_mode)) {
      ssize_t size = readlink(real, target, sizeof target - 1);
      if (size <= 0 || links_left == 0) return;
      target[size] = '\0';
      if (is_replaced && symlinkat(target, view.tmpfs, inside) != 0 && errno != EEXIST) return;
      real[target[0] == '/' ? 0 : end] = '\0';
      if (snprintf(onward, PATH_MAX, "%s/%s%s", real, target, path + length) < PATH_MAX) copy_way(onward, links_left - 1);
      return;
    }
    if (is_replaced && S_ISDIR(status.st_mode)) make_folder(inside, PASSAGE_MODE);
    else if (is_replaced) mknodat(view.tmpfs, inside, S_IFREG, 0);
    end += length + 1;
  }
}

/* Readable paths are real, but a command or a variable such as PYTHONPATH may lead to them through links. */
static void copy_ways_named(const List *texts) {
  for (size_t i = 0; i < texts->count; i++) {
    char *copy = need(strdup(texts->items[i])), *rest = copy;
    if (*copy == '/') copy_way(copy, MAX_LINKS);
    for (char *part; strpbrk(texts->items[i], "=:") && (part = strsep(&rest, "=:"));)
      if (*part == '/') copy_way(part, MAX_LINKS);
    free(copy);
  }
}

static const char *path_in_tmpfs(const char *inside) {
  static char path[PATH_MAX + 32];
  snprintf(path, sizeof path, "/proc/self/fd/%d/%s", view.tmpfs, inside);
  return path;
}

/* Landlock's permission to write in /tmp reaches all that is mounted below it, so these mounts must be read-only. */
static bool mount_readable(const List *paths) {
  MountAttributes read_only = {.set = MOUNT_READ_ONLY};
  char real[PATH_MAX], inside[PATH_MAX];
  for (size_t i = 0; i < paths->count; i++) {
    if (!realpath(paths->items[i], real) || !find_stand_in(real, inside)) continue;
    if (mount(real, path_in_tmpfs(inside), NULL, MS_BIND | MS_REC, NULL) != 0 ||
        syscall(CALL_MOUNT_SETATTR, view.tmpfs, inside, WHOLE_TREE, &read_only, sizeof read_only) != 0)
      return false;
  }
  return true;
}

/* A job that was given the whole of a shared folder to read keeps the real one. */
static bool is_read_whole(const char *folder, const Job *jobs, int count) {
  for (const Job *job = jobs; job < jobs + count; job++)
    for (size_t i = 0; i < job->readable.count && works_in_scratch(job); i++)
      if (is_within(folder, job->readable.items[i])) return true;
  return false;
}

static bool mount_folders(const Job *jobs, int count, bool replace) {
  char options[64];
  snprintf(options, sizeof options, "size=%d,nr_inodes=%d,mode=700", SCRATCH_BYTES, SCRATCH_INODES);
  if (mount("scratch", view.scratch, "tmpfs", MS_NOSUID | MS_NODEV | MS_NOATIME, options) != 0) return false;
  view.tmpfs = open(view.scratch, O_PATH | O_CLOEXEC);
  /* Solutions written for online judges open a relative dev/stdin. */
  if (!make_folder(WORK, S_IRWXU) || symlinkat("/dev", view.tmpfs, "work/dev") != 0) return false;
  for (size_t i = 0; i < COUNT_OF(STAND_INS); i++)
    view.replaced[i] =
        replace && view.shared[i] && !is_read_whole(view.shared[i], jobs, count) && make_folder(STAND_INS[i], S_IRWXU);

  copy_way(view.scratch, MAX_LINKS);
  for (const Job *job = jobs; job < jobs + count; job++) {
    const List *lists[] = {&job->readable, &job->argv, &job->env};
    for (size_t i = 0; i < COUNT_OF(lists) && works_in_scratch(job); i++) copy_ways_named(lists[i]);
  }
  /* The clock for file times is coarse. From zero, any change to a folder shows. */
  for (size_t i = 0; i < view.folders.count; i++)
    if (utimensat(view.tmpfs, view.folders.items[i], (struct timespec[2]){{0}}, 0) != 0) return false;
  for (const Job *job = jobs; job < jobs + count; job++)
    if (works_in_scratch(job) && !mount_readable(&job->readable)) return false;
  for (size_t i = 0; i < COUNT_OF(STAND_INS); i++)
    if (view.replaced[i] && mount(path_in_tmpfs(STAND_INS[i]), view.shared[i], NULL, MS_BIND | MS_REC, NULL) != 0)
      return false;
  return mount(path_in_tmpfs(WORK), view.scratch, NULL, MS_BIND, NULL) == 0;
}

static void drop_namespace(void) {
  close(view.tmpfs);
  close(view.namespace);
  view.tmpfs = view.namespace = -1;
  while (view.folders.count > 0) free(view.folders.items[--view.folders.count]);
}

/* Entering a namespace also changes the working folder. One that we may not enter again was of no use to us. */
static bool enter_own_namespace(void) {
  return setns(view.own_namespace, CLONE_NEWNS) == 0 && (fchdir(view.own_folder) == 0 || chdir("/") == 0);
}

static bool make_namespace(const Job *jobs, int count, bool replace) {
  drop_namespace();
  if (unshare(CLONE_NEWNS) != 0) return false;
  if (mount_folders(jobs, count, replace)) view.namespace = open("/proc/self/ns/mnt", O_RDONLY | O_CLOEXEC);
  view.needs = hash_needs(jobs, count);
  view.state = hash_state();
  if (!enter_own_namespace()) exit(1);
  return view.namespace >= 0;
}

bool set_up_private_folders(const char *scratch) {
  view.scratch = scratch;
  for (size_t i = 0; i < COUNT_OF(SHARED_FOLDERS); i++) view.shared[i] = realpath(SHARED_FOLDERS[i], NULL);
  view.own_namespace = open("/proc/self/ns/mnt", O_RDONLY | O_CLOEXEC);
  view.own_folder = open(".", O_PATH | O_CLOEXEC);
  /* Entering a namespace would take us out of a chroot, with no way back, so a child tries first. */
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
  if (view.namespace >= 0 && view.needs == hash_needs(jobs, count) && view.state == hash_state()) return true;
  /* Before Linux 5.12, mount_readable fails. The scratch folder alone is then private. */
  return make_namespace(jobs, count, true) || make_namespace(jobs, count, false);
}

bool enter_private_folders(List *writable) {
  for (size_t i = 0; i < COUNT_OF(STAND_INS); i++)
    if (view.replaced[i]) writable->items[writable->count++] = view.shared[i];
  return setns(view.namespace, CLONE_NEWNS) == 0;
}
