// The classic first attempt: fill the board row by row, and keep three lists of the lines that queens hold.
// Cost: O(N!) placements. Each square tried makes an object and searches up to three lists, in O(N).
import { readFileSync } from 'node:fs';

class Queen {
  readonly column: number;
  readonly rising: number;
  readonly falling: number;

  constructor(row: number, column: number) {
    this.column = column;
    this.rising = row + column;
    this.falling = row - column;
  }
}

class Board {
  private readonly columns: number[] = [];
  private readonly risings: number[] = [];
  private readonly fallings: number[] = [];

  attacks(queen: Queen): boolean {
    return (
      this.columns.includes(queen.column) ||
      this.risings.includes(queen.rising) ||
      this.fallings.includes(queen.falling)
    );
  }

  place(queen: Queen): void {
    this.columns.push(queen.column);
    this.risings.push(queen.rising);
    this.fallings.push(queen.falling);
  }

  removeLast(): void {
    this.columns.pop();
    this.risings.pop();
    this.fallings.pop();
  }
}

function countPlacements(size: number): number {
  const board = new Board();

  function countFrom(row: number): number {
    if (row === size) return 1;
    let count = 0;
    for (let column = 0; column < size; column++) {
      const queen = new Queen(row, column);
      if (board.attacks(queen)) continue;
      board.place(queen);
      count += countFrom(row + 1);
      board.removeLast();
    }
    return count;
  }

  return countFrom(0);
}

console.log(countPlacements(Number(readFileSync(0, 'utf8'))));
