/* Parts of the kernel's interface, spelled out because musl comes without the <linux/...> headers. */
#ifndef KERNEL_H
#define KERNEL_H

#include <stdint.h>

enum { CAPABILITY_VERSION_3 = 0x20080522 };

typedef struct {
  uint32_t version;
  int pid;
} CapabilityHeader;

typedef struct {
  uint32_t effective, permitted, inheritable;
} Capabilities;

enum { CALL_MOUNT_SETATTR = 442, WHOLE_TREE = 0x8000, MOUNT_READ_ONLY = 1 };

typedef struct {
  uint64_t set, clear, propagation, user_namespace;
} MountAttributes;

/* Classic BPF. Each operation takes a constant. */
enum { BPF_LOAD = 0x20, BPF_MASK = 0x54, BPF_IF_EQUAL = 0x15, BPF_IF_AT_LEAST = 0x35, BPF_RETURN = 0x06 };

typedef struct {
  uint16_t operation;
  uint8_t if_true, if_false;
  uint32_t operand;
} Instruction;

typedef struct {
  unsigned short length;
  const Instruction *code;
} FilterProgram;

/* What a seccomp filter is given. */
typedef struct {
  uint32_t number, architecture;
  uint64_t instruction_pointer, arguments[6];
} SystemCall;

enum { SET_MODE_FILTER = 1, ALLOW_SPECULATION = 4, RETURN_ALLOW = 0x7fff0000, RETURN_ERRNO = 0x50000 };
#define ARCHITECTURE_X86_64 0xc000003eu
#define ARCHITECTURE_ARM64 0xc00000b7u

#endif
