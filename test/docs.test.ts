import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, it } from 'vitest';
import { packageRoot } from '../judge/files/package.ts';

const pagesIn = (folder: string) =>
  readdirSync(join(packageRoot, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `${folder}/${name}`);

/** A page without its code blocks, in which a `#` starts a comment and not a heading. */
const readProse = (path: string) => readFileSync(path, 'utf8').replace(/^ *(`{3,})[\s\S]*?^ *\1$/gm, '');

/** The anchors that GitHub gives to a page's headings. A repeated heading gets -1, -2 and so on. */
function readAnchors(path: string) {
  const anchors = [...readProse(path).matchAll(/^#+ (.+)$/gm)].map(([, heading = '']) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
  return anchors.map((anchor, index) => {
    const repeats = anchors.slice(0, index).filter((earlier) => earlier === anchor).length;
    return repeats === 0 ? anchor : `${anchor}-${repeats}`;
  });
}

function readRelativeLinks(page: string) {
  const text = readProse(join(packageRoot, page)).replace(/`[^`]*`/g, '');
  return [...text.matchAll(/\]\(([^)\s]+)[^)]*\)/g)]
    .map(([, link = '']) => link)
    .filter((link) => !/^[a-z]+:/.test(link));
}

function isBroken(page: string, link: string) {
  const [file, anchor] = decodeURI(link).split('#');
  const target = file ? resolve(packageRoot, dirname(page), file) : join(packageRoot, page);
  return !existsSync(target) || (anchor !== undefined && !readAnchors(target).includes(anchor));
}

it.for(['README.md', ...pagesIn('docs'), ...pagesIn('examples')])('every relative link in %s resolves', (page) => {
  expect(readRelativeLinks(page).filter((link) => isBroken(page, link))).toEqual([]);
});

it('the README links to every page in docs/', () => {
  expect(readRelativeLinks('README.md')).toEqual(expect.arrayContaining(pagesIn('docs')));
});

it('the docs have at most 22 pages and 34,000 words', () => {
  const pages = pagesIn('docs').map((page) => readFileSync(join(packageRoot, page), 'utf8'));
  expect(pages.length).toBeLessThanOrEqual(22);
  expect(pages.join('\n').match(/\S+/g)?.length).toBeLessThanOrEqual(34_000);
});

it('a link to a missing file or heading counts as broken', () => {
  expect(isBroken('README.md', 'docs/missing.md')).toBe(true);
  expect(isBroken('README.md', 'docs/files.md#missing')).toBe(true);
  expect(isBroken('README.md', '#missing')).toBe(true);
});
