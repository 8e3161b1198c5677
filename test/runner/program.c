/* Usage: program MODE [ARGUMENT]. Every mode is bounded and ends by itself. An attempt exits with 0 if it worked. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sched.h>
#include <sys/xattr.h>
#endif

#define MODE(name) if (strcmp(argv[1], name) == 0)

enum { MB = 1 << 20, PAGE = 4096, LIFE_S = 20, REFUSED = 1 };
extern char **environ;
static char block[MB];

static int spin(long ms) {
  while (clock() / (CLOCKS_PER_SEC / 1000) < ms) continue;
  return 0;
}

#ifdef __linux__
static void *spin_beside(void *ms) {
  return spin((long)ms), NULL;
}

/* Spins on the first processor that it may use, in one short-lived thread after another. */
static int crowd(long ms) {
  cpu_set_t allowed, one = {0};
  sched_getaffinity(0, sizeof allowed, &allowed);
  for (int cpu = 0; CPU_COUNT(&one) == 0; cpu++)
    if (CPU_ISSET(cpu, &allowed)) CPU_SET(cpu, &one);
  sched_setaffinity(0, sizeof one, &one);
  for (long until = 10; until <= ms; until += 10) {
    pthread_t thread;
    pthread_create(&thread, NULL, spin_beside, (void *)until);
    pthread_join(thread, NULL);
  }
  return 0;
}
#endif

static int nap(long ms) {
  return nanosleep(&(struct timespec){ms / 1000, ms % 1000 * 1000000}, NULL);
}

static int hold(long megabytes) {
  volatile char *memory = malloc(megabytes * MB);
  for (long i = 0; i < megabytes * MB; i += PAGE) memory[i] = 1;
  return nap(150);
}

static int recurse(long kilobytes) {
  volatile char frame[1024];
  frame[0] = 0;
  return (kilobytes > 0 ? recurse(kilobytes - 1) : nap(150)) + frame[0];
}

static int flood(int fd, long megabytes) {
  while (megabytes-- > 0)
    if (write(fd, block, MB) != MB) return REFUSED;
  return 0;
}

static int fill(long megabytes) {
  for (char name[32]; megabytes > 0; megabytes--) {
    snprintf(name, sizeof name, "%ld", megabytes);
    if (flood(creat(name, 0600), 1)) return REFUSED;
  }
  return 0;
}

static int copy(int fd) {
  ssize_t got;
  while ((got = read(fd, block, MB)) > 0) write(STDOUT_FILENO, block, got);
  return got < 0;
}

static void *idle(void *unused) {
  nap(50);
  return unused;
}

static int start_threads(long count) {
  pthread_t thread;
  while (count-- > 0)
    if (pthread_create(&thread, NULL, idle, NULL)) return REFUSED;
  return pthread_join(thread, NULL);
}

static int reach_loopback(int type, long port) {
  struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  int fd = socket(AF_INET, type, 0);
  return connect(fd, (struct sockaddr *)&address, sizeof address) != 0 || write(fd, "x", 1) != 1;
}

static int reach_socket(const char *path) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  strncpy(address.sun_path, path, sizeof address.sun_path - 1);
  return connect(socket(AF_UNIX, SOCK_STREAM, 0), (struct sockaddr *)&address, sizeof address) != 0;
}

/* Leaves a grandchild, in a session of its own where asked and allowed, and says so once it is there. */
static int leave_grandchild(int own_session, long stay_ms) {
  int ready[2];
  pipe(ready);
  if (fork() == 0) {
    if (own_session) setsid();
    if (fork() == 0) {
      write(ready[1], "x", 1);
      sleep(LIFE_S);
    }
    _exit(0);
  }
  close(ready[1]);
  if (read(ready[0], block, 1) == 1) puts("ready");
  return nap(stay_ms);
}

static int converse(long rounds, int asks) {
  for (long round = 0, heard; round < rounds; round++) {
    if (asks) printf("%ld\n", round);
    if (!fgets(block, MB, stdin) || (heard = atol(block)) != (asks ? -round : round)) return REFUSED;
    if (!asks) printf("%ld\n", -heard);
  }
  return 0;
}

int main(int argc, char **argv) {
  const char *text = argc > 2 ? argv[2] : "";
  long number = atol(text);
  alarm(LIFE_S);
  setbuf(stdout, NULL);
  MODE("exit") return number;
  MODE("raise") return raise(number);
  MODE("spin") return spin(number);
  MODE("nap") return puts("ready"), nap(number);
  MODE("hold") return hold(number);
  MODE("recurse") return recurse(number * 1024);
  MODE("flood") return flood(STDOUT_FILENO, number);
  MODE("flood-stderr") return flood(STDERR_FILENO, number);
  MODE("fill") return fill(number);
  MODE("threads") return start_threads(number);
  MODE("ask") return converse(number, 1);
  MODE("reply") return converse(number, 0);
  MODE("listen") {
    while (getchar() != EOF) continue;
    return 0;
  }
  MODE("hang-up") return close(STDOUT_FILENO), getchar() != EOF;
  MODE("stop-listening") return close(STDIN_FILENO), nap(number);
  MODE("grandchild") return leave_grandchild(0, number);
  MODE("daemon") return leave_grandchild(1, number);
  MODE("environment") {
    for (char **entry = environ; *entry; entry++) puts(*entry);
    return 0;
  }
  MODE("read") return copy(open(text, O_RDONLY));
  MODE("write") return write(open(text, O_WRONLY | O_CREAT, 0600), "x", 1) != 1;
  MODE("chmod") return chmod(text, 0) != 0;
  MODE("utimes") return utimes(text, (struct timeval[2]){{1, 0}, {1, 0}}) != 0;
#ifdef __linux__
  MODE("new-namespace") return unshare(CLONE_NEWUSER) != 0;
  MODE("chroot") return chroot(".") != 0;
  MODE("child-reads") {
    int status = 1;
    if (fork() == 0) return copy(open(text, O_RDONLY));
    return wait(&status), status != 0;
  }
  MODE("crowd") return crowd(number);
  MODE("xattr") return setxattr(text, "user.mark", "x", 1, 0) != 0;
#endif
  MODE("tcp") return reach_loopback(SOCK_STREAM, number);
  MODE("udp") return reach_loopback(SOCK_DGRAM, number);
  MODE("unix") return reach_socket(text);
  MODE("fork") return fork() < 0;
  MODE("exec") return execl(text, text, (char *)NULL) != 0;
  MODE("signal") return number <= 1 || kill(number, SIGWINCH) != 0;
  return 2;
}
