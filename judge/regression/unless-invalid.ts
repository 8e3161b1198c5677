import { InputError } from '../model/diagnostic.ts';

/** Gives undefined where the files that `read` reads have errors. */
export function unlessInvalid<Value>(read: () => Value | undefined): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
