// Wrong on purpose. Queens a knight's move apart take the even columns, and then the odd ones.
// That works unless N leaves 2 or 3 when divided by 6, as a chessboard's 8 does.
import { readFileSync } from 'node:fs';

const columns = Array.from({ length: Number(readFileSync(0, 'utf8')) }, (_, index) => index + 1);
const even = columns.filter((column) => column % 2 === 0);
const odd = columns.filter((column) => column % 2 === 1);

console.log([...even, ...odd].join(' '));
