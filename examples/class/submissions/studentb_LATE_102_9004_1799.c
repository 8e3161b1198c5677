#include <stdio.h>

int main(void) {
  int n, allowed, bishops = 0, rising[20] = {0}, falling[20] = {0};
  scanf("%d", &n);
  for (int row = 0; row < n; row++)
    for (int column = 0; column < n; column++) {
      scanf("%d", &allowed);
      if (!allowed || rising[row + column] || falling[row - column + n]) continue;
      rising[row + column] = falling[row - column + n] = 1;
      bishops++;
    }
  printf("%d\n", bishops);
}
