export class Stack {
  private readonly items: number[] = [];

  constructor(private readonly capacity: number) {}

  push(item: number): void {
    if (this.items.length === this.capacity) throw new RangeError('the stack is full');
    this.items.push(item);
  }

  pop(): number {
    const item = this.items.pop();
    if (item === undefined) throw new RangeError('the stack is empty');
    return item;
  }

  size(): number {
    return this.items.length;
  }
}
