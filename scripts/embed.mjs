// `import text from './file?embed'` gives a script or style sheet, bundled for the browser, as a string.
// `import read from './file?embed-on-use'` gives a function that returns that string, for a script that few runs need.
// `import text from './file?text'` gives any file as it is.
import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { dirname, relative, resolve } from 'node:path';
import { build } from 'esbuild';

const SUFFIX = /\?(embed|embed-on-use|text)$/;

/** The harness of vitest suites is the one embedded script that is bundled for Node. */
const FOR_NODE = /[\\/]vitest[\\/]main\.ts$/;

/** Every file that went into an embedded script, for the list of licences. */
export const embeddedFiles = new Set();

export const embedInEsbuild = {
  name: 'embed',
  setup(bundler) {
    bundler.onLoad({ filter: /./ }, async ({ path, suffix }) => {
      const [, form] = SUFFIX.exec(suffix) ?? [];
      return form && { contents: exportAs(form, JSON.stringify(await readAs(form, path))) };
    });
  },
};

/**
 * The command reads its whole bundle at every start. So this plugin keeps the large scripts out of it: it adds each to
 * `files`, by its path from the bundle's folder, and the bundle reads it from there on use.
 */
export function embedScriptsAsFiles(files) {
  return {
    name: 'embed-scripts-as-files',
    setup(bundler) {
      bundler.onLoad({ filter: /[\\/](browser|vitest|site)[\\/][^\\/]+\.ts$/ }, async ({ path, suffix }) => {
        const [, form] = SUFFIX.exec(suffix) ?? [];
        if (!form || form === 'text') return undefined;
        const folder = /[\\/]browser[\\/][^\\/]+$/.test(path) ? 'pages' : 'harnesses';
        const name = `${folder}/${relative('judge', path).replace(/[\\/]/g, '-').replace(/ts$/, 'js')}`;
        files.set(name, await bundleScript(path));
        // The hash puts the script into the bundle's revision, so that a changed harness reuses no cached build.
        const address = `${name}#${hash('sha256', files.get(name)).slice(0, 16)}`;
        const url = `new URL(${JSON.stringify(address)}, import.meta.url)`;
        return {
          contents: `import { readFileSync } from 'node:fs'; ${exportAs(form, `readFileSync(${url}, 'utf8')`)}`,
        };
      });
    },
  };
}

// The id ends in `.embedded`, so that Vite does not process the file as CSS or TypeScript.
export const embedInVite = {
  name: 'embed',
  enforce: 'pre',
  resolveId(source, importer) {
    const [, form] = SUFFIX.exec(source) ?? [];
    return form && `\0${resolve(dirname(importer), source.replace(SUFFIX, ''))}.${form}.embedded`;
  },
  async load(id) {
    const [, path, form] = /^\0(.*)\.([\w-]+)\.embedded$/.exec(id) ?? [];
    return path && exportAs(form, JSON.stringify(await readAs(form, path)));
  },
};

/** A page uses only the pure functions of these files, so it gets an empty module for each of their imports of Node. */
const PARTLY_PURE = /judge[\\/](files[\\/]content|languages[\\/]node[\\/]sources)\.ts$/;

const withoutNodeModules = {
  name: 'without-node-modules',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:/ }, ({ path, importer }) =>
      PARTLY_PURE.test(importer) ? { path, namespace: 'empty' } : undefined,
    );
    bundler.onLoad({ filter: /^node:/, namespace: 'empty' }, () => ({ contents: 'module.exports = {};' }));
  },
};

function exportAs(form, expression) {
  return `export default ${form === 'embed-on-use' ? '() => ' : ''}${expression};`;
}

function readAs(form, path) {
  return form === 'text' ? readFile(path, 'utf8') : bundleScript(path);
}

async function bundleScript(path) {
  const { outputFiles, metafile } = await build({
    entryPoints: [path],
    bundle: true,
    minify: true,
    ...(FOR_NODE.test(path)
      ? { platform: 'node', target: 'node20', format: 'iife', keepNames: true, lineLimit: 200 }
      : { target: ['chrome111', 'firefox121', 'safari16.4'] }),
    logLevel: 'warning',
    metafile: true,
    plugins: [embedInEsbuild, withoutNodeModules],
    write: false,
  });
  for (const file of Object.keys(metafile.inputs)) if (!file.startsWith('empty:')) embeddedFiles.add(file);
  return outputFiles[0].text;
}
