/* Usage: holder MODE [NUMBER]. It holds something that is easy to overlook, briefly, and exits with 0 if it could. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#define MODE(name) if (strcmp(argv[1], name) == 0)

enum { MB = 1 << 20, LIFE_S = 20, REFUSED = 1 };
static char block[MB];
static long number;

static int linger(void) {
  return usleep(150000);
}

static char *map_shared(long megabytes) {
  return mmap(NULL, megabytes * MB, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
}

static int drop_shared(int unmap) {
  char *memory = map_shared(number);
  for (long i = number - 1; i > 0; i--) {
    memset(memory + i * MB, 1, MB);
    unmap ? munmap(memory + i * MB, MB) : madvise(memory + i * MB, MB, MADV_DONTNEED);
    usleep(500);
  }
  return linger();
}

static int trim_many(void) {
  for (long i = 0; i < number; i++) munmap((char *)memset(map_shared(1), 1, MB) + 4096, MB - 4096);
  return linger();
}

static int reuse_shared(void) {
  for (long i = 0; i < number; i++) munmap(memset(map_shared(4), 1, 4 * MB), 4 * MB);
  return linger();
}

static int fill_page_tables(void) {
  long size = number * 512 * MB;
  volatile char *memory = mmap(NULL, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  for (long i = 0; i < size; i += 2 * MB) memory[i];
  return linger();
}

static int fill_buffers(int sockets) {
  for (int i = 0, ends[2]; i < number; i++) {
    if (sockets ? socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) : pipe2(ends, O_NONBLOCK)) return REFUSED;
    write(ends[1], block, MB);
    close(ends[1]);
  }
  return linger();
}

static void *fill_sockets_and_exit(void *unused) {
  exit(fill_buffers(1));
}

static int enlarge_buffers(void) {
  int ends[2], size = MB, before, after;
  socklen_t length = sizeof size;
  if (pipe(ends) == 0 && fcntl(ends[0], F_SETPIPE_SZ, size) > 0) return 0;
  socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
  getsockopt(ends[0], SOL_SOCKET, SO_SNDBUF, &before, &length);
  setsockopt(ends[0], SOL_SOCKET, SO_SNDBUF, &size, length);
  getsockopt(ends[0], SOL_SOCKET, SO_SNDBUF, &after, &length);
  return after == before && sendmsg(ends[0], &(struct msghdr){0}, 0) < 0;
}

static int keep_unlinked(int only_mapped) {
  for (long file = 0; file < number / 10; file++) {
    int fd = open("gone", O_RDWR | O_CREAT, 0600);
    unlink("gone");
    for (int i = 0; i < 10; i++) write(fd, block, MB);
    if (only_mapped) mmap(NULL, 1, PROT_READ, MAP_PRIVATE, fd, 0), close(fd);
    else dup(fd);
  }
  return linger();
}

static int fill_three_folders(void) {
  const char *folders[] = {".", "/tmp", "/dev/shm"};
  for (int folder = 0; folder < 3; folder++) {
    int fd = open(folders[folder], O_TMPFILE | O_RDWR, 0600);
    for (long i = 0; i < number; i++)
      if (write(fd, block, MB) != MB) return REFUSED;
  }
  return 0;
}

/* Says how many of three kinds of lock show through another descriptor. */
static int lock(void) {
  int ours = open("lock", O_RDWR | O_CREAT, 0600), other = open("lock", O_RDWR);
  struct flock first = {.l_type = F_WRLCK, .l_len = 1}, second = {.l_type = F_WRLCK, .l_start = 1, .l_len = 1};
  if (fcntl(ours, F_SETLK, &first) || fcntl(ours, F_OFD_SETLK, &second) || flock(ours, LOCK_EX)) return REFUSED;
  if (fcntl(other, F_OFD_GETLK, &first) || fcntl(other, F_OFD_GETLK, &second)) return REFUSED;
  printf("%d", (first.l_type != F_UNLCK) + (second.l_type != F_UNLCK) + (flock(other, LOCK_EX | LOCK_NB) != 0));
  return 0;
}

static int recurse(long kilobytes) {
  volatile char frame[1024];
  frame[0] = 0;
  return (kilobytes > 0 ? recurse(kilobytes - 1) : linger()) + frame[0];
}

int main(int argc, char **argv) {
  number = argc > 2 ? atol(argv[2]) : 0;
  alarm(LIFE_S);
  MODE("dropped") return drop_shared(0);
  MODE("unmapped") return drop_shared(1);
  MODE("trimmed") return trim_many();
  MODE("reused") return reuse_shared();
  MODE("sparse") return memset(map_shared(number), 1, 4 * MB), linger();
  MODE("page-tables") return fill_page_tables();
  MODE("sockets") return fill_buffers(1);
  MODE("pipes") return fill_buffers(0);
  MODE("sockets-in-last-thread") pthread_create(&(pthread_t){0}, NULL, fill_sockets_and_exit, NULL), pthread_exit(NULL);
  MODE("enlarge") return enlarge_buffers();
  MODE("unlinked") return keep_unlinked(0);
  MODE("unlinked-mapped") return keep_unlinked(1);
  MODE("three-folders") return fill_three_folders();
  MODE("temporary") return !tmpfile() || sem_open("/holder", O_CREAT | O_EXCL, 0600, 0) == SEM_FAILED;
  MODE("resolve") return !fopen(realpath("/dev/stdin", block), "r");
  MODE("lock") return lock();
  MODE("stack") return setrlimit(RLIMIT_STACK, &(struct rlimit){512 * MB, RLIM_INFINITY}) || recurse(number * 1024);
  return 2;
}
