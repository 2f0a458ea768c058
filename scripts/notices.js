import { readdir, readFile, writeFile } from 'node:fs/promises';

/** Writes the licence of each package that one of `files` belongs to, since `dist` holds copies of their code. */
export async function writeNotices(files) {
  const folders = new Set(files.flatMap((file) => file.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  const notices = await Promise.all([...folders].sort().map(noticeOf));
  await writeFile('dist/THIRD-PARTY-NOTICES.txt', notices.join(`\n\n${'-'.repeat(80)}\n\n`));
}

async function noticeOf(folder) {
  const { name, version, license, homepage = '' } = JSON.parse(await readFile(`${folder}/package.json`, 'utf8'));
  const names = (await readdir(folder)).filter((file) => /^(licen[sc]e|notice|copying)/i.test(file));
  const texts = await Promise.all(names.map((file) => readFile(`${folder}/${file}`, 'utf8')));
  return [`${name} ${version} (${license}) ${homepage}`, ...texts].map((text) => text.trim()).join('\n\n');
}
