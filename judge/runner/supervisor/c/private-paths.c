/* This file makes paths through the machine's /tmp or /dev/shm work in the private ones. See private-folders.c. */
#include "supervisor.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A program may pass through a copied folder, but not list it or write in it. */
enum { PASSAGE_MODE = 0111, MAX_LINKS = 40 };

/* Copies the folders and links on the way to a path, and an empty file at its end, so that it resolves as before. */
static void copy_path(int tmpfs, const char *path, int links_left) {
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
    bool is_replaced = find_private_path(real, inside);
    if (S_ISLNK(status.st_mode)) {
      ssize_t size = readlink(real, target, sizeof target - 1);
      if (size <= 0 || links_left == 0) return;
      target[size] = '\0';
      if (is_replaced && symlinkat(target, tmpfs, inside) != 0 && errno != EEXIST) return;
      real[target[0] == '/' ? 0 : end] = '\0';
      if (snprintf(onward, PATH_MAX, "%s/%s%s", real, target, path + length) < PATH_MAX)
        copy_path(tmpfs, onward, links_left - 1);
      return;
    }
    if (is_replaced && S_ISDIR(status.st_mode)) make_folder(inside, PASSAGE_MODE);
    else if (is_replaced) mknodat(tmpfs, inside, S_IFREG, 0);
    end += length + 1;
  }
}

/* Readable paths are real, but a command or a variable such as PYTHONPATH may lead to them through links. */
void copy_paths(int tmpfs, const List *texts) {
  for (size_t i = 0; i < texts->count; i++) {
    char *copy = exit_if_null(strdup(texts->items[i])), *rest = copy;
    if (*copy == '/') copy_path(tmpfs, copy, MAX_LINKS);
    for (char *part; strpbrk(texts->items[i], "=:") && (part = strsep(&rest, "=:"));)
      if (*part == '/') copy_path(tmpfs, part, MAX_LINKS);
    free(copy);
  }
}
