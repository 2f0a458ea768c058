import { maskText } from '../../platform/secrets/index.ts';
import type { NewDocument, PassageIndex } from '../../search/passage-index.ts';
import { folderOf, languageOf, syntaxOf } from '../sources/languages.ts';
import type { ModelElement } from '../sources/model-element.ts';
import { type Chunk, chunkText } from './chunking/chunker.ts';
import { type DocumentMeta, titleOf } from './document-meta.ts';
import { embeddingTextsOf } from './embedding-text.ts';
import { roleOfElement, roleOfFile } from './roles.ts';

export type CodeIndex = PassageIndex<DocumentMeta, Chunk>;
export type CodeDocument = NewDocument<DocumentMeta, Chunk>;

const QUALIFIED_NAME = /\b[A-Za-z]\w{0,100}\.[A-Za-z_]\w{0,200}/g;

/** No path holds this character, so no file has the key of an element. */
export const elementKey = (path: string, kind: string, name: string): string => `${path}\0${kind}\0${name}`;

/** A made-up word under which the chunks that define a name are found. */
export const definitionWord = (name: string): string => `def0${name.replace(/[^\p{L}\p{N}]/gu, '').toLowerCase()}`;

export async function fileDocument(
  path: string,
  text: string,
  fingerprint: string,
  chunkSize: number,
): Promise<CodeDocument> {
  const meta = { path, role: roleOfFile(path, text) };
  const language = languageOf(path);
  // Chunks are all that is stored, embedded and shown of a file.
  const chunks = await chunkText(maskText(text, syntaxOf(language)), language, chunkSize);
  return { key: path, fingerprint, meta, passages: passagesOf(meta, chunks, folderOf(path).split('/').slice(-3)) };
}

export async function elementDocument(
  path: string,
  element: ModelElement,
  { text, fingerprint }: { text: string; fingerprint: string },
  chunkSize: number,
): Promise<CodeDocument> {
  const { kind, name, qualifiedName, folders, fromMarketplace } = element;
  const uses = [...new Set(text.match(QUALIFIED_NAME))].filter((other) => other !== qualifiedName);
  const meta = { path, role: roleOfElement(element), element: { name: qualifiedName, kind, fromMarketplace, uses } };
  const chunks = (await chunkText(text, 'text', chunkSize)).map((chunk, place) =>
    place === 0 ? { ...chunk, symbols: [name] } : { ...chunk, parents: [name] },
  );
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
      title,
      context: [...place, ...chunk.parents, ...chunk.symbols.map(definitionWord)].join(' '),
    },
    embedded: embeddingTextsOf(meta, chunk).join('\n'),
  }));
}
