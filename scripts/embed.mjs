// `import text from './file?embed'` gives a script or style sheet, bundled for the browser, as a string.
import { dirname, resolve } from 'node:path';
import { build } from 'esbuild';

const SUFFIX = /\?embed$/;

/** Every file that went into a browser bundle, for the list of licences. */
export const embeddedFiles = new Set();

export const embedInEsbuild = {
  name: 'embed',
  setup(bundler) {
    bundler.onLoad({ filter: /\.(css|ts)$/ }, async ({ path, suffix }) =>
      SUFFIX.test(suffix) ? { contents: await bundleForBrowser(path), loader: 'text' } : undefined,
    );
  },
};

// The id ends in `.embedded`, so that Vite does not process the file as CSS or TypeScript.
export const embedInVite = {
  name: 'embed',
  enforce: 'pre',
  resolveId(source, importer) {
    if (!SUFFIX.test(source)) return undefined;
    return `\0${resolve(dirname(importer), source.replace(SUFFIX, ''))}.embedded`;
  },
  async load(id) {
    const [, path] = /^\0(.*)\.embedded$/.exec(id) ?? [];
    return path && `export default ${JSON.stringify(await bundleForBrowser(path))};`;
  },
};

async function bundleForBrowser(path) {
  const { outputFiles, metafile } = await build({
    entryPoints: [path],
    bundle: true,
    minify: true,
    target: ['chrome111', 'firefox121', 'safari16.4'],
    logLevel: 'warning',
    metafile: true,
    write: false,
  });
  for (const file of Object.keys(metafile.inputs)) embeddedFiles.add(file);
  return outputFiles[0].text;
}
