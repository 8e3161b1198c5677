import { type KeyType, Numeral, Tuple, TypedMap, type Value } from './values.ts';

/** Everything that walks a value is recursive, so the parser is where the depth is limited. */
export const MAX_DEPTH = 1000;

export type ParsedValue =
  { readonly value: Value } | { readonly fault: 'syntax' | 'depth' | 'size'; readonly offset: number };

interface ParseOptions {
  /** Parsing stops after this many values, which bounds its memory. */
  readonly maxValues?: number;
  /** NaN, Infinity and undefined are refused. */
  readonly isInput?: boolean;
}

const JSON_WORD = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;
const EXTRA_WORD = /NaN|-?Infinity|undefined/y;
const TEXT_KEY = /'[\w.+-]*'/y;
const QUOTE_OR_ESCAPE = /["\\]/g;
const CONSTANTS = new Map<string, Value>([
  ['true', true],
  ['false', false],
  ['null', null],
  ['undefined', undefined],
]);

/** Unlike `JSON.parse`, this keeps every digit of a number, and stops at a limit. */
export function parseValue(text: string, options: ParseOptions = {}): ParsedValue {
  const parser = new Parser(text, options);
  try {
    const value = parser.readValue(0);
    return parser.peek() === undefined ? { value } : { fault: 'syntax', offset: parser.offset };
  } catch (error) {
    if (error instanceof ParseError) return { fault: error.fault, offset: parser.offset };
    throw error;
  }
}

class ParseError extends Error {
  constructor(readonly fault: 'syntax' | 'depth' | 'size') {
    super(fault);
  }
}

class Parser {
  offset = 0;
  #values = 0;

  constructor(
    readonly text: string,
    readonly options: ParseOptions,
  ) {}

  /** Skips white space, and returns the next character. */
  peek(): string | undefined {
    let next = this.text[this.offset];
    while (next === ' ' || next === '\t' || next === '\n' || next === '\r') next = this.text[++this.offset];
    return next;
  }

  readValue(depth: number): Value {
    if (depth > MAX_DEPTH) throw new ParseError('depth');
    if (++this.#values > (this.options.maxValues ?? Number.POSITIVE_INFINITY)) throw new ParseError('size');
    if (this.#take('[')) return this.#readList(depth + 1);
    if (this.#take('(')) return this.#readTuple(depth + 1);
    if (this.#take('{')) return this.#readMap(depth + 1);
    if (this.peek() === '"') return this.#readString();
    const word = this.#match(JSON_WORD) ?? (this.options.isInput ? undefined : this.#match(EXTRA_WORD));
    if (word === undefined) throw new ParseError('syntax');
    return CONSTANTS.has(word) ? CONSTANTS.get(word) : new Numeral(word);
  }

  #readList(depth: number): Value[] {
    const list: Value[] = [];
    if (this.#take(']')) return list;
    do list.push(this.readValue(depth));
    while (this.#take(','));
    this.#expect(']');
    return list;
  }

  #readTuple(depth: number): Tuple {
    const tuple = new Tuple();
    while (!this.#take(')')) {
      tuple.push(this.readValue(depth));
      if (this.peek() !== ')') this.#expect(',');
    }
    return tuple;
  }

  #readMap(depth: number): Map<string, Value> {
    const map = new Map<string, Value>();
    let keyTypes: Map<string, KeyType> | undefined;
    if (this.#take('}')) return map;
    do {
      const [key, type] = this.#readKey();
      if (type) keyTypes = (keyTypes ?? new Map()).set(key, type);
      if (map.has(key)) throw new ParseError('syntax');
      this.#expect(':');
      map.set(key, this.readValue(depth));
    } while (this.#take(','));
    this.#expect('}');
    return keyTypes ? new TypedMap(map, keyTypes) : map;
  }

  #readKey(): [string, KeyType?] {
    if (this.peek() === '"') return [this.#readString()];
    const literal = this.#match(JSON_WORD);
    if (literal !== undefined) return [literal, 'literal'];
    const text = this.#match(TEXT_KEY);
    if (text === undefined) throw new ParseError('syntax');
    return [text.slice(1, -1), 'text'];
  }

  #readString(): string {
    this.#expect('"');
    const start = this.offset - 1;
    QUOTE_OR_ESCAPE.lastIndex = this.offset;
    while (QUOTE_OR_ESCAPE.exec(this.text)?.[0] === '\\') QUOTE_OR_ESCAPE.lastIndex++;
    // A string that never ends leaves `lastIndex` at 0, and the empty slice is no JSON.
    const end = QUOTE_OR_ESCAPE.lastIndex;
    try {
      const value: string = JSON.parse(this.text.slice(start, end));
      this.offset = end;
      return value;
    } catch {
      throw new ParseError('syntax');
    }
  }

  #match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.offset;
    const found = pattern.exec(this.text)?.[0];
    this.offset += found?.length ?? 0;
    return found;
  }

  #take(character: string): boolean {
    const isNext = this.peek() === character;
    if (isNext) this.offset++;
    return isNext;
  }

  #expect(character: string): void {
    if (!this.#take(character)) throw new ParseError('syntax');
  }
}
