#include <stdio.h>

int n;

int place(int row, int taken, int rising, int falling) {
  if (row == n) return 1;
  int total = 0;
  for (int open = ~(taken | rising >> row | falling >> (n - row)) & ((1 << n) - 1); open; open &= open - 1) {
    int column = __builtin_ctz(open);
    total += place(row + 1, taken | 1 << column, rising | 1 << (row + column), falling | 1 << (n - row + column));
  }
  return total;
}

int main(void) {
  scanf("%d", &n);
  printf("%d\n", place(0, 0, 0, 0));
}
