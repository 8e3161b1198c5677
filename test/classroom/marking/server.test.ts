import { request } from 'node:http';
import { expect, it } from 'vitest';
import { readText, writeFiles } from '../../support/folder.ts';
import { RIGHT, WRONG } from '../../support/sum.ts';
import { ASSIGNMENT, serve } from './served.ts';

const statusOf = (url: string, headers = {}, body?: string) =>
  new Promise((resolve, reject) =>
    request(url, { headers, method: body ? 'POST' : 'GET' }, (reply) => resolve(reply.resume().statusCode))
      .on('error', reject)
      .end(body),
  );

it('answers only its own address, saves each change once, and writes the grades at the end', async () => {
  const { root, address, end } = await serve({
    'class/ann/sum.ts': WRONG,
    'class/bo/sum.ts': WRONG,
    'class/cy/sum.ts': RIGHT,
  });
  const { origin } = new URL(address);
  const cell = { kind: 'cell', student: 'cy', mark: 'style', before: '', after: '7' };
  expect(await statusOf(address)).toBe(200);
  expect(await statusOf(origin)).toBe(403);
  expect(await statusOf(`${origin}/${'0'.repeat(32)}/state`)).toBe(403);
  expect(await statusOf(address, { host: 'other.example' })).toBe(403);
  for (const other of ['http://other.example', 'null']) {
    expect(await statusOf(`${address}change`, { origin: other }, JSON.stringify(cell))).toBe(403);
  }
  expect(await statusOf(`${address}change`, {}, '{"kind":"cell"}')).toBe(400);

  const send = async (change: object) =>
    (await fetch(`${address}change`, { method: 'POST', body: JSON.stringify(change) })).json();
  expect((await send(cell)).state.rows[2].total).toBe(97);
  expect(await send({ ...cell, after: '8' })).toMatchObject({ conflict: true });
  expect((await send({ ...cell, before: '7', after: '11' })).error).toMatch(/not from 0 to 10/);
  for (const words of [{ item: 'magic', text: '' }, { text: 'Check the sum. ' }]) {
    for (const _time of [1, 2]) await send({ kind: 'share', students: ['ann', 'bo'], problem: 'sum', words });
  }
  const { state } = await send({ ...cell, student: 'ann', after: '10' });
  expect(state.rows[0]).toMatchObject({ total: 9, comment: 'Check the sum.', notes: [{ item: 'magic' }] });
  expect(state.rows[1]).toMatchObject({ total: null, comment: 'Check the sum.', notes: [{ item: 'magic' }] });

  const now = async () => (await (await fetch(`${address}state`)).json()).state;
  writeFiles(root, { 'hw.yaml': `${ASSIGNMENT}nonsense: 1\n` });
  expect((await now()).fault).toMatch(/nonsense/);
  writeFiles(root, { 'hw.yaml': ASSIGNMENT.replace('sum: 90', 'sum: 50') });
  expect((await now()).rows[2].total).toBe(57);

  expect((await end()).exitCode).toBe(1);
  expect(readText(root, 'out/grades.csv')).toMatch(/^cy,.*\b57\b/m);
  expect(readText(root, 'out/feedback/ann.html')).toContain('Check the sum.');
});

it('gives the evidence and the cause of a failed save in Korean, and lists the notes in the report', async () => {
  const { root, address, end } = await serve({ 'class/ann/sum.ts': WRONG }, '--lang', 'ko');
  const send = async (change: object) =>
    (await fetch(`${address}change`, { method: 'POST', body: JSON.stringify(change) })).json();
  const [{ evidenceHtml }] = await (await fetch(`${address}work?student=ann`)).json();
  expect(evidenceHtml).not.toContain('line 1: expected');

  const note = { problem: 'sum', file: 'sum.ts', line: 2, text: 'Why <i>one</i> more?' };
  expect((await send({ kind: 'addNote', student: 'ann', note })).error).toBeUndefined();
  const cell = { kind: 'cell', student: 'ann', mark: 'style', before: '', after: '7' };
  expect((await send({ ...cell, after: '11' })).error).toContain('0부터 10까지');
  writeFiles(root, { '~$marks.csv': '' });
  expect((await send(cell)).error).toContain('marks.csv: 스프레드시트에서 열려 있습니다.');

  await end();
  expect(readText(root, 'out/report.html')).toMatch(/<b>ann<\/b> sum\.ts:2: Why &[^<]+ more\?<\/li>/);
});

it("judges an earlier attempt's file when it is chosen, with that attempt's lateness", async () => {
  const { root, address, end } = await serve({
    'hw.yaml': 'submissions: class\ndue: 2026-03-01 23:59 UTC\nlatePenalty: 20%\nmanual: { style: 10 }\nmarks: m.csv\n',
    'class/HW_ann_attempt_2026-03-01-10-00-00_sum.ts': RIGHT,
    'class/HW_ann_attempt_2026-03-02-10-00-00_report.pdf': '%PDF',
  });
  const [{ choices }] = await (await fetch(`${address}work?student=ann`)).json();
  const change = { kind: 'entry', student: 'ann', problem: 'sum', file: choices[0].path };
  await fetch(`${address}change`, { method: 'POST', body: JSON.stringify(change) });
  const statusNow = async () => (await (await fetch(`${address}state`)).json()).state.rows[0].status;
  await expect.poll(statusNow, { timeout: 20_000 }).toBe('unmarked');
  await end();
  expect(JSON.parse(readText(root, 'out/report.json')).students).toMatchObject([
    { late: false, marks: [{ score: 100 }] },
  ]);
});
