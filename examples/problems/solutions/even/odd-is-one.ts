// Wrong: the remainder of a negative odd number is -1.
export function keepEven(numbers: number[]): number[] {
  return numbers.filter((number) => number % 2 !== 1);
}
