/*
 * Usage: supervisor SCRATCH_FOLDER [LAYER...], where each LAYER is one to try.
 * `supervisor --read FILE...` is the program with which the judge tests confinement. It prints what it can read.
 */
#include "supervisor.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

static bool is_asked(char **arguments, const char *layer) {
  for (; *arguments; arguments++)
    if (strcmp(*arguments, layer) == 0) return true;
  return false;
}

static bool seccomp_works(void) {
  pid_t probe = fork();
  if (probe == 0) _exit(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && restrict_calls(false) ? 0 : 1);
  int status;
  return probe > 0 && waitpid(probe, &status, 0) == probe && status == 0;
}

static Layers set_up_layers(const char *scratch, char **asked) {
  Layers layers = {
      .user = is_asked(asked, "user-namespace"),
      .pid = is_asked(asked, "pid-namespace"),
      .net = is_asked(asked, "net-namespace"),
      .mount = is_asked(asked, "mount-namespace"),
      .seccomp = is_asked(asked, "seccomp") && seccomp_works(),
      .landlock_abi = landlock_abi(),
  };
  layers.landlock = is_asked(asked, "landlock") && layers.landlock_abi > 0;
  enter_namespaces(&layers);
  layers.mount = layers.mount && set_up_private_folders(scratch);
  layers.root = is_asked(asked, "private-root") && layers.mount && !layers.landlock && set_up_private_root(scratch);
  return layers;
}

/* Programs inherit these settings. Random addresses and huge pages would make a program differ between runs. */
static void make_runs_repeatable(void) {
  personality(ADDR_NO_RANDOMIZE);
  prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
}

static int open_child_signals(void) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  sigprocmask(SIG_BLOCK, &signals, NULL);
  return signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
}

static bool serve(const Request *request, const Layers *layers, int child_signals) {
  Run runs[MAX_JOBS];
  for (int i = 0; i < request->count; i++) {
    runs[i] = (Run){.job = &request->jobs[i], .stdio = {-1, -1, -1}, .stat_fd = -1, .ended = true};
    if (runs[i].job->folder_bytes > 0) runs[i].scan.folder = realpath(runs[i].job->cwd, NULL);
  }

  bool launched = open_stdio(runs, request->count);
  if (launched && layers->root) launched = prepare_private_roots(runs, request->count);
  else if (launched && layers->mount && !prepare_private_folders(request->jobs, request->count))
    launched = fail_run(&runs[0], "mounting its scratch folder");
  for (int i = 0; i < request->count && launched; i++) launched = launch(&runs[i], layers);
  bool judge_is_alive = watch(runs, request->count, layers, child_signals);

  for (int i = 0; i < request->count; i++) {
    for (size_t fd = 0; fd < COUNT_OF(runs[i].stdio); fd++) close(runs[i].stdio[fd]);
    close(runs[i].stat_fd);
    free(runs[i].scan.folder);
  }
  if (layers->root) release_private_roots(runs, request->count, layers);
  if (judge_is_alive) write_results(runs, request->count);
  close_terminal(runs[0].terminal);
  return judge_is_alive;
}

/* A descriptor that the judge inherited would pass on to programs, and one of a folder would lead out of a root. */
static void close_inherited_descriptors(void) {
  DIR *folder = opendir("/proc/self/fd");
  if (!folder) return;
  for (struct dirent *entry; (entry = readdir(folder));) {
    int fd = atoi(entry->d_name);
    if (fd > STDERR_FILENO && fd != dirfd(folder)) close(fd);
  }
  closedir(folder);
}

static int print_files(char **paths) {
  for (; *paths; paths++) {
    FILE *file = fopen(*paths, "r");
    for (int byte; file && (byte = getc(file)) != EOF;) putchar(byte);
  }
  return 0;
}

int main(int argc, char **argv) {
  if (argc < 2) return 2;
  if (strcmp(argv[1], "--read") == 0) return print_files(argv + 2);
  const char *scratch = argv[1];
  close_inherited_descriptors();
  signal(SIGPIPE, SIG_IGN);
  prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);
  make_runs_repeatable();
  Layers layers = set_up_layers(scratch, argv + 2);
  int child_signals = open_child_signals();
  int own_stat = open_stat(getpid());
  if (child_signals < 0 || own_stat < 0) {
    perror("the supervisor needs signalfd and /proc");
    return 1;
  }
  close(own_stat);
  write_greeting(&layers);

  for (bool serving = true; serving;) {
    Request request;
    Message message = read_message(&request);
    /* This cancellation arrived after its job had finished, so it is ignored. */
    if (message == MESSAGE_CANCEL) continue;
    if (message == MESSAGE_END) break;
    serving = serve(&request, &layers, child_signals);
    free_request(&request);
  }
  leave_namespaces(&layers);
  return 0;
}
