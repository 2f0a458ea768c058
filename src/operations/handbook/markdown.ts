// The handbook's content as Markdown, in which all that comes from the app stays text.
import type { Block, ElementLink, Inline, Section } from '../../app/handbook/content.ts';

/** The address of an element's page, if it has one. */
export type Addresses = (link: ElementLink) => string | undefined;

const REFERENCES: Record<string, string> = { '<': '&lt;', '>': '&gt;', '&': '&amp;' };

/** An underscore inside a word marks nothing, and is left as it is so that names stay legible. */
export function escaped(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(
      /[\\`*[\]<>&|#~!$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/)|(?<=www)\./gu,
      (sign) => REFERENCES[sign] ?? `\\${sign}`,
    );
}

function codeSpan(code: string): string {
  const text = code.replace(/[\s\p{Cc}]+/gu, ' ').replaceAll('|', '\\|');
  const marks = '`'.repeat(1 + (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0));
  return marks.length > 1 ? `${marks} ${text} ${marks}` : marks + text + marks;
}

function inlineText(text: Inline[], addressOf: Addresses): string {
  const written = text.map((part) => {
    if (typeof part === 'string') return escaped(part);
    if ('code' in part) return codeSpan(part.code);
    const [shown, address] = [escaped(part.text ?? part.name), addressOf(part)];
    return address ? `[${shown}](${address})` : shown;
  });
  return written.join('').trim();
}

export function blockText(block: Block, addressOf: Addresses): string {
  // At the start of a line, these would begin a list or a rule.
  if (block.kind === 'paragraph')
    return inlineText(block.text, addressOf).replace(/^(\d{1,9}(?=[.)])|(?=[-+]))/, '$1\\');
  const { title, columns, rows } = block;
  const cells = [
    columns.map(escaped),
    columns.map(() => '---'),
    ...rows.map((row) => row.map((cell) => inlineText(cell, addressOf))),
  ];
  const table = cells.map((row) => `| ${row.join(' | ')} |`).join('\n');
  return title ? `### ${escaped(title)}\n\n${table}` : table;
}

export function sectionText({ title, blocks }: Section, addressOf: Addresses): string {
  return [`## ${escaped(title)}`, ...blocks.map((block) => blockText(block, addressOf))].join('\n\n');
}

export function openingText(name: string, sections: Section[], addressOf: Addresses): string {
  return [`# Handbook of ${escaped(name)}`, ...sections.map((section) => sectionText(section, addressOf))].join('\n\n');
}
