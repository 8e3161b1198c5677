/* This file measures the memory and the unlinked files that a process holds, as far as /proc shows them. */
#include "supervisor.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Every runtime has a few pipes and page tables. FREE_BYTES of those are not counted, so most figures are just RSS. */
enum { FREE_BYTES = 4 << 20, PIPE_PAGES = 16, USUAL_SOCKET_BYTES = 208 << 10 };

/* This size is above any limit, but small enough that sums of it do not overflow. */
#define MAX_EXTENT (1LL << 40)

typedef struct {
  int64_t resident, page_tables, anonymous, shared;
} Status;

static FILE *open_proc(pid_t thread, const char *name) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/%s", thread, name);
  return fopen(path, "re");
}

static Status read_status(pid_t thread) {
  long long resident = 0, page_tables = 0, anonymous = 0, shared = 0;
  FILE *file = open_proc(thread, "status");
  for (char line[256]; file && fgets(line, sizeof line, file) && sscanf(line, "VmPTE: %lld", &page_tables) != 1;) {
    sscanf(line, "VmRSS: %lld", &resident);
    sscanf(line, "RssAnon: %lld", &anonymous);
    sscanf(line, "RssShmem: %lld", &shared);
  }
  if (file) fclose(file);
  return (Status){resident * 1024, page_tables * 1024, anonymous * 1024, shared * 1024};
}

static int64_t read_number(FILE *file, const char *format, long long number) {
  if (!file) return number;
  long long found;
  if (fscanf(file, format, &found) == 1) number = found;
  fclose(file);
  return number;
}

/* A socket takes one more message while its buffer has any room, so it can hold twice the buffer's size. */
static int64_t socket_bytes(void) {
  static int64_t bytes;
  if (!bytes) bytes = 2 * read_number(fopen("/proc/sys/net/core/wmem_default", "re"), "%lld", USUAL_SOCKET_BYTES);
  return bytes;
}

/* Adds a file to the list, and returns whether it was new. */
static bool note_file(MemoryScan *scan, uint64_t inode) {
  for (size_t i = 0; i < scan->file_count; i++)
    if (scan->files[i] == inode) return false;
  if (scan->file_count < COUNT_OF(scan->files)) scan->files[scan->file_count++] = inode;
  return true;
}

/* Adds up the unlinked files that are open, and returns the most that the pipes and sockets can hold. */
static int64_t scan_descriptors(MemoryScan *scan, pid_t thread) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "/proc/%d/fd", thread);
  DIR *folder = opendir(path);
  if (!folder) return 0;
  int64_t buffers = 0;
  struct stat status;
  for (struct dirent *entry; (entry = readdir(folder));) {
    if (entry->d_name[0] == '.' || fstatat(dirfd(folder), entry->d_name, &status, 0) != 0) continue;
    if (S_ISFIFO(status.st_mode)) buffers += PIPE_PAGES * sysconf(_SC_PAGESIZE);
    if (S_ISSOCK(status.st_mode)) buffers += socket_bytes();
    if (!scan->folder || !S_ISREG(status.st_mode) || status.st_nlink > 0) continue;
    ssize_t length = readlinkat(dirfd(folder), entry->d_name, path, sizeof path - 1);
    path[length > 0 ? length : 0] = '\0';
    if ((length <= 0 || is_within(path, scan->folder)) && note_file(scan, status.st_ino))
      scan->unlinked_bytes += (int64_t)status.st_blocks * BYTES_PER_BLOCK;
  }
  closedir(folder);
  return buffers;
}

/*
 * A shared mapping keeps all its pages while any part of it is mapped, so the largest size seen so far counts.
 * This function returns the bytes that the mapping adds to the total of the current scan.
 */
static int64_t note_mapping(MemoryScan *scan, uint64_t inode, int64_t extent) {
  Mapping *known = scan->mappings, *end = known + scan->mapping_count;
  while (known < end && known->inode != inode) known++;
  if (known == scan->mappings + COUNT_OF(scan->mappings)) {
    scan->too_many_mappings = true;
    return 0;
  }
  if (known == end) scan->mappings[scan->mapping_count++] = (Mapping){.inode = inode};
  int64_t counted = known->seen ? known->bytes : 0;
  if (extent > known->bytes) known->bytes = extent;
  known->seen = true;
  return known->bytes - counted;
}

/* Adds the unlinked files that are only mapped, and returns the most that the shared anonymous mappings can hold. */
static int64_t scan_mappings(MemoryScan *scan, pid_t thread) {
  FILE *maps = open_proc(thread, "maps");
  if (!maps) return 0;
  int64_t bytes = 0, closed_bytes = 0;
  static char line[2 * PATH_MAX];
  while (fgets(line, sizeof line, maps)) {
    unsigned long long start, end, offset, inode;
    int name = 0;
    if (!strstr(line, " (deleted)\n") && !strstr(line, "[anon_shmem:")) continue;
    if (sscanf(line, "%llx-%llx %*s %llx %*s %llu %n", &start, &end, &offset, &inode, &name) != 4) continue;
    int64_t extent = offset + end - start < MAX_EXTENT ? (int64_t)(offset + end - start) : MAX_EXTENT;
    if (line[name] == '[' || strcmp(line + name, "/dev/zero (deleted)\n") == 0) {
      bytes += note_mapping(scan, inode, extent);
    } else if (scan->folder && is_within(line + name, scan->folder) && note_file(scan, inode)) {
      closed_bytes += extent;
    }
  }
  fclose(maps);
  /* Only root may ask the size of a mapped, closed file. The bytes that the process wrote are an upper bound. */
  if (closed_bytes > 0)
    scan->unlinked_bytes += closed_bytes + read_number(open_proc(thread, "io"), "%*s %*s %*s %lld", 0);
  return scan->too_many_mappings ? MAX_EXTENT : bytes;
}

void begin_scan(MemoryScan *scan) {
  size_t kept = 0;
  for (size_t i = 0; i < scan->mapping_count; i++) {
    if (!scan->mappings[i].seen) continue;
    scan->mappings[kept] = scan->mappings[i];
    scan->mappings[kept++].seen = false;
  }
  scan->mapping_count = kept;
  scan->too_many_mappings = false;
  scan->file_count = 0;
  scan->unlinked_bytes = 0;
}

int64_t measure_memory(MemoryScan *scan, pid_t thread, int64_t faults) {
  Status status = read_status(thread);
  int64_t kernel = status.page_tables + scan_descriptors(scan, thread) - FREE_BYTES;
  /* Each page of a shared mapping came from a page fault, so the faults limit how much has left the resident set. */
  int64_t dropped = faults * sysconf(_SC_PAGESIZE) - status.anonymous - status.shared;
  bool may_hold_more = dropped > FREE_BYTES || scan->folder;
  int64_t unmapped = may_hold_more ? scan_mappings(scan, thread) - status.shared : 0;
  if (unmapped > dropped) unmapped = dropped;
  return status.resident + (kernel > 0 ? kernel : 0) + (unmapped > FREE_BYTES ? unmapped : 0);
}
