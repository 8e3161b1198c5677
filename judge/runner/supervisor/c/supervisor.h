/*
 * The process model.
 *
 *   judge (Node) ── pipe ── supervisor ─┬─ init        PID 1 of the pid namespace; kills leftover processes
 *                                       ├─ program     a session of its own, under Landlock and seccomp
 *                                       └─ interactor  only in an interaction; talks to the program over pipes
 *
 * One supervisor serves one worker of the judge. It enters its namespaces once, then takes requests on stdin and answers
 * each with a line of JSON on stdout. It starts, limits and measures; it never judges. When stdin closes, which it does
 * however the judge ends, the supervisor kills what it started and exits.
 */
#ifndef SUPERVISOR_H
#define SUPERVISOR_H

#define _GNU_SOURCE
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/types.h>

#include "kernel.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { MAX_JOBS = 2, SCRATCH_BYTES = 64 << 20, BYTES_PER_BLOCK = 512, OPEN_FILES = 1024, MAX_SIZED_MAPPINGS = 8 };

/* The layers of isolation that are active. */
typedef struct {
  bool user, pid, net, mount, landlock, seccomp;
  int landlock_abi;
  pid_t init;
  int init_socket;
} Layers;

/* A list of strings that ends with NULL. */
typedef struct {
  char **items;
  size_t count;
} List;

typedef struct {
  List argv, env, readable;
  const char *cwd, *stdin_path, *stdout_path, *stderr_path;
  int64_t cpu_us, wall_us, memory_bytes, output_bytes;
  int64_t folder_bytes; /* The bytes that may be written under cwd; 0 where the file system limits that itself. */
  bool may_start_processes;
} Job;

typedef struct {
  char *text;
  Job jobs[MAX_JOBS];
  int count;
} Request;

typedef struct {
  uint64_t inode;
  int64_t bytes;
  bool seen;
} Mapping;

/* The state of memory.c. Only the mappings are remembered from one scan to the next. */
typedef struct {
  char *folder; /* The real path of the folder whose unlinked files count, or NULL. */
  uint64_t files[OPEN_FILES];
  Mapping mappings[MAX_SIZED_MAPPINGS];
  size_t file_count, mapping_count;
  bool too_many_mappings;
  int64_t unlinked_bytes;
} MemoryScan;

typedef struct {
  MemoryScan *scan;
  int64_t cpu_us, memory_bytes;
  int threads;
} Usage;

typedef struct {
  const Job *job;
  int stdio[3]; /* The supervisor closes these. interaction.c explains why they stay open. */
  pid_t pid;
  int stat_fd;
  bool ended, ended_unprompted, disk_full;
  int status;
  const char *stopped_for;
  bool starved; /* The program has waited too long for a processor. */
  int64_t started_us, polled_us, paused_us, ready_us;
  int64_t wall_us, cpu_us, memory_bytes, output_bytes;
  int idle_polls;
  MemoryScan scan;
  const char *failed_step; /* This is set when the supervisor, not the program, failed. */
  int failed_errno;
} Run;

typedef enum { MESSAGE_JOBS, MESSAGE_CANCEL, MESSAGE_END } Message;

/* protocol.c */
void *exit_if_null(void *memory);
void append(List *list, char *item);
Message read_message(Request *request);
void free_request(Request *request);
void write_greeting(const Layers *layers);
void write_results(const Run *runs, int count);

/* namespaces.c */
void enter_namespaces(Layers *layers);
void kill_all_in_namespace(const Layers *layers);
void leave_namespaces(const Layers *layers);

/* private-folders.c */
enum { MAX_WRITABLE = 3 };
bool set_up_private_folders(const char *scratch);
bool works_in_scratch(const Job *job);
bool prepare_private_folders(const Job *jobs, int count);
bool enter_private_folders(const Job *job, List *writable);
bool find_private_path(const char *path, char *inside);
bool make_folder(const char *inside, mode_t mode);

/* private-paths.c */
void copy_paths(int tmpfs, const List *texts);

/* memory.c: measure_memory returns the memory that a process holds, in bytes. */
void begin_scan(MemoryScan *scan);
int64_t measure_memory(MemoryScan *scan, pid_t thread, int64_t faults);

/* scratch.c */
bool is_within(const char *path, const char *folder);
bool folder_exceeds(const char *path, int64_t bytes);

/* landlock.c */
int landlock_abi(void);
bool restrict_files(const Job *job, const List *writable, int abi);

/* seccomp.c */
bool restrict_calls(bool may_start_processes);

/* launch.c */
bool open_stdio(Run *runs, int count);
bool launch(Run *run, const Layers *layers);
bool fail_run(Run *run, const char *step);

/* usage.c */
int64_t now_us(void);
int open_stat(pid_t pid);
void add_usage(Usage *usage, pid_t pid, int stat_fd);
void add_usage_below(Usage *usage, pid_t pid);
int64_t stack_bytes(pid_t pid);
bool is_asleep(pid_t pid);
bool holds_pipe(pid_t pid, int pipe_fd);
size_t list_children(pid_t pid, pid_t *children, size_t capacity);

/* interaction.c */
void poll_interaction(Run *run, Run *other);

/* watch.c: watch returns false when the judge has ended. */
bool watch(Run *runs, int count, const Layers *layers, int child_signals);

#endif
