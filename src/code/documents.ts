import { maskText } from '../platform/secrets/index.ts';
import type { NewDocument, PassageIndex } from '../search/passage-index.ts';
import { type Chunk, chunkText } from './chunking/chunker.ts';
import { folderOf, languageOf, nameOf, syntaxOf } from './languages.ts';
import { gistOf } from './meaning/gist.ts';
import { type Role, roleOfElement, roleOfFile } from './ranking/roles.ts';

/** A microflow, page, entity or other part of a Mendix model. */
export interface ModelElement {
  kind: string;
  name: string;
  qualifiedName: string;
  /** Its module, then its folders. */
  folders: string[];
  fromMarketplace: boolean;
  excluded: boolean;
  text(): string;
}

/** Reads the app in an `.mpr` file as it is now. */
export type ModelReader = (file: string) => Promise<ModelElement[]>;

/** What is known of an indexed file or element without reading its chunks. */
export interface Entry {
  /** For an element, that of its `.mpr` file. */
  path: string;
  role: Role;
  /** `uses` has the other qualified names in its text. */
  element?: { name: string; kind: string; fromMarketplace: boolean; uses: string[] };
  /** On the entry of an `.mpr` file, which has no chunks: its Marketplace modules, in lower case. */
  marketplace?: string[];
}

export type CodeIndex = PassageIndex<Entry, Chunk>;
export type CodeDocument = NewDocument<Entry, Chunk>;

const QUALIFIED_NAME = /\b[A-Za-z]\w{0,100}\.[A-Za-z_]\w{0,200}/g;

/** No path holds this character, so no file has the key of an element. */
export const elementKey = (path: string, kind: string, name: string): string => `${path}\0${kind}\0${name}`;

/** A made-up word under which the chunks that define a name are found. */
export const definitionWord = (name: string): string => `def0${name.replace(/[^\p{L}\p{N}]/gu, '').toLowerCase()}`;

/** A file that stands for its folder is known by the folder's name. */
export function titleOf({ path, element }: Entry): string {
  if (element) return element.name.slice(element.name.indexOf('.') + 1);
  const stem = nameOf(path).replace(/(?<=.)\.[^.]*$/, '');
  return /^(index|__init__|mod|init)$/.test(stem) ? nameOf(folderOf(path)) || stem : stem;
}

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

function passagesOf(entry: Entry, chunks: Chunk[], place: string[]): CodeDocument['passages'] {
  const title = titleOf(entry);
  return chunks.map((chunk) => ({
    passage: chunk,
    fields: {
      body: chunk.text,
      heading: chunk.symbols.join(' '),
      title,
      context: [...place, ...chunk.parents, ...chunk.symbols.map(definitionWord)].join(' '),
    },
    embedded: gistOf(entry, chunk).join('\n'),
  }));
}
