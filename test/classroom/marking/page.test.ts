import { rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { useBrowser } from '../../support/browser.ts';
import { readText, writeFiles } from '../../support/folder.ts';
import { needs } from '../../support/requirements.ts';
import { RIGHT, WRONG } from '../../support/sum.ts';
import { ASSIGNMENT, serve } from './served.ts';

const HOSTILE = '</script><img src=x onerror=alert(1)>';
const PATIENT = { timeout: 30_000 };

describe.each(['chromium', 'firefox-esr'] as const)('in %s', (browser) => {
  const openPage = useBrowser(browser);

  async function mark(files, ...flags: string[]) {
    const served = await serve(files, ...flags);
    const { page, troubles } = await openPage('', { offline: false, viewport: { width: 1280, height: 720 } });
    await page.goto(served.address);
    const shows = (selector: string, text: string) =>
      expect.poll(async () => (await page.locator(selector).allTextContents()).join(), PATIENT).toContain(text);
    const holds = (file: string, text: RegExp) => expect.poll(() => readText(served.root, file), PATIENT).toMatch(text);
    /** Text between angle brackets is a key. */
    const keys = async (...steps: string[]) => {
      for (const step of steps)
        await (/^<\w+>$/.test(step) ? page.keyboard.press(step.slice(1, -1)) : page.keyboard.type(step));
    };
    const faults = () => troubles.filter((one) => !one.startsWith(served.address));
    return { ...served, page, shows, holds, keys, faults };
  }

  it.runIf(needs(browser))('marks from the keyboard, and keeps hostile text as text', async () => {
    const { page, shows, holds, keys, faults } = await mark({
      'hw.yaml': `${ASSIGNMENT}roster: roster.csv\n`,
      'roster.csv': `id,name\nann,${HOSTILE}\nbo,Bo\ncy,Cy\n`,
      'class/ann/sum.ts': `${RIGHT}// ${HOSTILE}\n`,
      'class/bo/sum.ts': `${WRONG}console.log('${HOSTILE}');\n`,
      'class/cy/sum.ts': `${WRONG}console.log('${HOSTILE}');\n`,
    });
    await shows('h1', HOSTILE);
    await shows('.source', HOSTILE);
    await keys('9', 'l', '2', '<Enter>', '<ArrowDown>', '<Enter>', '<ArrowUp>', '<Enter>', HOSTILE, '<Enter>');
    await shows('#total', '98 / 100');
    await shows('.source .line-note', HOSTILE);
    await keys('<Enter>', 'Say why.', '<ArrowUp>', '<Enter>', '<Tab>', 'why', '<Enter>');
    await shows('#total', '97 / 100');
    await holds('hw.yaml', /^# Keep this comment[\s\S]*why: .*Say why\./);
    await page.locator('aside .line-note button').first().click();
    await shows('#total', '98 / 100');
    await keys('c', 'Good work', '<Enter>');
    await shows('.problem .outcome', 'WA');
    await keys('e', 'One too many.', '<Enter>', '12', '<Enter>');
    await shows('.mark.wrong', 'from 0 to 10');
    await keys('7.5', '<Enter>', '6', '<Enter>');
    await holds('marks.csv', /Good work[\s\S]*bo,Bo,7\.5,"One too many\.[\s\S]*cy,Cy,6,"One too many\./);
    await shows('#saving', 'All saved');
    await shows('#left', 'Everybody is marked');
    expect(await page.locator('img').count()).toBe(0);
    expect(faults()).toEqual([]);
  });

  it.runIf(needs(browser))('overwrites no other change, and keeps what it cannot save', async () => {
    const { root, page, shows, holds, keys, end } = await mark({ 'class/ann/sum.ts': RIGHT, 'class/bo/sum.ts': RIGHT });
    writeFiles(root, { '~$marks.csv': '' });
    await keys('c', 'Mine', '<Enter>');
    await shows('#troubles', 'open in a spreadsheet');
    writeFiles(root, { 'marks.csv': readText(root, 'marks.csv').replace(/^ann,([^,]*),,/m, 'ann,$1,,Theirs') });
    rmSync(`${root}/~$marks.csv`);
    await page.getByText('Try again').click();
    await shows('#troubles', 'is now “Theirs”');
    await shows('#troubles', 'Comment: Mine');
    await holds('marks.csv', /Theirs/);
    await page.getByText('Replace it with mine').click();
    await holds('marks.csv', /Mine/);
    await shows('#saving', 'All saved');
    await end('SIGKILL');
    await keys('c', 'Too late');
    await shows('#troubles', 'does not answer');
    await shows('#saving', '1 not saved');
    expect(await page.inputValue('#comment')).toBe('Too late');
  });

  it.runIf(needs(browser))('settles a file and the days of lateness, in Korean', async () => {
    const { page, shows, holds, keys } = await mark(
      {
        'hw.yaml': `${ASSIGNMENT}latePenalty: { perDay: 10% }\n`,
        'class/aa_101_9001_one.ts': WRONG,
        'class/aa_101_9002_two.ts': RIGHT,
        'class/bb_LATE_102_9003_sum.ts': RIGHT,
      },
      '--lang',
      'ko',
    );
    await shows('.choose', '어느 파일');
    await shows('.problem p.note:not(.choose)', 'two.ts');
    await page.getByRole('button', { name: /two\.ts/ }).click();
    await shows('.problem > header', 'AC');
    await keys('10', '<Enter>', '2', '<Enter>');
    await holds('hw.yaml', /two\.ts[\s\S]*late: 2/);
    await shows('aside table', '-18');
    await keys('10');
    await shows('#roster', '100');
    await shows('#total', '82 / 100');
  });
});
