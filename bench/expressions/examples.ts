// The examples in the reference guide's pages on expressions, XPath and OQL.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Language } from '../../src/app/language/syntax/tree.ts';
import { unpacked } from '../../test/support/shared-data.ts';

export interface Example {
  page: string;
  language: Language;
  text: string;
}

const FOLDERS: Record<Language, string> = {
  expression: 'application-logic/expressions',
  xpath: 'xpath',
  oql: 'resources/data-sets/oql',
};

/** A block after such a sentence shows a result, or the grammar. */
const NO_EXAMPLE = /output|result|return|syntax/i;
const GRAMMAR = /\.\.\.n|\{|\[ |<\w+>|expression\b/;

export function documentedExamples(): Example[] {
  const root = join(unpacked('docs', 'mendix-docs.tar.xz'), 'mendix-docs/content/en/docs/refguide/modeling');
  return Object.entries(FOLDERS).flatMap(([language, folder]) => {
    const pages = readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).filter((file) =>
      file.endsWith('.md'),
    );
    return pages.flatMap((page) => {
      const parts = readFileSync(join(root, folder, page), 'utf8').split('```');
      return parts.flatMap((block, index) => {
        if (index % 2 === 0) return [];
        const lead = parts[index - 1].trim().split('\n').at(-1) ?? '';
        const text = block.slice(block.indexOf('\n')).trim();
        const isExample =
          language === 'xpath' ||
          (language === 'oql' ? !GRAMMAR.test(text) : !NO_EXAMPLE.test(lead) || /input/i.test(lead));
        return isExample ? { page: page.replace(/^.*[\\/]/, ''), language: language as Language, text } : [];
      });
    });
  });
}
