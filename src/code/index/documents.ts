import { maskText } from '../../platform/secrets/index.ts';
import type { NewDocument, PassageIndex } from '../../search/passage-index.ts';
import { hashTerm } from '../../search/words.ts';
import { syntaxOf } from '../sources/languages.ts';
import type { ElementContent, ModelElement } from '../sources/model-element.ts';
import { folderOf } from '../sources/paths.ts';
import type { SourceText } from '../sources/source-file.ts';
import { type Chunk, chunkText } from './chunking/chunker.ts';
import { type DocumentMeta, titleOf } from './document-meta.ts';
import { embeddingTextsOf, phrasesIn } from './embedding-text.ts';
import { roleOfElement, roleOfFile } from './roles.ts';

export type CodeIndex = PassageIndex<DocumentMeta, Chunk>;
export type CodeDocument = NewDocument<DocumentMeta, Chunk>;

/** No path holds this character, so no file has the key of an element. */
export const elementKey = (path: string, kind: string, name: string): string => `${path}\0${kind}\0${name}`;

/** A made-up word under which the chunks that define a name are found. It is ASCII, so that it is never split. */
export function definitionWord(name: string): string {
  const letters = name.replace(/[^\p{L}\p{N}]/gu, '').toLowerCase();
  return `def0${/^\w*$/.test(letters) ? letters : hashTerm(letters) >>> 0}`;
}

export async function fileDocument(
  path: string,
  { text, language }: SourceText,
  fingerprint: string,
  chunkSize: number,
): Promise<CodeDocument> {
  const meta = { path, language, role: roleOfFile(path, text, language) };
  // Chunks are all that is stored, embedded and shown of a file.
  const chunks = await chunkText(maskText(text, syntaxOf(language)), language, chunkSize);
  return { key: path, fingerprint, meta, passages: passagesOf(meta, chunks, folderOf(path).split('/').slice(-3)) };
}

export async function elementDocument(
  path: string,
  element: ModelElement,
  { text, phrases, translations }: ElementContent,
  fingerprint: string,
  chunkSize: number,
): Promise<CodeDocument> {
  const { kind, name, qualifiedName, folders, fromMarketplace } = element;
  const about = { name: qualifiedName, kind, fromMarketplace, uses: element.uses() };
  const meta = { path, language: 'text', role: roleOfElement(element), element: about };
  const chunks: Chunk[] = (await chunkText(text, 'text', chunkSize)).map((chunk, place) => ({
    ...chunk,
    ...(place === 0 ? { symbols: [name] } : { parents: [name] }),
    phrases: phrasesIn(chunk, phrases),
  }));
  for (const [translation, texts] of Object.entries(translations)) {
    for (const chunk of await chunkText(texts.join('\n'), 'text', chunkSize)) chunks.push({ ...chunk, translation });
  }
  const passages = passagesOf(meta, chunks, [kind, ...folders]);
  return { key: elementKey(path, kind, qualifiedName), fingerprint, meta, passages };
}

function passagesOf(meta: DocumentMeta, chunks: Chunk[], place: string[]): CodeDocument['passages'] {
  const title = titleOf(meta);
  return chunks.map((chunk) => ({
    passage: chunk,
    fields: {
      body: chunk.text,
      heading: chunk.symbols.join(' '),
      title: chunk.translation ? '' : title,
      context: chunk.translation ? '' : [...place, ...chunk.parents, ...chunk.symbols.map(definitionWord)].join(' '),
    },
    embedded: embeddingTextsOf(meta, chunk).join('\n'),
  }));
}
