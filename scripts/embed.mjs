// `import text from './file?embed'` gives a script or style sheet, bundled for the browser, as a string.
import { dirname, resolve } from 'node:path';
import { build } from 'esbuild';

const SUFFIX = /\?embed$/;

export const embedInEsbuild = {
  name: 'embed',
  setup(bundler) {
    bundler.onLoad({ filter: /\.(css|ts)$/ }, async ({ path, suffix }) =>
      SUFFIX.test(suffix) ? { contents: await browserText(path), loader: 'text' } : undefined,
    );
  },
};

// Without its extension, the file is left alone by Vite's own handling of CSS and TypeScript.
export const embedInVite = {
  name: 'embed',
  enforce: 'pre',
  resolveId(source, importer) {
    if (!SUFFIX.test(source)) return undefined;
    return `\0${resolve(dirname(importer), source.replace(SUFFIX, ''))}.embedded`;
  },
  async load(id) {
    const [, path] = /^\0(.*)\.embedded$/.exec(id) ?? [];
    return path && `export default ${JSON.stringify(await browserText(path))};`;
  },
};

async function browserText(path) {
  const { outputFiles } = await build({
    entryPoints: [path],
    bundle: true,
    minify: true,
    target: ['chrome111', 'firefox121', 'safari16.4'],
    logLevel: 'warning',
    write: false,
  });
  return outputFiles[0].text;
}
