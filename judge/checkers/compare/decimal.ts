/** `digits` × 10 ^ `exponent`. */
export interface ExactDecimal {
  readonly digits: bigint;
  readonly exponent: number;
}

/** A double holds this many decimal digits exactly. The reader keeps twice as many, and drops the rest. */
const WORD_DIGITS = 15;
const POWERS_OF_TEN: readonly number[] = Array.from({ length: 41 }, (_, power) => Number(`1e${power}`));
/** No double has so large an exponent, however many zeros its digits start or end with. */
const MAX_EXPONENT = 1e15;

const ZERO = 0x30;
const PLUS = 0x2b;
const MINUS = 0x2d;
const POINT = 0x2e;
const LOWER_E = 0x65;
const UPPER_E = 0x45;

// The part of the number that the next byte belongs to.
const SIGN = 0;
const WHOLE = 1;
const FRACTION = 2;
const EXPONENT_SIGN = 3;
const EXPONENT = 4;
const NOT_A_NUMBER = 5;

/** Reads `[+-]?(\d*\.\d+|\d+\.|\d+)([eE][+-]?\d+)?` a byte at a time, so that a token's length costs no memory. */
export class DecimalReader {
  private part = SIGN;
  private partHasDigits = false;
  private sign = 1;
  private high = 0;
  private low = 0;
  private keptDigits = 0;
  /** The power of ten of the last digit kept, before the written exponent. */
  private shift = 0;
  private exponentSign = 1;
  private exponent = 0;

  reset(): void {
    this.part = SIGN;
    this.partHasDigits = false;
    this.sign = this.exponentSign = 1;
    this.high = this.low = this.keptDigits = this.shift = this.exponent = 0;
  }

  push(byte: number): void {
    const digit = byte - ZERO;
    if (digit < 0 || digit > 9) this.part = this.partAfter(byte);
    else if (this.part <= FRACTION) this.pushDigit(digit);
    else if (this.part <= EXPONENT) this.pushExponentDigit(digit);
  }

  /** Gives the number, exact up to a few roundings, or NaN if the bytes are not a number. */
  approximate(): number {
    if (this.part === NOT_A_NUMBER || !this.partHasDigits) return Number.NaN;
    const digits = this.sign * (this.high * (POWERS_OF_TEN[this.lowDigits()] as number) + this.low);
    const power = this.power();
    const scale = POWERS_OF_TEN[Math.abs(power)];
    if (scale === undefined) return Number(`${this.digits()}e${power}`);
    return power < 0 ? digits / scale : digits * scale;
  }

  /** Gives a finite number exactly. A number too small for a double counts as 0, which bounds the exponent. */
  exact(): ExactDecimal {
    return this.approximate() === 0 ? { digits: 0n, exponent: 0 } : { digits: this.digits(), exponent: this.power() };
  }

  private pushDigit(digit: number): void {
    if (this.part === SIGN) this.part = WHOLE;
    this.partHasDigits = true;
    if (this.part === FRACTION) this.shift--;
    if (this.keptDigits < WORD_DIGITS) {
      this.high = this.high * 10 + digit;
      if (this.high > 0) this.keptDigits++;
    } else if (this.keptDigits < 2 * WORD_DIGITS) {
      this.low = this.low * 10 + digit;
      this.keptDigits++;
    } else {
      this.shift++;
    }
  }

  private pushExponentDigit(digit: number): void {
    this.part = EXPONENT;
    this.partHasDigits = true;
    this.exponent = Math.min(this.exponent * 10 + digit, MAX_EXPONENT);
  }

  private partAfter(symbol: number): number {
    if (symbol === POINT && this.part <= WHOLE) return FRACTION;
    if ((symbol === LOWER_E || symbol === UPPER_E) && this.part <= FRACTION && this.partHasDigits) {
      this.partHasDigits = false;
      return EXPONENT_SIGN;
    }
    if (symbol !== PLUS && symbol !== MINUS) return NOT_A_NUMBER;
    const sign = symbol === MINUS ? -1 : 1;
    if (this.part === SIGN) {
      this.sign = sign;
      return WHOLE;
    }
    this.exponentSign = sign;
    return this.part === EXPONENT_SIGN ? EXPONENT : NOT_A_NUMBER;
  }

  private lowDigits(): number {
    return Math.max(0, this.keptDigits - WORD_DIGITS);
  }

  private digits(): bigint {
    return BigInt(this.sign) * (BigInt(this.high) * 10n ** BigInt(this.lowDigits()) + BigInt(this.low));
  }

  private power(): number {
    return this.shift + this.exponentSign * this.exponent;
  }
}
