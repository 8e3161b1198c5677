/*
 * The process model.
 *
 *   judge (Node) ── pipe ── supervisor ─┬─ init        PID 1 of the pid namespace; kills leftover processes
 *                                       ├─ program     a session of its own, under seccomp, and Landlock or a private root
 *                                       └─ interactor  only in an interaction; talks to the program over pipes
 *
 * One supervisor serves one worker of the judge. It enters its namespaces once, then takes requests on stdin and answers
 * each with a line of JSON on stdout. It starts, limits and measures; it never judges. When stdin closes, which it does
 * however the judge ends, the supervisor kills what it started and exits.
 */
#ifndef SUPERVISOR_H
#define SUPERVISOR_H

#define _GNU_SOURCE
#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/types.h>

#include "kernel.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { MAX_JOBS = 2, SCRATCH_BYTES = 64 << 20, BYTES_PER_BLOCK = 512, OPEN_FILES = 1024, MAX_SIZED_MAPPINGS = 8 };
enum { MAX_LISTED = 256, MAX_READS = 10000 };

/* The layers of isolation that are active. */
typedef struct {
  bool user, pid, net, mount, landlock, root, seccomp;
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
  bool may_start_processes, typed;
  /* It mostly waits, so it is polled less often. */
  bool is_server;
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

/* A tmpfs that holds copies of the folders and links on the way to some of the machine's paths. */
typedef struct {
  int tmpfs;
  List folders; /* The folders that the supervisor made in the tmpfs. */
  /* Writes a real path's place in the tmpfs to `inside`. It returns false if the path has none. */
  bool (*find_place)(const char *path, char *inside);
} Mirror;

/* A private root, in a mount namespace of its own. */
typedef struct {
  Mirror mirror;
  int namespace, runs;
  uint64_t needs, scratch_state, temporary_state;
  uint64_t last_used; /* This is 0 where there is no root. */
  bool has_input, has_whole_proc;
  char working_folder[PATH_MAX];
} Root;

/* Real paths, as seen from outside a private root. The last three lie in the scratch folder. */
typedef struct {
  const char *scratch, *base, *root, *input;
} RootPaths;

/* The bytes that had been printed and typed when a program waited for input. */
typedef struct {
  int64_t printed, typed;
} Read;

/* The state of terminal.c. */
typedef struct {
  int master, slave;
  FILE *input;
  char keys[2048]; /* A terminal holds a line of 4,096 bytes at most. */
  size_t key_count, keys_sent;
  bool in_line;
  int64_t printed, taken, ends;
  int64_t turn_us, typed_us, active_us, waited_us;
  Read *reads;
  size_t read_count;
} Terminal;

/* With a timer, the program may yet print more by itself. */
typedef enum { WAITS_NOT, WAITS, WAITS_WITH_TIMER } Waiting;

typedef struct {
  const Job *job;
  Terminal *terminal; /* This is NULL unless the input is typed. */
  Root *root;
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
void free_list(List *list);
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
bool enter_own_namespace(void);
bool mount_scratch_space(const char *target);

/* mirror.c: a program may pass through a folder with PASSAGE_MODE, but not list it or write in it. */
enum { PASSAGE_MODE = 0111 };
bool make_folder(Mirror *mirror, const char *inside, mode_t mode);
void copy_paths(Mirror *mirror, const List *texts);
bool reset_folder_times(const Mirror *mirror, const char *prefix);
uint64_t hash_folders(const Mirror *mirror, const char *prefix);
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t count);
void clear_mirror(Mirror *mirror);

/* private-root.c */
bool set_up_private_root(const char *scratch);
bool prepare_private_roots(Run *runs, int count);
bool enter_private_root(Root *root, const Job *job, const Layers *layers);
void release_private_roots(const Run *runs, int count, const Layers *layers);

/* root-mounts.c */
#define ROOT_SPACE "space"
#define ROOT_SCRATCH ROOT_SPACE "/work"
#define ROOT_INPUT "/proc/input"
bool fill_root(Root *root, const RootPaths *paths, const Job *job);
bool mount_working_folder(Root *root, const RootPaths *paths, const char *folder);
bool make_read_only(const char *path);

/* root-proc.c */
bool mount_proc(Root *root, const RootPaths *paths, bool for_children);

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
int open_thread_file(pid_t pid, pid_t thread, const char *name);
size_t list_threads(pid_t pid, pid_t *threads);
void add_usage(Usage *usage, pid_t pid, int stat_fd);
void add_usage_below(Usage *usage, pid_t pid);
int64_t stack_bytes(pid_t pid);
bool is_asleep(pid_t pid);
bool holds_pipe(pid_t pid, int pipe_fd);
size_t list_children(pid_t pid, pid_t *children, size_t capacity);

/* interaction.c */
void poll_interaction(Run *run, Run *other);

/* terminal.c: attend_terminal returns how soon it should be called again, in microseconds. */
bool open_terminal(Run *run);
int64_t attend_terminal(Run *run);
bool copy_output(Run *run);
void close_terminal(Terminal *terminal);

/* waiting.c */
Waiting find_waiting(pid_t pid, int terminal);

/* watch.c: watch returns false when the judge has ended. */
bool watch(Run *runs, int count, const Layers *layers, int child_signals);

#endif
