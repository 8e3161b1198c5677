import { join } from 'node:path';
import { expect, it } from 'vitest';
import { findSimilar } from '../../../judge/classroom/similarity/similarity.ts';
import { type Similarity, similaritySchema } from '../../../judge/model/class/similarity.ts';
import type { Solution } from '../../../judge/model/problem.ts';
import { folderOf } from '../../support/folder.ts';
import { programOf, solutionOf } from './programs.ts';

const kinds = [{ id: 'typescript', extensions: ['.ts'], companions: [] }];
const find = (solutions: Solution[], templates: string[] = [], signal = new AbortController().signal) =>
  findSimilar(solutions, { templates, kinds, signal });
const pairsIn = ({ pairs }: Similarity) => pairs.map(({ left, right }) => `${left.student}-${right.student}`);

it.each(['typescript', 'javascript', 'python', 'c', 'cpp', 'java', 'other'])(
  'sees through a disguise in %s',
  async (language) => {
    const comment = language === 'python' ? "\n# it's mine\n'''my\nown'''\n" : " // it's mine\n/* my\n'own */";
    const copy = programOf(1)
      .replaceAll('alpha', '합계')
      .replaceAll('beta', 'sum')
      .replaceAll('gamma(', 'Type (\n')
      .replaceAll('"text"', '"# // /*"')
      .replaceAll(';\n', `${comment}\r\n`);
    const found = await find(
      [programOf(1), copy, programOf(2)].map((text, id) => solutionOf(`s${id}`, text, language)),
    );
    expect(pairsIn(found)).toEqual(['s0-s1']);
    expect(found.pairs[0].similarity).toBe(1);
    expect(similaritySchema.parse(found)).toEqual(found);
  },
);

it.each(['}}} ((( "', '/* never closed', '`', programOf(3, 80)])(
  'is not put off by a broken or padded start: %#',
  async (start) => {
    expect(pairsIn(await find([solutionOf('a', programOf(1)), solutionOf('b', `${start}\n${programOf(1)}`)]))).toEqual([
      'a-b',
    ]);
  },
);

it('points at the lines that match', async () => {
  const { pairs, listings } = await find([
    solutionOf('a', programOf(1)),
    solutionOf('b', `${'// note\n'.repeat(10)}${programOf(1)}`),
  ]);
  expect(pairs[0].passages).toEqual([{ left: [1, 20], right: [11, 30] }]);
  expect(listings[pairs[0].left.listing]).toEqual({ text: programOf(1), cut: false });
});

it('discounts starter code', async () => {
  const starter = programOf(9, 60);
  const folder = folderOf({ 'code/start.ts': starter });
  const solutions = [1, 2, 2].map((seed, id) => solutionOf(`s${id}`, `${starter}\n${programOf(seed)}`));
  expect(pairsIn(await find(solutions))).toHaveLength(3);
  const found = await find([...solutions, solutionOf('idle', starter)], [folder]);
  expect(pairsIn(found)).toEqual(['s1-s2']);
  expect(found.pairs[0].passages[0].left[0]).toBeGreaterThanOrEqual(59);
  expect(found.notes).toEqual([expect.stringMatching(/too little code.*: idle\.$/)]);
  await expect(find(solutions, [join(folder, 'absent')])).rejects.toThrow(/No starter code/);
});

it('compares only different students, within a problem, and names the unreadable', async () => {
  const readSource = () => {
    throw new Error('gone');
  };
  const one = solutionOf('a', programOf(1));
  const found = await find([
    one,
    { ...one, path: 'again' },
    { ...one, student: 'b', problem: 'q' },
    { ...one, student: 'c', readSource },
  ]);
  expect(found).toMatchObject({ pairs: [], listings: [], notes: ['Problem p: 1 solution could not be read: c.'] });
});

it('lets no crowd hide a pair, in whatever order it is given', async () => {
  const crowd = Array.from({ length: 150 }, (_, id) => [
    solutionOf(`same${id}`, programOf(1)),
    solutionOf(`near${id}`, `${programOf(2)}\n${programOf(100 + id, 1)}`),
  ]).flat();
  const solutions = [...crowd, solutionOf('x', programOf(3)), solutionOf('y', `${programOf(3)}\n${programOf(4, 15)}`)];
  const found = await find(solutions);
  expect(pairsIn(found)).toContain('x-y');
  expect(found.pairs).toHaveLength(100);
  expect(found.notes[0]).toBe('Problem p: 100 of 22351 similar pairs are shown.');
  for (const { student } of crowd) expect(`${pairsIn(found)} ${found.notes}`).toMatch(new RegExp(`\\b${student}\\b`));
  expect(await find(solutions.toReversed())).toEqual(found);
});

it('bounds junk and its listing', async () => {
  const junk = `${programOf(1)}\n${'"\\'.repeat(100_000)}\n${'a+'.repeat(50_000)}`;
  const found = await find([solutionOf('a', junk), solutionOf('b', programOf(1))]);
  expect(pairsIn(found)).toEqual(['a-b']);
  expect(found.listings[0]).toEqual({ text: junk.slice(0, 20_000), cut: true });
  expect(found.notes).toEqual([expect.stringMatching(/only the beginning was compared: a\.$/)]);
}, 30_000);

it('stops when it is aborted', async () => {
  await expect(find([solutionOf('a', programOf(1))], [], AbortSignal.abort(new Error('stop')))).rejects.toThrow('stop');
});

const classOf = (size: number, textOf: (id: number) => string, prefix = 's') =>
  Array.from({ length: size }, (_, id) => solutionOf(`${prefix}${id}`, textOf(id)));

it.each([12, 80])('discounts %i lines that the whole class shares, and still finds a copy', async (lines) => {
  const textOf = (id: number) => `${programOf(9, lines)}\n${programOf(100 + id, 8)}`;
  const found = await find([...classOf(20, textOf), solutionOf('x', textOf(3))]);
  expect(pairsIn(found)).toEqual(['s3-x']);
  expect(found.notes).toEqual([expect.stringMatching(/counted as starter code/)]);
});

it('finds a ring that is most of the class, though each member added something', async () => {
  const ring = classOf(20, (id) => `${programOf(1)}\n${programOf(200 + id, 3)}`, 'ring');
  const { pairs } = await find([...ring, ...classOf(10, (id) => programOf(100 + id))]);
  const listed = new Set(pairs.flatMap(({ left, right }) => [left.student, right.student]));
  expect(listed).toEqual(new Set(ring.map(({ student }) => student)));
});

it('says when a problem is too short to tell', async () => {
  const found = await find(classOf(12, (id) => programOf(id % 3, 2)));
  expect(found.pairs).toEqual([]);
  expect(found.notes[0]).toMatch(/too short/);
});

it('tells identical solutions from renamed ones', async () => {
  const texts = [programOf(1), programOf(1), programOf(1).replaceAll('alpha', 'a'), `${programOf(1)}\nreturn 1;`];
  expect((await find(classOf(4, (id) => texts[id]))).copies).toEqual([
    { problem: 'p', students: ['s0', 's1'], exact: true },
    { problem: 'p', students: ['s0', 's1', 's2'], exact: false },
  ]);
});
