/* These functions assemble a seccomp filter. Between rules, the accumulator holds the system call's number. */
#ifndef FILTER_H
#define FILTER_H

#include "supervisor.h"

enum { MAX_INSTRUCTIONS = 512 };

typedef struct {
  Instruction code[MAX_INSTRUCTIONS];
  unsigned short length;
  bool overflowed;
} Filter;

/* A test holds if the low half of an argument, after masking, is one of the values. */
typedef struct {
  size_t argument;
  uint32_t mask;
  const uint32_t *values;
  size_t count;
} Test;

#define AMONG(argument, mask, values) ((Test){argument, mask, values, COUNT_OF(values)})
#define EQUALS(argument, mask, value) ((Test){argument, mask, (uint32_t[]){value}, 1})

static void emit(Filter *filter, uint16_t operation, uint32_t operand, size_t if_true, size_t if_false) {
  if (filter->length == MAX_INSTRUCTIONS || if_true > UINT8_MAX || if_false > UINT8_MAX) filter->overflowed = true;
  else filter->code[filter->length++] = (Instruction){operation, (uint8_t)if_true, (uint8_t)if_false, operand};
}

static void load(Filter *filter, size_t offset) {
  emit(filter, BPF_LOAD, (uint32_t)offset, 0, 0);
}

static void answer(Filter *filter, uint32_t action) {
  emit(filter, BPF_RETURN, action, 0, 0);
}

static void answer_among(Filter *filter, const uint32_t *values, size_t count, uint32_t action) {
  for (size_t i = 0; i < count; i++) emit(filter, BPF_IF_EQUAL, values[i], count - 1 - i, i + 1 == count);
  answer(filter, action);
}

/* Begins a rule. The caller must add one instruction, which runs if the test fails. */
static void begin_rule(Filter *filter, uint32_t call, Test test, uint32_t action) {
  emit(filter, BPF_IF_EQUAL, call, 0, test.count + 4);
  load(filter, offsetof(SystemCall, arguments) + test.argument * sizeof(uint64_t));
  emit(filter, BPF_MASK, test.mask, 0, 0);
  answer_among(filter, test.values, test.count, action);
}

static void answer_by_test(Filter *filter, uint32_t call, Test test, uint32_t if_true, uint32_t if_false) {
  begin_rule(filter, call, test, if_true);
  answer(filter, if_false);
}

/* The filter returns `action` if the test holds, and otherwise goes on to the later rules. */
static void answer_if(Filter *filter, uint32_t call, Test test, uint32_t action) {
  begin_rule(filter, call, test, action);
  load(filter, offsetof(SystemCall, number));
}

#endif
