/*
 * This file limits a program's system calls. A denied call fails; it does not kill. Of the calls up to Linux 5.0, the
 * harmful ones are denied. Every later call fails as unknown (ENOSYS, which runtimes expect) unless it is named here.
 */
#include "supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#if defined(__x86_64__) || (defined(__aarch64__) && !defined(__AARCH64EB__))

#include "filter.h"

#ifdef __x86_64__
#define OWN_ARCH ARCHITECTURE_X86_64
#define ON_X86(...) __VA_ARGS__
#else
#define OWN_ARCH ARCHITECTURE_ARM64
#define ON_X86(...)
#endif

#define ALLOW RETURN_ALLOW
#define FAIL(code) (RETURN_ERRNO | (code))
/* The call does nothing, and reports success. */
#define IGNORE FAIL(0)
#define ALL_BITS UINT32_MAX

enum { FIRST_MODERN_CALL = 424, CALL_CLOSE_RANGE = 436, CALL_FACCESSAT2 = 439, CALL_EPOLL_PWAIT2 = 441 };
enum { SOCKET_TYPE_BITS = 0xf, CLOSE_IN_OWN_TABLE = 2, ADVICE_PAGE_OUT = 21 };

static const uint32_t FREQUENT_CALLS[] = {SYS_read, SYS_write, SYS_writev, SYS_futex, SYS_brk, SYS_mmap};
static const uint32_t MODERN_CALLS[] = {CALL_FACCESSAT2, CALL_EPOLL_PWAIT2};

static const uint32_t DENIED_CALLS[] = {
    /* These calls reach the network or other processes. */
    SYS_socket, SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_kcmp, SYS_setpriority, SYS_ioprio_set,
    SYS_migrate_pages, SYS_move_pages, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo,
    /* These calls leave the process group or the namespaces. */
    SYS_setsid, SYS_setpgid, SYS_unshare, SYS_setns, SYS_mount, SYS_umount2, SYS_pivot_root, SYS_chroot,
    /* These calls use storage that outlives a run, or that is not counted as its memory. */
    SYS_memfd_create, SYS_shmget, SYS_shmat, SYS_shmctl, SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl, SYS_semget,
    SYS_semop, SYS_semtimedop, SYS_semctl, SYS_mq_open, SYS_mq_unlink, SYS_add_key, SYS_request_key, SYS_keyctl,
    /* This call shows which pages of a shared file are cached, and another run could send a message that way. */
    SYS_mincore,
    /* These calls reach files without a check by Landlock. */
    SYS_truncate, SYS_inotify_add_watch, SYS_fanotify_init, SYS_open_by_handle_at, SYS_getxattr, SYS_lgetxattr,
    /* These calls inspect or control the kernel itself. */
    SYS_bpf, SYS_perf_event_open, SYS_userfaultfd, SYS_syslog, SYS_sync, SYS_syncfs, SYS_quotactl};

/* Landlock does not cover a file's mode, owner, times or attributes. */
static const uint32_t METADATA_CALLS[] = {
    SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat, SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr,
    SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr,
    ON_X86(SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat)};

/* The first argument of these calls is a process, where 0 is the caller. */
static const uint32_t CALLS_ON_A_PROCESS[] = {SYS_prlimit64, SYS_sched_setaffinity, SYS_sched_setscheduler,
                                              SYS_sched_setparam, SYS_sched_setattr};
static const uint32_t SIGNAL_CALLS[] = {SYS_kill, SYS_tkill, SYS_tgkill};
static const uint32_t HARMLESS_IOCTLS[] = {FIONREAD, FIONBIO, FIOCLEX, FIONCLEX};
/* The other fcntl commands send signals, enlarge pipes, or leave marks on a file that another run can read. */
static const uint32_t HARMLESS_FCNTLS[] = {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL,
                                           F_SETFL, F_GETLK, F_OFD_GETLK, F_GETOWN, F_GETPIPE_SZ};
static const uint32_t LOCKING_FCNTLS[] = {F_SETLK, F_SETLKW, F_OFD_SETLK, F_OFD_SETLKW};
/* These calls can keep descriptors or pages in the kernel, where memory.c cannot see them. */
static const uint32_t HIDING_CALLS[] = {SYS_sendmsg, SYS_sendmmsg, SYS_splice, SYS_vmsplice, SYS_tee, SYS_io_setup};
/* The first option would let a program outlive the supervisor, and the second would hide its /proc entry. */
static const uint32_t ESCAPING_PRCTLS[] = {PR_SET_PDEATHSIG, PR_SET_DUMPABLE};
/* Datagram sockets are left out, because they could send to any socket of the machine. */
static const uint32_t PAIRED_SOCKET_TYPES[] = {SOCK_STREAM, SOCK_SEQPACKET};

/* An inherited hard limit cannot be raised. Under one, a program that asks for more stack is told that it worked. */
static void ignore_stack_requests(Filter *filter) {
  struct rlimit stack;
  if (getrlimit(RLIMIT_STACK, &stack) != 0 || stack.rlim_max == RLIM_INFINITY) return;
  answer_if(filter, SYS_setrlimit, EQUALS(0, ALL_BITS, RLIMIT_STACK), IGNORE);
  /* A prlimit call is ignored only if it just sets the limit: both halves of its old-limit pointer are null. */
  const size_t old_limit = offsetof(SystemCall, arguments[3]);
  emit(filter, BPF_IF_EQUAL, SYS_prlimit64, 0, 8);
  load(filter, offsetof(SystemCall, arguments[1]));
  emit(filter, BPF_IF_EQUAL, RLIMIT_STACK, 0, 5);
  load(filter, old_limit);
  emit(filter, BPF_IF_EQUAL, 0, 0, 3);
  load(filter, old_limit + sizeof(uint32_t));
  emit(filter, BPF_IF_EQUAL, 0, 0, 1);
  answer(filter, IGNORE);
  load(filter, offsetof(SystemCall, number));
}

static void keep_to_one_process(Filter *filter) {
  const uint32_t itself[] = {0, (uint32_t)syscall(SYS_getpid)};
  for (size_t i = 0; i < COUNT_OF(SIGNAL_CALLS); i++)
    answer_by_test(filter, SIGNAL_CALLS[i], AMONG(0, ALL_BITS, itself), ALLOW, FAIL(EPERM));
  answer_by_test(filter, SYS_clone, EQUALS(0, CLONE_THREAD | CLONE_FILES, CLONE_THREAD | CLONE_FILES), ALLOW, FAIL(EPERM));
  answer_among(filter, HIDING_CALLS, COUNT_OF(HIDING_CALLS), FAIL(EPERM));
  ON_X86(answer_among(filter, (uint32_t[]){SYS_fork, SYS_vfork}, 2, FAIL(EPERM));)
}

bool restrict_calls(bool may_start_processes) {
  Filter filter;
  filter.length = 0;
  filter.overflowed = false;
  load(&filter, offsetof(SystemCall, architecture));
  emit(&filter, BPF_IF_EQUAL, OWN_ARCH, 1, 0);
  answer(&filter, FAIL(ENOSYS));
  load(&filter, offsetof(SystemCall, number));
  answer_among(&filter, FREQUENT_CALLS, COUNT_OF(FREQUENT_CALLS), ALLOW);
  /* The kernel tries a new filter on every call number, to cache the calls that need no check. That costs a short
   * program more time than it saves. Each try stops when an argument is loaded, so one is loaded here. */
  load(&filter, offsetof(SystemCall, arguments));
  load(&filter, offsetof(SystemCall, number));
  /* A thread with a table of descriptors of its own would hide them from memory.c. */
  answer_by_test(&filter, CALL_CLOSE_RANGE, EQUALS(2, CLOSE_IN_OWN_TABLE, 0), ALLOW, FAIL(EINVAL));
  answer_among(&filter, MODERN_CALLS, COUNT_OF(MODERN_CALLS), ALLOW);
  emit(&filter, BPF_IF_AT_LEAST, FIRST_MODERN_CALL, 0, 1);
  answer(&filter, FAIL(ENOSYS));

  answer_among(&filter, DENIED_CALLS, COUNT_OF(DENIED_CALLS), FAIL(EPERM));
  /* Linkers give up when they cannot mark their output executable, so a build is told that it worked. */
  answer_among(&filter, METADATA_CALLS, COUNT_OF(METADATA_CALLS), may_start_processes ? IGNORE : FAIL(EPERM));
  answer_among(&filter, (uint32_t[]){SYS_fallocate}, 1, FAIL(EOPNOTSUPP));
  ignore_stack_requests(&filter);
  for (size_t i = 0; i < COUNT_OF(CALLS_ON_A_PROCESS); i++)
    answer_by_test(&filter, CALLS_ON_A_PROCESS[i], EQUALS(0, ALL_BITS, 0), ALLOW, FAIL(EPERM));
  answer_by_test(&filter, SYS_ioctl, AMONG(1, ALL_BITS, HARMLESS_IOCTLS), ALLOW, FAIL(ENOTTY));
  /* Every run can see a lock on a file that all may open, such as /dev/null. One process needs no lock. */
  answer_among(&filter, (uint32_t[]){SYS_flock}, 1, IGNORE);
  answer_if(&filter, SYS_fcntl, AMONG(1, ALL_BITS, LOCKING_FCNTLS), IGNORE);
  answer_by_test(&filter, SYS_fcntl, AMONG(1, ALL_BITS, HARMLESS_FCNTLS), ALLOW, FAIL(EPERM));
  answer_by_test(&filter, SYS_setsockopt, EQUALS(2, ALL_BITS, SO_SNDBUF), IGNORE, ALLOW);
  answer_by_test(&filter, SYS_madvise, EQUALS(2, ALL_BITS, ADVICE_PAGE_OUT), IGNORE, ALLOW);
  answer_by_test(&filter, SYS_socketpair, AMONG(1, SOCKET_TYPE_BITS, PAIRED_SOCKET_TYPES), ALLOW, FAIL(EPERM));
  answer_by_test(&filter, SYS_prctl, AMONG(0, ALL_BITS, ESCAPING_PRCTLS), FAIL(EPERM), ALLOW);
  /* Before Linux 6.2, Landlock lets a program empty a read-only file by opening it with O_RDONLY | O_TRUNC. */
  Test truncates_unwritten = EQUALS(2, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC);
  answer_by_test(&filter, SYS_openat, truncates_unwritten, FAIL(EACCES), ALLOW);
  ON_X86(truncates_unwritten.argument = 1; answer_by_test(&filter, SYS_open, truncates_unwritten, FAIL(EACCES), ALLOW);)
  if (!may_start_processes) keep_to_one_process(&filter);
  answer(&filter, ALLOW);
  if (filter.overflowed) {
    errno = E2BIG;
    return false;
  }

  /* Without ALLOW_SPECULATION, older kernels switch on a guard that slows the program by a varying amount. */
  FilterProgram program = {filter.length, filter.code};
  return syscall(SYS_seccomp, SET_MODE_FILTER, ALLOW_SPECULATION, &program) == 0;
}

#else

bool restrict_calls(bool may_start_processes) {
  (void)may_start_processes;
  errno = ENOSYS;
  return false;
}

#endif
