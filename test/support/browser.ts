import { pathToFileURL } from 'node:url';
import { type Browser, type BrowserContextOptions, chromium, firefox } from 'playwright-core';
import { afterAll, onTestFinished } from 'vitest';
import { folderOf } from './folder.ts';
import { findCommand } from './requirements.ts';

const LAUNCHERS = {
  chromium: () => chromium.launch({ executablePath: findCommand('chromium'), chromiumSandbox: false }),
  // This channel drives an ordinary Firefox, over WebDriver BiDi. playwright-core is held at 1.62, because 1.66
  // sends a command that Debian's Firefox 153 does not know.
  'firefox-esr': () => firefox.launch({ executablePath: findCommand('firefox-esr'), channel: 'moz-firefox' }),
};

/** Call it once in a test file for each browser. The system's browser starts on first use, and ends with the file. */
export function useBrowser(command: keyof typeof LAUNCHERS = 'chromium') {
  let starting: Promise<Browser> | undefined;
  afterAll(async () => (await starting)?.close());

  /** Opens the text as a file. `troubles` collects errors, breaches of the page's policy, and any other request. */
  return async function openPage(text: string, options: BrowserContextOptions = {}) {
    starting ??= LAUNCHERS[command]();
    const page = await (await starting).newPage({ offline: true, ...options });
    onTestFinished(() => page.close());
    const troubles: string[] = [];
    let address = '';
    page.on('request', (request) => request.url() === address || troubles.push(request.url()));
    page.on('pageerror', (error) => troubles.push(error.message));
    page.on('console', (message) => message.type() === 'error' && troubles.push(message.text()));
    const load = async (source: string) => {
      address = pathToFileURL(`${folderOf({ 'page.html': source })}/page.html`).href;
      await page.goto(address);
    };
    await load(text);
    return { page, troubles, load };
  };
}
