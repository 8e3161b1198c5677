/*
 * This file limits which files a program may open, where Landlock cannot. The program runs in a root folder that holds
 * only what it may read, and root-mounts.c fills that folder. Filling it is slow compared with a trivial case, so a
 * worker keeps its latest roots, and drops one when a program has left more in it than plain scratch files.
 *
 * The program enters with chroot and then loses its capabilities. Unlike pivot_root, chroot also makes the kernel
 * refuse it a new user namespace, in which it would have capabilities again.
 */
#include "supervisor.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

/* Each run leaves a mount or two behind, because unmounting takes milliseconds on older kernels. */
enum { KEPT_ROOTS = 6, RUNS_PER_ROOT = 200, COPY_BYTES = 1 << 30 };
/* The supervisor's descriptors all lie below this number. */
enum { OWN_DESCRIPTORS = 64 };

static Root roots[KEPT_ROOTS];
static RootPaths paths;
static char *input_file;

static char *join_paths(const char *first, const char *second) {
  char *path;
  return exit_if_null(asprintf(&path, "%s%s", first, second) < 0 ? NULL : path);
}

bool set_up_private_root(const char *scratch) {
  if (!(paths.scratch = realpath(scratch, NULL))) return false;
  paths.base = join_paths(paths.scratch, "/base");
  paths.root = join_paths(paths.base, "/root");
  paths.input = join_paths(paths.scratch, "/input");
  input_file = join_paths(paths.input, "/stdin");
  return (mkdir(paths.base, S_IRWXU) == 0 || errno == EEXIST) && (mkdir(paths.input, S_IRWXU) == 0 || errno == EEXIST) &&
         chroot("/") == 0;
}

/* A mount keeps its file even when another takes the path, so a path's inode is part of what a job needs. */
static uint64_t hash_root_needs(const Job *job, int role) {
  int kind[] = {role, works_in_scratch(job), job->may_start_processes};
  uint64_t hash = hash_bytes(1, kind, sizeof kind);
  for (size_t i = 0; i < job->readable.count; i++) {
    struct stat status = {0};
    stat(job->readable.items[i], &status);
    hash = hash_bytes(hash, (uint64_t[]){status.st_dev, status.st_ino}, 2 * sizeof(uint64_t));
  }
  const List *lists[] = {&job->readable, &job->argv, &job->env};
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    for (size_t at = 0; at < lists[i]->count; at++) {
      const char *text = lists[i]->items[at];
      /* The working folder is mounted for each run, so its name does not call for another root. */
      bool counts = lists[i] == &job->readable || (strchr(text, '/') && !strstr(text, job->cwd));
      if (counts) hash = hash_bytes(hash + i, text, strlen(text) + 1);
    }
  return hash;
}

static void drop_root(Root *root) {
  if (!root->last_used) return;
  clear_mirror(&root->mirror);
  close(root->namespace);
  *root = (Root){0};
}

static uint64_t hash_temporary_folders(const Mirror *mirror) {
  return hash_folders(mirror, ROOT_SPACE "/tmp") ^ hash_folders(mirror, ROOT_SPACE "/shm") << 1;
}

static void note_state(Root *root) {
  root->scratch_state = hash_folders(&root->mirror, ROOT_SCRATCH);
  root->temporary_state = hash_temporary_folders(&root->mirror);
}

/* It fails if the scratch folder holds a folder. */
static bool empty_scratch(const Mirror *mirror) {
  DIR *folder = fdopendir(openat(mirror->tmpfs, ROOT_SCRATCH, O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!folder) return false;
  bool emptied = true;
  for (struct dirent *entry; emptied && (entry = readdir(folder));)
    if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
      emptied = unlinkat(dirfd(folder), entry->d_name, 0) == 0;
  emptied = emptied && symlinkat("/dev", dirfd(folder), "dev") == 0;
  closedir(folder);
  return emptied && reset_folder_times(mirror, ROOT_SCRATCH);
}

/* Returns whether the root is as it was made. Without seccomp, the scratch folder's own mode may have changed too. */
static bool restore_root(Root *root, const Layers *layers) {
  if (root->temporary_state != hash_temporary_folders(&root->mirror)) return false;
  if (root->scratch_state == hash_folders(&root->mirror, ROOT_SCRATCH)) return true;
  if (!layers->seccomp || !empty_scratch(&root->mirror)) return false;
  note_state(root);
  return true;
}

static bool make_root(Root *root, const Job *job) {
  drop_root(root);
  *root = (Root){.mirror.tmpfs = -1, .namespace = -1, .last_used = 1};
  /* A mount that the machine makes later must not appear in the root, where it would be writable. */
  bool made = unshare(CLONE_NEWNS) == 0 && mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) == 0 &&
              fill_root(root, &paths, job) && (root->namespace = open("/proc/self/ns/mnt", O_RDONLY | O_CLOEXEC)) >= 0;
  int cause = errno;
  if (!enter_own_namespace()) exit(1);
  if (made) note_state(root);
  else drop_root(root);
  errno = cause;
  return made;
}

/* The role is 0 for a program that runs alone, and 1 or 2 in an interaction, whose programs never share a root. */
static Root *find_root(const Job *job, int role) {
  static uint64_t requests = 1;
  uint64_t needs = hash_root_needs(job, role);
  Root *found = NULL, *oldest = roots;
  for (Root *root = roots; root < roots + KEPT_ROOTS; root++) {
    if (root->last_used && root->needs == needs) found = root;
    if (root->last_used < oldest->last_used) oldest = root;
  }
  if (!found && !make_root(found = oldest, job)) return NULL;
  found->needs = needs;
  found->last_used = ++requests;
  found->runs++;
  return found;
}

/* Opening /dev/stdin goes through the mount by which stdin was opened, so the input needs a read-only one. */
static bool place_input(const Run *run) {
  unlink(input_file);
  if (linkat(AT_FDCWD, run->job->stdin_path, AT_FDCWD, input_file, AT_SYMLINK_FOLLOW) == 0) return true;
  int copy = open(input_file, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR);
  if (copy < 0) return false;
  ssize_t sent;
  while ((sent = sendfile(copy, run->stdio[STDIN_FILENO], NULL, COPY_BYTES)) > 0) continue;
  return close(copy) == 0 && sent == 0;
}

bool prepare_private_roots(Run *runs, int count) {
  for (Run *run = runs; run < runs + count; run++) {
    run->root = find_root(run->job, count == 1 ? 0 : 1 + (int)(run - runs));
    if (!run->root) return fail_run(run, "making its root folder");
    run->root->has_input = count == 1 && !run->terminal;
    if (run->root->has_input && !place_input(run)) return fail_run(run, "placing its input");
    if (!works_in_scratch(run->job)) copy_paths(&run->root->mirror, &(List){(char *[]){(char *)run->job->cwd}, 1});
    if (!run->scan.folder) continue;
    /* /proc shows the supervisor a program's files by their paths from outside the root. */
    char *inside = run->scan.folder;
    run->scan.folder = join_paths(paths.root, inside);
    free(inside);
  }
  return true;
}

/* Runs in the new process, once its stdio is in place. */
bool enter_private_root(Root *root, const Job *job, const Layers *layers) {
  bool is_alone_in_namespace = layers->pid && root->has_input;
  if (setns(root->namespace, CLONE_NEWNS) != 0 ||
      !mount_proc(root, &paths, job->may_start_processes && is_alone_in_namespace) ||
      (!works_in_scratch(job) && !mount_working_folder(root, &paths, job->cwd)) || chroot(paths.root) != 0 ||
      chdir("/") != 0)
    return false;
  if (root->has_input && dup2(open(ROOT_INPUT "/stdin", O_RDONLY | O_CLOEXEC), STDIN_FILENO) < 0) return false;
  /* exec opens a program's interpreter before it closes these, and that path could lead through /proc/self/fd. */
  for (int fd = STDERR_FILENO + 1; fd < OWN_DESCRIPTORS; fd++) close(fd);
  return true;
}

void release_private_roots(const Run *runs, int count, const Layers *layers) {
  unlink(input_file);
  for (const Run *run = runs; run < runs + count; run++) {
    Root *root = run->root;
    if (!root) continue;
    if (run->failed_step || root->runs >= RUNS_PER_ROOT || !restore_root(root, layers)) drop_root(root);
  }
}
