import { readdirSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { learn } from '../../src/operations/knowledge/learn.ts';
import { tempFolder, writeFiles } from '../support/folders.ts';
import { replica } from '../team/support.ts';

export const fileWith = (name: string, text: string | Uint8Array) => join(tempFolder({ [name]: text }), name);

/** The names of the files below a folder whose bytes match. */
export function filesWith(folder: string, pattern: RegExp) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile() && pattern.test(readFileSync(join(file.parentPath, file.name), 'latin1')))
    .map(({ name }) => name);
}

/** Saves a note as an editor does. A file system's clock may lag the process's by a tick. */
export function saveNote(folder: string, name: string, text: string, at = new Date(Date.now() + 5)) {
  writeFiles(folder, { [name]: text });
  utimesSync(join(folder, name), at, at);
}

/** The `learn` operation in this process, on keywords alone. */
export async function learner(variables = {}) {
  const { base, env, ask } = await replica({ MXPERT_EMBEDDINGS: 'none', ...variables });
  const context = { knowledge: async () => base, follow: (job) => job.done };
  const exported = () => base.export();
  return {
    base,
    env,
    context,
    exported,
    learn: (input) => learn.run(input, context),
    restore: (entries) => learn.run({ file: fileWith('export.json', JSON.stringify(entries)) }, context),
    /** The contents of the learned entries in an answer. */
    answers: async (text: string) =>
      (await ask(text, { mode: 'keyword', origin: 'learned', detail: 'detailed' })).results.map(
        ({ content }) => content,
      ),
    textOf: (result) => learn.render(result, {}, { budget: 8000, call: (command) => command }),
  };
}
