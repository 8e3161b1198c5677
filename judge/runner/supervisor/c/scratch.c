/* This file measures the folder that a program writes to, where that is not a tmpfs of the right size. */
#include "supervisor.h"

#include <ftw.h>
#include <string.h>
#include <sys/stat.h>

enum { BYTES_PER_ENTRY = 4096, OPEN_FOLDERS = 16 };

bool is_within(const char *path, const char *folder) {
  size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
  return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

/* This variable is global because nftw cannot pass extra data to its callback. */
static int64_t bytes_left;

static int count_entry(const char *path, const struct stat *status, int kind, struct FTW *position) {
  (void)path;
  (void)position;
  bytes_left -= BYTES_PER_ENTRY + (kind == FTW_F ? (int64_t)status->st_blocks * BYTES_PER_BLOCK : 0);
  return bytes_left < 0;
}

bool folder_exceeds(const char *path, int64_t bytes) {
  bytes_left = bytes;
  nftw(path, count_entry, OPEN_FOLDERS, FTW_PHYS);
  return bytes_left < 0;
}
