/*
 * Which system calls a program may make. A denied call fails; it does not kill. The calls up to Linux 5.0 are a closed
 * set, of which we deny the harmful. Every later one is unknown (ENOSYS, which runtimes expect) unless named here.
 */
#include "supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#if defined(__x86_64__) || (defined(__aarch64__) && !defined(__AARCH64EB__))

#ifdef __x86_64__
#define OWN_ARCH AUDIT_ARCH_X86_64
#define ON_X86(...) __VA_ARGS__
#else
#define OWN_ARCH AUDIT_ARCH_AARCH64
#define ON_X86(...)
#endif

#define ALLOW SECCOMP_RET_ALLOW
#define FAIL(code) (SECCOMP_RET_ERRNO | (code))
#define ALL_BITS UINT32_MAX

enum { FIRST_MODERN_CALL = 424, CALL_CLOSE_RANGE = 436, CALL_FACCESSAT2 = 439, CALL_EPOLL_PWAIT2 = 441 };
enum { SOCKET_TYPE_BITS = 0xf, MAX_INSTRUCTIONS = 512 };

static const uint32_t FREQUENT_CALLS[] = {SYS_read, SYS_write, SYS_writev, SYS_futex, SYS_brk, SYS_mmap};
static const uint32_t MODERN_CALLS[] = {CALL_CLOSE_RANGE, CALL_FACCESSAT2, CALL_EPOLL_PWAIT2};

static const uint32_t DENIED_CALLS[] = {
    /* The network, and other processes. */
    SYS_socket, SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_kcmp, SYS_setpriority, SYS_ioprio_set,
    SYS_migrate_pages, SYS_move_pages, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo,
    /* Leaving the process group or the namespaces. */
    SYS_setsid, SYS_setpgid, SYS_unshare, SYS_setns, SYS_mount, SYS_umount2, SYS_pivot_root, SYS_chroot,
    /* Storage that outlives a run, or that its memory does not count. */
    SYS_memfd_create, SYS_shmget, SYS_shmat, SYS_shmctl, SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl, SYS_semget,
    SYS_semop, SYS_semtimedop, SYS_semctl, SYS_mq_open, SYS_mq_unlink, SYS_add_key, SYS_request_key, SYS_keyctl,
    /* Reaching files past Landlock. */
    SYS_truncate, SYS_inotify_add_watch, SYS_fanotify_init, SYS_open_by_handle_at, SYS_getxattr, SYS_lgetxattr,
    /* The kernel's own affairs. */
    SYS_bpf, SYS_perf_event_open, SYS_userfaultfd, SYS_syslog, SYS_sync, SYS_syncfs, SYS_quotactl};

/* Landlock does not cover a file's mode, owner, times or attributes. */
static const uint32_t METADATA_CALLS[] = {
    SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat, SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr,
    SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr,
    ON_X86(SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat)};

/* Their first argument is a process, where 0 is the caller. */
static const uint32_t CALLS_ON_A_PROCESS[] = {SYS_prlimit64, SYS_sched_setaffinity, SYS_sched_setscheduler,
                                              SYS_sched_setparam, SYS_sched_setattr};
static const uint32_t SIGNAL_CALLS[] = {SYS_kill, SYS_tkill, SYS_tgkill};
static const uint32_t HARMLESS_IOCTLS[] = {FIONREAD, FIONBIO, FIOCLEX, FIONCLEX};
static const uint32_t SIGNALLING_FCNTLS[] = {F_SETOWN, F_SETOWN_EX, F_SETLEASE, F_NOTIFY};
/* A datagram pair could be aimed at any socket of the machine. */
static const uint32_t PAIRED_SOCKET_TYPES[] = {SOCK_STREAM, SOCK_SEQPACKET};

typedef struct {
  struct sock_filter code[MAX_INSTRUCTIONS];
  unsigned short length;
} Filter;

/* Whether the low half of an argument, masked, is one of the values. */
typedef struct {
  size_t argument;
  uint32_t mask;
  const uint32_t *values;
  size_t count;
} Test;

#define AMONG(argument, mask, values) ((Test){argument, mask, values, COUNT_OF(values)})
#define EQUALS(argument, mask, value) ((Test){argument, mask, (uint32_t[]){value}, 1})

static void emit(Filter *filter, uint16_t operation, uint32_t operand, size_t if_true, size_t if_false) {
  filter->code[filter->length++] = (struct sock_filter){operation, (uint8_t)if_true, (uint8_t)if_false, operand};
}

static void load(Filter *filter, size_t offset) {
  emit(filter, BPF_LD | BPF_W | BPF_ABS, (uint32_t)offset, 0, 0);
}

static void answer(Filter *filter, uint32_t action) {
  emit(filter, BPF_RET | BPF_K, action, 0, 0);
}

static void answer_among(Filter *filter, const uint32_t *values, size_t count, uint32_t action) {
  for (size_t i = 0; i < count; i++) emit(filter, BPF_JMP | BPF_JEQ | BPF_K, values[i], count - 1 - i, i + 1 == count);
  answer(filter, action);
}

static void answer_by_test(Filter *filter, uint32_t call, Test test, uint32_t if_true, uint32_t if_false) {
  emit(filter, BPF_JMP | BPF_JEQ | BPF_K, call, 0, test.count + 4);
  load(filter, offsetof(struct seccomp_data, args) + test.argument * sizeof(uint64_t));
  emit(filter, BPF_ALU | BPF_AND | BPF_K, test.mask, 0, 0);
  answer_among(filter, test.values, test.count, if_true);
  answer(filter, if_false);
}

static void keep_to_one_process(Filter *filter) {
  const uint32_t itself[] = {0, (uint32_t)syscall(SYS_getpid)};
  for (size_t i = 0; i < COUNT_OF(SIGNAL_CALLS); i++)
    answer_by_test(filter, SIGNAL_CALLS[i], AMONG(0, ALL_BITS, itself), ALLOW, FAIL(EPERM));
  answer_by_test(filter, SYS_clone, EQUALS(0, CLONE_THREAD, CLONE_THREAD), ALLOW, FAIL(EPERM));
  ON_X86(answer_among(filter, (uint32_t[]){SYS_fork, SYS_vfork}, 2, FAIL(EPERM));)
}

bool restrict_calls(bool may_start_processes) {
  Filter filter;
  filter.length = 0;
  load(&filter, offsetof(struct seccomp_data, arch));
  emit(&filter, BPF_JMP | BPF_JEQ | BPF_K, OWN_ARCH, 1, 0);
  answer(&filter, FAIL(ENOSYS));
  load(&filter, offsetof(struct seccomp_data, nr));
  answer_among(&filter, FREQUENT_CALLS, COUNT_OF(FREQUENT_CALLS), ALLOW);
  /* The kernel tries a new filter on every call number, to note the calls that need no check. That takes longer than
   * a short program saves by it, and each try ends where an argument is loaded. */
  load(&filter, offsetof(struct seccomp_data, args));
  load(&filter, offsetof(struct seccomp_data, nr));
  answer_among(&filter, MODERN_CALLS, COUNT_OF(MODERN_CALLS), ALLOW);
  emit(&filter, BPF_JMP | BPF_JGE | BPF_K, FIRST_MODERN_CALL, 0, 1);
  answer(&filter, FAIL(ENOSYS));

  answer_among(&filter, DENIED_CALLS, COUNT_OF(DENIED_CALLS), FAIL(EPERM));
  /* Linkers give up when they cannot mark their output executable, so a build is told that it worked. */
  answer_among(&filter, METADATA_CALLS, COUNT_OF(METADATA_CALLS), FAIL(may_start_processes ? 0 : EPERM));
  answer_among(&filter, (uint32_t[]){SYS_fallocate}, 1, FAIL(EOPNOTSUPP));
  for (size_t i = 0; i < COUNT_OF(CALLS_ON_A_PROCESS); i++)
    answer_by_test(&filter, CALLS_ON_A_PROCESS[i], EQUALS(0, ALL_BITS, 0), ALLOW, FAIL(EPERM));
  answer_by_test(&filter, SYS_ioctl, AMONG(1, ALL_BITS, HARMLESS_IOCTLS), ALLOW, FAIL(ENOTTY));
  answer_by_test(&filter, SYS_fcntl, AMONG(1, ALL_BITS, SIGNALLING_FCNTLS), FAIL(EPERM), ALLOW);
  answer_by_test(&filter, SYS_socketpair, AMONG(1, SOCKET_TYPE_BITS, PAIRED_SOCKET_TYPES), ALLOW, FAIL(EPERM));
  answer_by_test(&filter, SYS_prctl, EQUALS(0, ALL_BITS, PR_SET_PDEATHSIG), FAIL(EPERM), ALLOW);
  /* Before Linux 6.2, Landlock lets a file that may be read be emptied by opening it so. */
  Test truncates_unwritten = EQUALS(2, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC);
  answer_by_test(&filter, SYS_openat, truncates_unwritten, FAIL(EACCES), ALLOW);
  ON_X86(truncates_unwritten.argument = 1; answer_by_test(&filter, SYS_open, truncates_unwritten, FAIL(EACCES), ALLOW);)
  if (!may_start_processes) keep_to_one_process(&filter);
  answer(&filter, ALLOW);

  /* Without the flag, older kernels switch on a speculation guard that slows the program by a varying amount. */
  struct sock_fprog program = {filter.length, filter.code};
  return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program) == 0;
}

#else

bool restrict_calls(bool may_start_processes) {
  (void)may_start_processes;
  errno = ENOSYS;
  return false;
}

#endif
