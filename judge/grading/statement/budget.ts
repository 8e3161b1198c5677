/** The statement is past a limit, so nobody can tell in good time what it hides. */
export class StatementError extends Error {}

/** Returns a function that counts work, and throws when there is more than `most` of it. */
export function createBudget(most: number, message: string): (amount?: number) => void {
  let left = most;
  return (amount = 1) => {
    left -= amount;
    if (left < 0) throw new StatementError(message);
  };
}
