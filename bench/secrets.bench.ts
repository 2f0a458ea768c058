// What the detector of secrets hides in real code and apps, and what it costs. `--list` prints each place, to be judged.

import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { AppLibrary } from '../src/app/library.ts';
import { FileTree } from '../src/code/sources/file-tree.ts';
import { languageOf, syntaxOf } from '../src/code/sources/languages.ts';
import { isAppFile } from '../src/code/sources/path-filter.ts';
import { readCodeSettings } from '../src/code/sources/settings.ts';
import { readSource } from '../src/code/sources/source-file.ts';
import { modelElements } from '../src/operations/code/model-elements.ts';
import { untilDone } from '../src/platform/job.ts';
import { findSecrets, MASK } from '../src/platform/secrets/index.ts';
import { REAL_APPS, realApp } from '../test/app/support.ts';
import { hasSharedData } from '../test/support/shared-data.ts';
import { CLONES, openWorkspace, settings } from './code/setup.ts';
import { cpuTime, printHeading, printTable } from './measure.ts';
import { flags } from './run.ts';

const CONTEXT = 60;
/** Documentation may have a row of asterisks of its own. */
const LONE_MASK = /(?<!\*)\*{3}(?!\*)/g;

function placeOf(name: string, text: string, start: number, end: number): string {
  const before =
    text
      .slice(Math.max(0, start - CONTEXT), start)
      .split('\n')
      .at(-1) ?? '';
  return `${name}: ${before.trimStart()}«${text.slice(start, Math.min(end, start + CONTEXT))}»`;
}

async function inRepository(root: string) {
  const codeSettings = readCodeSettings(root, settings, {});
  const { files } = await FileTree.walk(root, codeSettings, () => {});
  const sources = [...files].flatMap((path) => {
    const source = isAppFile(path) ? undefined : readSource(join(root, path), codeSettings);
    return source && !source.skipped ? [{ path, text: source.text }] : [];
  });
  const places: string[] = [];
  const masking = await cpuTime(() => {
    for (const { path, text } of sources)
      for (const { start, end } of findSecrets(text, syntaxOf(languageOf(path))))
        places.push(placeOf(path, text, start, end));
  });
  const workspace = openWorkspace(root);
  const indexing = await cpuTime(() => untilDone(workspace.index({ force: false })));
  await workspace.close();
  return { files: sources.length, places, share: masking / indexing };
}

/** A model's text is masked as it is read, so only the places show. */
function inApp(name: string): string[] {
  return modelElements(new AppLibrary().open(realApp(name)).model).flatMap((element) => {
    const { text } = element.content();
    return [...text.matchAll(LONE_MASK)].map(({ index }) =>
      placeOf(element.qualifiedName, text, index, index + MASK.length),
    );
  });
}

printHeading('Secrets');
const places: string[] = [];
const rows: (string | number)[][] = [];
for (const name of CLONES && existsSync(CLONES) ? readdirSync(CLONES) : []) {
  const found = await inRepository(join(CLONES ?? '', name));
  places.push(...found.places);
  rows.push([name, found.places.length, found.files, `${Math.round(100 * found.share)}%`]);
}
for (const name of hasSharedData ? REAL_APPS : []) {
  const found = inApp(name);
  places.push(...found);
  rows.push([name, found.length, '', '']);
}
printTable('What is hidden', ['Source', 'Places', 'Files', "Share of keyword indexing's CPU time"], rows);
if (flags.list) console.log(`\n${places.join('\n')}`);
process.exit(0);
