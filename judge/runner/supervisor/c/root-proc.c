/*
 * This file gives a private root its /proc/self. A whole /proc would show other processes, such as an interactor, whose
 * `root`, `cwd` and `fd` links lead outside. So a program gets a read-only mount of its own entry alone. That needs no
 * new proc file system, which Docker refuses. The entries of earlier runs stay mounted, but their processes are gone.
 */
#include "supervisor.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

/* Covers all but the entries of the build's own processes. The working folder is the base. */
static bool cover_other_entries(const char *proc) {
  if (mkdir("frame/proc/no-folder", 0) != 0 || mknod("frame/proc/no-file", S_IFREG, 0) != 0) return false;
  DIR *folder = opendir(proc);
  if (!folder) return false;
  bool covered = true;
  for (struct dirent *entry; covered && (entry = readdir(folder));) {
    if (entry->d_name[0] == '.' || entry->d_type == DT_LNK || atoi(entry->d_name) > 1) continue;
    char target[PATH_MAX];
    snprintf(target, sizeof target, "%s/%s", proc, entry->d_name);
    const char *cover = entry->d_type == DT_DIR ? "root/proc/no-folder" : "root/proc/no-file";
    covered = mount(cover, target, NULL, MS_BIND, NULL) == 0;
  }
  closedir(folder);
  return covered;
}

/*
 * Runs in the new process. The tools that a build starts each need a /proc/self of their own, to find their files. So
 * with `for_children`, the root gets the pid namespace's /proc, if the kernel allows that.
 */
bool mount_proc(Root *root, const RootPaths *paths, bool for_children) {
  if (root->has_whole_proc) return true;
  char name[32], place[64], target[64], link[64];
  snprintf(name, sizeof name, "run-%03d", root->runs);
  snprintf(place, sizeof place, "frame/proc/%s", name);
  snprintf(target, sizeof target, "root/proc/%s", name);
  if (chdir(paths->base) != 0 || mkdir(place, PASSAGE_MODE) != 0) return false;
  root->has_whole_proc = for_children && mount("proc", target, "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, NULL) == 0;
  bool mounted = root->has_whole_proc ? cover_other_entries(target) : mount("/proc/self", target, NULL, MS_BIND, NULL) == 0;
  snprintf(link, sizeof link, "%s%s", name, root->has_whole_proc ? "/self" : "");
  unlink("frame/proc/self");
  return mounted && make_read_only(target) && symlink(link, "frame/proc/self") == 0;
}
