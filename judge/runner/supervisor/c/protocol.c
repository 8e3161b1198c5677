/*
 * A request is a 32-bit little-endian length, then that many bytes of NUL-terminated keys and values in turn. The key
 * "job" opens a job. A length of zero cancels the request in flight.
 */
#include "supervisor.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

void *exit_if_null(void *memory) {
  if (!memory) exit(1);
  return memory;
}

static bool read_exactly(void *target, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t got = read(STDIN_FILENO, (char *)target + done, size - done);
    if (got <= 0) return false;
    done += (size_t)got;
  }
  return true;
}

void append(List *list, char *item) {
  list->items = exit_if_null(realloc(list->items, (list->count + 2) * sizeof(char *)));
  list->items[list->count++] = item;
  list->items[list->count] = NULL;
}

/* Frees a list that owns its strings. */
void free_list(List *list) {
  for (size_t i = 0; i < list->count; i++) free(list->items[i]);
  free(list->items);
  *list = (List){0};
}

static void set_field(Job *job, const char *key, char *value) {
  if (strcmp(key, "arg") == 0) append(&job->argv, value);
  else if (strcmp(key, "env") == 0) append(&job->env, value);
  else if (strcmp(key, "read") == 0) append(&job->readable, value);
  else if (strcmp(key, "cwd") == 0) job->cwd = value;
  else if (strcmp(key, "stdin") == 0) job->stdin_path = value;
  else if (strcmp(key, "stdout") == 0) job->stdout_path = value;
  else if (strcmp(key, "stderr") == 0) job->stderr_path = value;
  else if (strcmp(key, "cpuUs") == 0) job->cpu_us = atoll(value);
  else if (strcmp(key, "wallUs") == 0) job->wall_us = atoll(value);
  else if (strcmp(key, "memoryBytes") == 0) job->memory_bytes = atoll(value);
  else if (strcmp(key, "outputBytes") == 0) job->output_bytes = atoll(value);
  else if (strcmp(key, "folderBytes") == 0) job->folder_bytes = atoll(value);
  else if (strcmp(key, "processes") == 0) job->may_start_processes = atoi(value);
  else if (strcmp(key, "typed") == 0) job->typed = atoi(value);
  else if (strcmp(key, "server") == 0) job->is_server = atoi(value);
}

Message read_message(Request *request) {
  unsigned char header[4];
  if (!read_exactly(header, sizeof header)) return MESSAGE_END;
  size_t size = header[0] | header[1] << 8 | header[2] << 16 | (size_t)header[3] << 24;
  if (size == 0) return MESSAGE_CANCEL;

  *request = (Request){.text = exit_if_null(calloc(size + 2, 1))};
  if (!read_exactly(request->text, size)) return MESSAGE_END;
  for (char *key = request->text; key < request->text + size;) {
    char *value = key + strlen(key) + 1;
    if (strcmp(key, "job") == 0 && request->count < MAX_JOBS) request->count++;
    else if (request->count > 0) set_field(&request->jobs[request->count - 1], key, value);
    key = value + strlen(value) + 1;
  }
  return MESSAGE_JOBS;
}

void free_request(Request *request) {
  for (int i = 0; i < request->count; i++) {
    free(request->jobs[i].argv.items);
    free(request->jobs[i].env.items);
    free(request->jobs[i].readable.items);
  }
  free(request->text);
}

void write_greeting(const Layers *layers) {
  printf("{\"user-namespace\":%d,\"pid-namespace\":%d,\"net-namespace\":%d,\"mount-namespace\":%d,"
         "\"landlock\":%d,\"private-root\":%d,\"seccomp\":%d}\n",
         layers->user, layers->pid, layers->net, layers->mount, layers->landlock, layers->root, layers->seccomp);
  fflush(stdout);
}

static void write_reads(const Terminal *terminal) {
  printf(",\"reads\":[");
  for (size_t i = 0; i < terminal->read_count; i++)
    printf("%s[%lld,%lld]", i > 0 ? "," : "", (long long)terminal->reads[i].printed, (long long)terminal->reads[i].typed);
  putchar(']');
}

static void write_result(const Run *run) {
  if (run->failed_step) {
    printf("{\"failure\":\"%s: %s\"}", run->failed_step, strerror(run->failed_errno));
    return;
  }
  printf("{\"exitCode\":%d,\"signal\":%d,\"stoppedFor\":\"%s\",\"cpuUs\":%lld,\"wallUs\":%lld,\"memoryBytes\":%lld,"
         "\"outputBytes\":%lld,\"unprompted\":%d,\"diskFull\":%d",
         WIFEXITED(run->status) ? WEXITSTATUS(run->status) : -1, WIFSIGNALED(run->status) ? WTERMSIG(run->status) : 0,
         run->stopped_for ? run->stopped_for : "", (long long)run->cpu_us, (long long)run->wall_us,
         (long long)run->memory_bytes, (long long)run->output_bytes, run->ended_unprompted, run->disk_full);
  if (run->terminal) write_reads(run->terminal);
  putchar('}');
}

void write_results(const Run *runs, int count) {
  putchar('[');
  for (int i = 0; i < count; i++) {
    if (i > 0) putchar(',');
    write_result(&runs[i]);
  }
  puts("]");
  fflush(stdout);
}
