/*
 * This file types a program's input one line at a time, each when the program waits for it, and notes how much the
 * program had printed by then. The program's stdin and stdout are a pseudo-terminal, because only then does the C
 * library print a prompt before it reads. Nothing else uses that terminal, and seccomp denies its ioctls, such as
 * TIOCSTI. So `isatty` is false, and no runtime adds colours or edits lines.
 */
#include "supervisor.h"

#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

enum { END_KEY = 4, QUOTE_KEY = 22, COPIES_PER_TURN = 64, MAX_ENDS_NOTED = 16 };
enum { SHORTEST_NAP_US = 100, LONGEST_NAP_US = 5000, TIMER_PATIENCE_US = 3000000 };

/* Lines are passed on unchanged, with no echo and no signals. */
static bool set_modes(int fd) {
  struct termios modes;
  if (tcgetattr(fd, &modes) != 0) return false;
  modes.c_iflag = modes.c_oflag = 0;
  modes.c_lflag = ICANON | IEXTEN;
  memset(modes.c_cc, _POSIX_VDISABLE, sizeof modes.c_cc);
  modes.c_cc[VEOF] = END_KEY;
  modes.c_cc[VLNEXT] = QUOTE_KEY;
  return tcsetattr(fd, TCSANOW, &modes) == 0;
}

bool open_terminal(Run *run) {
  Terminal *terminal = run->terminal = exit_if_null(calloc(1, sizeof(Terminal)));
  terminal->slave = -1;
  terminal->master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK);
  if (terminal->master < 0 || unlockpt(terminal->master) != 0) return false;
  const char *path = ptsname(terminal->master);
  terminal->slave = path ? open(path, O_RDWR | O_NOCTTY | O_CLOEXEC) : -1;
  terminal->input = fopen(run->job->stdin_path, "re");
  return terminal->slave >= 0 && terminal->input && set_modes(terminal->slave);
}

void close_terminal(Terminal *terminal) {
  if (!terminal) return;
  close(terminal->master);
  close(terminal->slave);
  if (terminal->input) fclose(terminal->input);
  free(terminal->reads);
  free(terminal);
}

bool copy_output(Run *run) {
  Terminal *terminal = run->terminal;
  char bytes[4096];
  int copies = 0;
  for (ssize_t count; copies < COPIES_PER_TURN && (count = read(terminal->master, bytes, sizeof bytes)) > 0; copies++) {
    if (write(run->stdio[STDOUT_FILENO], bytes, (size_t)count) != count) run->disk_full = true;
    terminal->printed += count;
  }
  return copies > 0;
}

/* Takes the keys of the next line, or of a part of a long one. At the end of the input, that is the end key alone. */
static void take_keys(Terminal *terminal) {
  size_t count = 0;
  int byte = 0;
  while (byte != '\n' && count < sizeof terminal->keys - 3 && (byte = getc(terminal->input)) != EOF) {
    if (byte == END_KEY || byte == QUOTE_KEY) terminal->keys[count++] = QUOTE_KEY;
    terminal->keys[count++] = (char)byte;
    terminal->taken++;
  }
  if (count == 0 && !terminal->in_line) terminal->ends++;
  /* A last line without a line break gets one, as a person would press Enter. */
  else if (byte == EOF) terminal->keys[count++] = (char)(byte = '\n');
  terminal->in_line = count > 0 && byte != '\n';
  if (byte != '\n') terminal->keys[count++] = END_KEY;
  terminal->key_count = count;
  terminal->keys_sent = 0;
}

static bool send_keys(Terminal *terminal) {
  ssize_t sent = write(terminal->master, terminal->keys + terminal->keys_sent, terminal->key_count - terminal->keys_sent);
  if (sent > 0) terminal->keys_sent += (size_t)sent;
  return terminal->keys_sent == terminal->key_count;
}

static void note_read(Terminal *terminal) {
  if (terminal->read_count % 256 == 0)
    terminal->reads = exit_if_null(realloc(terminal->reads, (terminal->read_count + 256) * sizeof(Read)));
  terminal->reads[terminal->read_count++] = (Read){terminal->printed, terminal->taken};
}

/* Past the most reads that are observed, the rest of the input is given as fast as the program takes it. */
static bool pour_input(Terminal *terminal) {
  bool poured = false;
  for (int lines = 0; lines < 1024 && terminal->ends == 0 && send_keys(terminal); lines++) {
    take_keys(terminal);
    poured = true;
  }
  return poured;
}

/* Returns whether anything happened. The order matters: once a program is seen to wait, all that it printed is there. */
static bool take_turn(Run *run, int64_t now) {
  Terminal *terminal = run->terminal;
  if (copy_output(run)) return true;
  if (terminal->read_count >= MAX_READS && pour_input(terminal)) return true;
  if (terminal->keys_sent < terminal->key_count) return send_keys(terminal);
  struct pollfd unread = {.fd = terminal->slave, .events = POLLIN};
  Waiting waiting = poll(&unread, 1, 0) == 0 ? find_waiting(run->pid, terminal->slave) : WAITS_NOT;
  if (waiting == WAITS_NOT) return false;
  if (copy_output(run)) return true;
  /* The program has waited since the last turn at most, and that time is not its own. */
  terminal->waited_us += now - terminal->turn_us;
  if (waiting == WAITS_WITH_TIMER && now - terminal->typed_us < TIMER_PATIENCE_US) return false;
  bool starts_line = !terminal->in_line;
  if (starts_line && terminal->ends < MAX_ENDS_NOTED && terminal->read_count < MAX_READS) note_read(terminal);
  take_keys(terminal);
  send_keys(terminal);
  /* A program that reads on and on at the end of its input is charged, so that it is stopped. */
  if (terminal->ends > MAX_ENDS_NOTED) terminal->waited_us -= now - terminal->turn_us;
  terminal->typed_us = now;
  return true;
}

int64_t attend_terminal(Run *run) {
  Terminal *terminal = run->terminal;
  int64_t now = now_us();
  if (terminal->turn_us == 0) terminal->turn_us = terminal->typed_us = terminal->active_us = run->started_us;
  if (take_turn(run, now)) terminal->active_us = now;
  terminal->turn_us = now;
  /* The longer a program has been quiet, the less often it is looked at. */
  int64_t nap_us = SHORTEST_NAP_US + (now - terminal->active_us) / 4;
  return nap_us < LONGEST_NAP_US ? nap_us : LONGEST_NAP_US;
}
