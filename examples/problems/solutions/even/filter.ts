export function keepEven(numbers: number[]): number[] {
  return numbers.filter((number) => number % 2 === 0);
}
