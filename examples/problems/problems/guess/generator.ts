// Called as `generator SEED SIZE`. It prints a secret of up to 10 × SIZE, and the same one for the same arguments.
import { createHash } from 'node:crypto';

const [seed, size] = process.argv.slice(2);
const random = createHash('sha256').update(seed).digest().readUInt32BE();

console.log(1 + (random % (10 * Number(size))));
