// Usage: npm run bench [-- ROW...]. Prints a Markdown table. docs/speed.md says what it needs.
import { availableParallelism, cpus } from 'node:os';
import { ROWS } from './rows.mjs';

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(ROWS);
const unknown = names.find((name) => !Object.hasOwn(ROWS, name));
if (unknown) {
  console.error(`There is no row "${unknown}". Choose from ${Object.keys(ROWS).join(', ')}.`);
  process.exit(2);
}

console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}\n`);
console.log('| Row | Work | Took | Against | Took | Ratio | Aim |\n|---|---|--:|---|--:|--:|---|');
for (const name of names) {
  const { work, against, least = 0, most, measure } = ROWS[name];
  const [oursMs, theirsMs, remark] = measure();
  const ratio = oursMs / theirsMs;
  const aim = `${least ? `${least} to` : 'at most'} ${most}${ratio >= least && ratio <= most ? '' : ', **missed**'}`;
  const cells = [`\`${name}\``, remark ? `${work} (${remark})` : work, formatMs(oursMs), against, formatMs(theirsMs)];
  console.log(`| ${[...cells, ratio.toPrecision(3), aim].join(' | ')} |`);
}

function formatMs(ms) {
  return ms < 1000 ? `${ms.toPrecision(3)} ms` : `${(ms / 1000).toPrecision(3)} s`;
}
