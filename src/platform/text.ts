import { getBOMEncoding, legacyHookDecode, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { UserError } from './errors.ts';

/** A file's text: UTF-8, or what its byte order mark says. A stray byte becomes U+FFFD. Lines end in \n. */
export function decodeText(bytes: Uint8Array): string {
  return withUnixLineEnds(legacyHookDecode(bytes));
}

/** `decodeText` for text that is stored or written back: bytes that it would garble are refused, under `name`. */
export function decodeTextStrictly(bytes: Uint8Array, name: string, encoding: string = 'utf-8'): string {
  const decoder = new TextDecoder(getBOMEncoding(bytes) ?? encoding, { fatal: true });
  const refusal = `${name} is not valid ${decoder.encoding.toUpperCase()} text. Save it as UTF-8.`;
  let text: string;
  try {
    text = decoder.decode(bytes);
  } catch (cause) {
    throw new UserError(refusal, { cause });
  }
  // NUL is valid UTF-8, but only a binary file or UTF-16 without its mark has any.
  if (text.includes('\0')) throw new UserError(refusal);
  return withUnixLineEnds(text);
}

function withUnixLineEnds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** `12,345`. The first `toLocaleString` would cost 13 ms. */
export function grouped(count: number): string {
  // Bounded: a number has at most 21 digits.
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** `3 pages`, `1 page`. */
export function countOf(count: number, noun: string, plural: string = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

/** The longest start of `text` that fits in `bytes` of UTF-8, never cut inside a character. */
export function startWithin(text: string, bytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(Math.max(0, bytes))).read);
}

/** `text` on one line of at most `length` characters, for quoting it in a message. */
export function brief(text: string, length: number = 80): string {
  const characters = [
    ...text
      .replace(/\s+/g, ' ')
      .trim()
      .slice(0, 2 * length + 1),
  ];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : characters.join('');
}

export function inWords(identifier: string): string {
  return identifier.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z])/g, ' ').toLowerCase();
}

/** By code point, so that the order is the same on every machine. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** `Name` of `Shop.Customer.Name`. */
export function lastPart(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

/** Makes one name of `Data grid 2`, `datagrid2` and `DataGrid_2`. */
export const lettersOf = (name: string): string => name.toLowerCase().replace(/[^\p{L}\d]/gu, '');

/** Spaces in place of a text, so that what follows keeps its line and column. */
export const blanked = (text: string): string => text.replace(/[^\n]/g, ' ');
