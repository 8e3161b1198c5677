import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { withEntry, withoutEntry } from '../../judge/regression/hook/yaml-lines.ts';

const KEYS = ['push', 'scripts', 'ours'];

it.each([
  '',
  '# Only a comment\n',
  '\ufeffcommit:\r\n    run:   a\r\n    glob:\r\n    - b\r\n',
  'push:\n    # Theirs\n    commands:\n        a: { run: b }\n\nother: 1\n',
  'push:\n   scripts:\n      "theirs":\n         runner:   bash\n',
])('gives %j back as it was', (text) => {
  const edited = withEntry(text, KEYS, { runner: 'sh' });
  expect(parse(edited).push.scripts.ours).toEqual({ runner: 'sh' });
  expect(withoutEntry(edited, KEYS)).toBe(text);
});

it.each(['{ a: 1, push: { b: 2 } }', 'a: 1\npush:\n', 'a: 1\npush:\n  scripts: {}', 'a: 1', '---\na: 1\n...\n'])(
  'keeps the meaning of %j',
  (text) => {
    const edited = withEntry(text, KEYS, { runner: 'sh' });
    expect(parse(edited)).toMatchObject({ a: 1, push: { scripts: { ours: { runner: 'sh' } } } });
    const restored = parse(withoutEntry(edited, KEYS));
    expect([restored.a, restored.push?.scripts]).toEqual([1, undefined]);
  },
);
