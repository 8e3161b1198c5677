// The listings that pages show: numbered lines, a coloured source, and two texts that differ.
export { sideBySide } from './evidence/difference.ts';
export { highlightLines } from './evidence/highlight.ts';
export { listing, part } from './evidence/rows.ts';
