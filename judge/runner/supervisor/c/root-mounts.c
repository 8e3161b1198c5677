/*
 * This file fills a private root, with no call that is newer than Linux 4.17. A tmpfs, the base, holds these folders:
 *
 *   frame/   the folders and links that lead to what the program may read; the supervisor writes here
 *   root/    a read-only mount of frame/, with all the other mounts below it; the program sees only this
 *   space/   a second tmpfs, with the scratch folder, /tmp and /dev/shm of a program that works in the scratch folder
 */
#include "supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <mntent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

static const struct {
  const char *path, *place;
} TEMPORARY_FOLDERS[] = {{"/tmp", ROOT_SPACE "/tmp"}, {"/dev/shm", ROOT_SPACE "/shm"}};

/* Every root has these. Debian's alternatives are only links, and some libraries are found through them. */
static char *COMMON_FILES[] = {"/dev/null", "/etc/alternatives"};
/* Every root has the links on the way to these. */
static char *COMMON_LINKS[] = {"/bin/sh", "/sbin", "/lib", "/lib64", "/usr/lib64", "/etc/localtime"};
static const char *const DEVICE_LINKS[][2] = {{"/proc/self/fd", "frame/dev/fd"},
                                              {"/proc/self/fd/0", "frame/dev/stdin"},
                                              {"/proc/self/fd/1", "frame/dev/stdout"},
                                              {"/proc/self/fd/2", "frame/dev/stderr"}};

static bool find_in_frame(const char *path, char *inside) {
  return snprintf(inside, PATH_MAX, "frame%s", path) < PATH_MAX;
}

static bool find_in_space_or_frame(const char *path, char *inside) {
  for (size_t i = 0; i < COUNT_OF(TEMPORARY_FOLDERS); i++) {
    const char *folder = TEMPORARY_FOLDERS[i].path;
    if (is_within(path, folder))
      return snprintf(inside, PATH_MAX, "%s%s", TEMPORARY_FOLDERS[i].place, path + strlen(folder)) < PATH_MAX;
  }
  return find_in_frame(path, inside);
}

/* Mounts `source` at `path` as the program sees it. */
static bool mount_in_root(const RootPaths *paths, const char *source, const char *path, unsigned long flags) {
  char target[2 * PATH_MAX];
  snprintf(target, sizeof target, "%s%s", paths->root, path);
  return mount(source, target, NULL, MS_BIND | flags, NULL) == 0;
}

/* A user namespace may not clear a mount's flags, so they are repeated. The kernel itself keeps those for atime. */
bool make_read_only(const char *path) {
  struct statvfs disk;
  struct stat status;
  if (statvfs(path, &disk) != 0 || stat(path, &status) != 0) return false;
  /* A device can be written even on a read-only mount, so only one that was asked for by name works. */
  unsigned long flags = (disk.f_flag & ST_NOEXEC ? MS_NOEXEC : 0) |
                        (disk.f_flag & ST_NODEV || !S_ISCHR(status.st_mode) ? MS_NODEV : 0);
  return mount(NULL, path, NULL, MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID | flags, NULL) == 0;
}

static bool is_unwritable(const char *path) {
  struct statvfs disk;
  if (statvfs(path, &disk) == 0) return disk.f_flag & ST_RDONLY;
  return errno == ENOENT || errno == EACCES || errno == ENOTDIR;
}

static bool is_in_space(const char *path) {
  struct stat space, status;
  return stat(ROOT_SPACE, &space) == 0 && stat(path, &status) == 0 && space.st_dev == status.st_dev;
}

/* A remount does not reach the mounts below it, so each is looked up. One that another covers cannot be remounted. */
static bool make_root_read_only(const RootPaths *paths) {
  FILE *table = setmntent("/proc/self/mounts", "re");
  if (!table) return false;
  static char line[4 * PATH_MAX];
  List refused = {0};
  for (struct mntent entry; getmntent_r(table, &entry, line, sizeof line);)
    if (is_within(entry.mnt_dir, paths->root) && !is_in_space(entry.mnt_dir) && !make_read_only(entry.mnt_dir))
      append(&refused, exit_if_null(strdup(entry.mnt_dir)));
  /* If the root itself is still writable, the table was misread. */
  bool safe = !ferror(table) && is_unwritable(paths->root);
  endmntent(table);
  for (size_t i = 0; i < refused.count; i++) safe = safe && is_unwritable(refused.items[i]);
  free_list(&refused);
  return safe;
}

static bool is_covered(const char *path, const List *mounted) {
  for (size_t i = 0; i < mounted->count; i++)
    if (is_within(path, mounted->items[i])) return true;
  return false;
}

static bool mount_readable_paths(const RootPaths *paths, const List *readable) {
  List mounted = {0};
  bool done = true;
  for (size_t i = 0; i < readable->count && done; i++) {
    char real[PATH_MAX];
    if (!realpath(readable->items[i], real) || is_covered(real, &mounted)) continue;
    /* The machine's whole /proc or /dev would lead out of the root. */
    if (is_within("/proc", real) || is_within("/dev", real)) continue;
    done = mount_in_root(paths, real, real, MS_REC);
    append(&mounted, exit_if_null(strdup(real)));
  }
  free_list(&mounted);
  return done;
}

static bool make_frame(Mirror *mirror) {
  const char *folders[] = {"root", "frame", "frame/dev", "frame/dev/shm", "frame/tmp", "frame/proc", "frame" ROOT_INPUT};
  for (size_t i = 0; i < COUNT_OF(folders); i++)
    if (!make_folder(mirror, folders[i], PASSAGE_MODE)) return false;
  for (size_t i = 0; i < COUNT_OF(DEVICE_LINKS); i++)
    if (symlinkat(DEVICE_LINKS[i][0], mirror->tmpfs, DEVICE_LINKS[i][1]) != 0) return false;
  return true;
}

static bool mount_space(Mirror *mirror, const RootPaths *paths) {
  if (mkdir(ROOT_SPACE, S_IRWXU) != 0 || !mount_scratch_space(ROOT_SPACE) ||
      !make_folder(mirror, ROOT_SCRATCH, S_IRWXU) || symlink("/dev", ROOT_SCRATCH "/dev") != 0)
    return false;
  for (size_t i = 0; i < COUNT_OF(TEMPORARY_FOLDERS); i++)
    if (!make_folder(mirror, TEMPORARY_FOLDERS[i].place, S_IRWXU) ||
        !mount_in_root(paths, TEMPORARY_FOLDERS[i].place, TEMPORARY_FOLDERS[i].path, 0))
      return false;
  return true;
}

/* Runs in a new mount namespace, and leaves the base as the working folder. */
bool fill_root(Root *root, const RootPaths *paths, const Job *job) {
  Mirror *mirror = &root->mirror;
  bool has_space = works_in_scratch(job);
  mirror->find_place = has_space ? find_in_space_or_frame : find_in_frame;
  if (mount("root", paths->base, "tmpfs", MS_NOSUID | MS_NODEV | MS_NOATIME, "mode=700") != 0 ||
      chdir(paths->base) != 0 || (mirror->tmpfs = open(".", O_PATH | O_CLOEXEC)) < 0 || !make_frame(mirror) ||
      !mount_in_root(paths, "frame", "", 0) || (has_space && !mount_space(mirror, paths)))
    return false;

  List files = {COMMON_FILES, COUNT_OF(COMMON_FILES)}, links = {COMMON_LINKS, COUNT_OF(COMMON_LINKS)};
  List folder = {(char *[]){(char *)job->cwd}, 1};
  const List *lists[] = {&files, &links, &folder, &job->readable, &job->argv, &job->env};
  for (size_t i = 0; i < COUNT_OF(lists); i++) copy_paths(mirror, lists[i]);
  /* A readable folder may hold the base. The base is unbindable, so that it does not come along. */
  return reset_folder_times(mirror, ROOT_SPACE) && mount(NULL, paths->base, NULL, MS_UNBINDABLE, NULL) == 0 &&
         mount_readable_paths(paths, &files) && mount_readable_paths(paths, &job->readable) &&
         mount_in_root(paths, paths->input, ROOT_INPUT, 0) && make_root_read_only(paths) &&
         (!has_space || mount_in_root(paths, ROOT_SCRATCH, paths->scratch, 0));
}

/* A folder that the judge has removed is empty for good, so it needs no slow unmount unless it is in the way. */
static bool hide_working_folder(const RootPaths *paths, const char *folder, const char *next) {
  char path[2 * PATH_MAX];
  snprintf(path, sizeof path, "%s%s", paths->root, folder);
  struct stat status;
  bool is_removed = stat(path, &status) == 0 && status.st_nlink == 0;
  return (is_removed && !is_within(next, folder)) || umount2(path, MNT_DETACH) == 0;
}

/* Runs in the new process. It puts this run's working folder in place of the last run's. */
bool mount_working_folder(Root *root, const RootPaths *paths, const char *folder) {
  char real[PATH_MAX];
  if (!realpath(folder, real) || (*root->working_folder && !hide_working_folder(paths, root->working_folder, real)))
    return false;
  strcpy(root->working_folder, real);
  return mount_in_root(paths, real, real, 0);
}
