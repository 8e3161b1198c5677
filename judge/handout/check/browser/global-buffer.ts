// The checkers use Node's global Buffer, some of them as they load. So this file is imported before them.
import { PageBuffer } from './node/buffer.ts';

Object.assign(globalThis, { Buffer: PageBuffer });
