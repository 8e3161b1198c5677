/* This file makes the machine's paths work in a tmpfs that takes the place of its /tmp, its /dev/shm or its root. */
#include "supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

bool make_folder(Mirror *mirror, const char *inside, mode_t mode) {
  if (mkdirat(mirror->tmpfs, inside, mode) != 0) return false;
  append(&mirror->folders, exit_if_null(strdup(inside)));
  return true;
}

/* Copies the folders and links on the way to a path, and an empty file at its end, so that it resolves as before. */
static void copy_path(Mirror *mirror, const char *path, int links_left) {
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
    bool is_replaced = mirror->find_place(real, inside);
    if (S_ISLNK(status.st_mode)) {
      ssize_t size = readlink(real, target, sizeof target - 1);
      if (size <= 0 || links_left == 0) return;
      target[size] = '\0';
      if (is_replaced && symlinkat(target, mirror->tmpfs, inside) != 0 && errno != EEXIST) return;
      real[target[0] == '/' ? 0 : end] = '\0';
      if (snprintf(onward, PATH_MAX, "%s/%s%s", real, target, path + length) < PATH_MAX)
        copy_path(mirror, onward, links_left - 1);
      return;
    }
    if (is_replaced && S_ISDIR(status.st_mode)) make_folder(mirror, inside, PASSAGE_MODE);
    else if (is_replaced) mknodat(mirror->tmpfs, inside, S_IFREG, 0);
    end += length + 1;
  }
}

/* Readable paths are real, but a command or a variable such as PYTHONPATH may lead to them through links. */
void copy_paths(Mirror *mirror, const List *texts) {
  for (size_t i = 0; i < texts->count; i++) {
    char *copy = exit_if_null(strdup(texts->items[i])), *rest = copy;
    if (*copy == '/') copy_path(mirror, copy, MAX_LINKS);
    for (char *part; strpbrk(texts->items[i], "=:") && (part = strsep(&rest, "=:"));)
      if (*part == '/') copy_path(mirror, part, MAX_LINKS);
    free(copy);
  }
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t count) {
  for (size_t i = 0; i < count; i++) hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3; /* FNV-1a */
  return hash;
}

static bool starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* File times come from a coarse clock. They are set to zero, so that hash_folders sees any change to a folder. */
bool reset_folder_times(const Mirror *mirror, const char *prefix) {
  for (size_t i = 0; i < mirror->folders.count; i++) {
    const char *folder = mirror->folders.items[i];
    if (starts_with(folder, prefix) && utimensat(mirror->tmpfs, folder, (struct timespec[2]){{0}}, 0) != 0) return false;
  }
  return true;
}

uint64_t hash_folders(const Mirror *mirror, const char *prefix) {
  uint64_t hash = 1;
  for (size_t i = 0; i < mirror->folders.count; i++) {
    if (!starts_with(mirror->folders.items[i], prefix)) continue;
    struct stat status = {0};
    fstatat(mirror->tmpfs, mirror->folders.items[i], &status, AT_SYMLINK_NOFOLLOW);
    int64_t facts[] = {status.st_mode, status.st_mtim.tv_sec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    hash = hash_bytes(hash, facts, sizeof facts);
  }
  return hash;
}

void clear_mirror(Mirror *mirror) {
  close(mirror->tmpfs);
  mirror->tmpfs = -1;
  free_list(&mirror->folders);
}
