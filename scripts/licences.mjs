// The bundles hold copies of other people's packages, so the judge ships those packages' licences.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;

/** Returns one text with the licence of every package that one of these bundled files belongs to. */
export function collectLicences(bundledFiles) {
  const folders = new Set(bundledFiles.flatMap((path) => PACKAGE_FOLDER.exec(path)?.[0] ?? []));
  const sections = new Set([...folders].map(readLicence).sort());
  return ['The files in this folder contain code from the packages below.', ...sections].join(
    `\n\n${'-'.repeat(80)}\n\n`,
  );
}

function readLicence(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => LICENCE_FILE.test(file));
  if (files.length === 0 && !license) throw new Error(`The bundled package ${name} states no licence.`);
  const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
  if (texts.length === 0)
    texts.push(`The package has no licence file. Its author is ${author?.name ?? author ?? 'not named'}.`);
  return [`${name} ${version} (${license ?? 'see below'})`, ...texts].join('\n\n');
}
