#include <stdio.h>

int main(void) {
  int cents;
  printf("Welcome!\nType a number >= 0 ");
  if (scanf("%d", &cents) != 1 || cents < 0) {
    printf("That is negative.\n");
    return 1;
  }
  printf("%d coins\n", cents / 25 + cents % 25 / 10 + cents % 25 % 10 / 5 + cents % 5);
  return 0;
}
