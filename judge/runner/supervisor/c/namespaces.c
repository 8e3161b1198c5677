/* The supervisor stays outside the pid namespace that it makes, so it can measure programs in the host's /proc. */
#include "supervisor.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static bool write_file(const char *path, const char *text) {
  int fd = open(path, O_WRONLY | O_CLOEXEC);
  bool written = fd >= 0 && write(fd, text, strlen(text)) >= 0;
  close(fd);
  return written;
}

static bool enter_user_namespace(void) {
  char users[64], groups[64];
  snprintf(users, sizeof users, "%u %u 1", geteuid(), geteuid());
  snprintf(groups, sizeof groups, "%u %u 1", getegid(), getegid());
  return unshare(CLONE_NEWUSER) == 0 && write_file("/proc/self/setgroups", "deny") &&
         write_file("/proc/self/uid_map", users) && write_file("/proc/self/gid_map", groups);
}

/* Some hosts let a process enter the namespace, but deny the id mapping. It cannot leave, so a child tries first. */
static bool user_namespace_works(void) {
  pid_t probe = fork();
  if (probe == 0) _exit(enter_user_namespace() ? 0 : 1);
  int status;
  return probe > 0 && waitpid(probe, &status, 0) == probe && status == 0;
}

/* PID 1 kills all other processes for each byte it gets. It exits with the supervisor, which empties the namespace. */
static void run_init(int socket) {
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) close(fd);
  signal(SIGCHLD, SIG_IGN);
  char byte;
  while (getpid() == 1 && read(socket, &byte, 1) == 1) {
    kill(-1, SIGKILL);
    while (wait(NULL) > 0) continue;
    if (write(socket, &byte, 1) != 1) break;
  }
  _exit(0);
}

static bool start_init(Layers *layers) {
  int sockets[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0) return false;
  layers->init = unshare(CLONE_NEWPID) == 0 ? fork() : -1;
  if (layers->init == 0) {
    close(sockets[0]);
    run_init(sockets[1]);
  }
  close(sockets[1]);
  layers->init_socket = sockets[0];
  return layers->init > 0;
}

void enter_namespaces(Layers *layers) {
  layers->user = layers->user && user_namespace_works() && enter_user_namespace();
  layers->net = layers->net && unshare(CLONE_NEWNET | CLONE_NEWIPC) == 0;
  layers->mount = layers->mount && unshare(CLONE_NEWNS) == 0 && mount(NULL, "/", NULL, MS_REC | MS_SLAVE, NULL) == 0;
  layers->pid = layers->pid && start_init(layers);
}

void kill_all_in_namespace(const Layers *layers) {
  char byte = 0;
  if (write(layers->init_socket, &byte, 1) != 1 || read(layers->init_socket, &byte, 1) != 1) _exit(1);
}

void leave_namespaces(const Layers *layers) {
  if (!layers->pid) return;
  close(layers->init_socket);
  waitpid(layers->init, NULL, 0);
}
