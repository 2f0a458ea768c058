// Short ways to write the handbook's content.
import { countOf } from '../../platform/text.ts';
import type { App } from '../model/app.ts';
import type { Element } from '../model/elements.ts';
import { faultOf } from '../mpr/unit.ts';
import type { Block, ElementLink, Inline } from './content.ts';

/** What is false or empty is left out. */
export type Phrase = Inline | false | undefined | Phrase[];

export function inline(phrase: Phrase): Inline[] {
  if (Array.isArray(phrase)) return phrase.flatMap(inline);
  return phrase ? [phrase] : [];
}

export function paragraph(...phrases: Phrase[]): Block[] {
  const text = inline(phrases);
  return text.length > 0 ? [{ kind: 'paragraph', text }] : [];
}

/** Nothing without rows. A column that is empty in all rows is left out. */
export function table(title: string, columns: string[], phrases: Phrase[][]): Block[] {
  const rows = phrases.map((row) => row.map(inline));
  const isUsed = (_: unknown, index: number): boolean => rows.some((row) => row[index]?.length);
  if (rows.length === 0) return [];
  return [
    {
      kind: 'table',
      ...(title && { title }),
      columns: columns.filter(isUsed),
      rows: rows.map((row) => row.filter(isUsed)),
    },
  ];
}

export function orElse(blocks: Block[], sentence: string): Block[] {
  return blocks.length > 0 ? blocks : paragraph(sentence);
}

export const code = (text: string): Phrase => text && { code: text };

/** Of a message in which backticks mark code. */
export function withCode(message: string): Phrase {
  return message.split('`').map((part, index) => (index % 2 === 1 ? code(part) : part));
}

export function link({ qualifiedName, kind }: Element, text?: string): ElementLink {
  return { name: qualifiedName, kind, ...(text && { text }) };
}

/** A link, or the bare name if the app has no such element. */
export function linkTo(app: App, name: string, kind?: string): Phrase {
  const element = kind ? app.find(name, kind) : app.named(name)[0];
  return element ? link(element) : name;
}

/** With commas between, and the number of those past `most`. */
export function listed(phrases: Phrase[], most: number = Infinity): Phrase[] {
  const items = phrases.filter((phrase) => inline(phrase).length > 0);
  const shown = items.slice(0, most).flatMap((item, index) => [index > 0 && ', ', item]);
  return [shown, items.length > most && ` and ${countOf(items.length - most, 'other')}`];
}

/** What `read` finds in the documents that are part of the app. A damaged one gives nothing: the risks name it. */
export function gather<Document extends Element, Item>(
  documents: Document[],
  read: (document: Document) => Item[],
): Item[] {
  return documents.flatMap((document) => {
    try {
      return document.excluded ? [] : read(document);
    } catch (error) {
      faultOf(error);
      return [];
    }
  });
}

export const isOwn = ({ module }: Element): boolean =>
  module !== undefined && !module.builtIn && !module.fromMarketplace;
