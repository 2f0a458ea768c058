/** Decodes a text file as people save it: UTF-8 or UTF-16, with or without a BOM, else Windows-1252. Lines end in \n. */
export function decodeText(bytes: Uint8Array): string {
  const text = decode(bytes);
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

const utf8 = new TextDecoder('utf-8', { fatal: true });

function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  // Without a BOM, UTF-16 shows in the zero half of its first character.
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return new TextDecoder('utf-16le').decode(bytes);
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return utf8.decode(bytes);
  } catch {
    return isMostlyUtf8(bytes) ? new TextDecoder('utf-8').decode(bytes) : decodeWindows1252(bytes);
  }
}

/** A UTF-8 file with a stray or cut byte still has more whole accented characters than broken ones. */
function isMostlyUtf8(bytes: Uint8Array): boolean {
  const beyondAscii = new TextDecoder('utf-8').decode(bytes).match(/\P{ASCII}/gu) ?? [];
  return beyondAscii.filter((character) => character === '\uFFFD').length * 2 <= beyondAscii.length;
}

function decodeWindows1252(bytes: Uint8Array): string {
  // Streaming avoids a shortcut in some Node versions that reads this encoding as Latin-1 and loses curly quotes.
  return new TextDecoder('windows-1252').decode(bytes, { stream: true });
}

/** `12,345`. The first `toLocaleString` would cost 13 ms. */
export function grouped(count: number): string {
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
      .slice(0, length * 4)
      .replace(/\s+/g, ' ')
      .trim(),
  ];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : characters.join('');
}

export function inWords(identifier: string): string {
  return identifier.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z])/g, ' ').toLowerCase();
}
