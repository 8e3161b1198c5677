/* The folder that a program may write to: a small tmpfs where we can mount one, else a folder that we keep measuring. */
#include "supervisor.h"

#include <dirent.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SCRATCH_INODES = 1024, BYTES_PER_ENTRY = 4096, BYTES_PER_BLOCK = 512, OPEN_FOLDERS = 16 };

/* Solutions written for online judges open a relative dev/stdin. */
static const char DEVICES[] = "/dev";

bool mount_scratch(const char *path) {
  char options[64], link[PATH_MAX];
  snprintf(options, sizeof options, "size=%d,nr_inodes=%d,mode=700", SCRATCH_BYTES, SCRATCH_INODES);
  snprintf(link, sizeof link, "%s%s", path, DEVICES);
  return mount("scratch", path, "tmpfs", MS_NOSUID | MS_NODEV, options) == 0 && symlink(DEVICES, link) == 0;
}

static bool is_untouched(const char *path) {
  DIR *folder = opendir(path);
  if (!folder) return false;
  int entries = 0;
  while (readdir(folder)) entries++;
  char target[sizeof DEVICES + 1] = "";
  bool linked = readlinkat(dirfd(folder), DEVICES + 1, target, sizeof DEVICES) > 0 && strcmp(target, DEVICES) == 0;
  struct stat status;
  bool usable = fstat(dirfd(folder), &status) == 0 && (status.st_mode & ALLPERMS) == S_IRWXU;
  closedir(folder);
  return linked && usable && entries == 3; /* ".", ".." and the link */
}

/* Mounting afresh is slow beside a trivial case, and few programs write anything. */
bool refresh_scratch(const char *path) {
  return is_untouched(path) || (umount2(path, MNT_DETACH) == 0 && mount_scratch(path));
}

/* nftw gives its callback no argument of ours. */
static int64_t bytes_left;

static int count_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)path;
  (void)place;
  bytes_left -= BYTES_PER_ENTRY + (kind == FTW_F ? (int64_t)status->st_blocks * BYTES_PER_BLOCK : 0);
  return bytes_left < 0;
}

bool folder_exceeds(const char *path, int64_t bytes) {
  bytes_left = bytes;
  nftw(path, count_entry, OPEN_FOLDERS, FTW_PHYS);
  return bytes_left < 0;
}
