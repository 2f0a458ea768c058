export const MASK = '***';

/** What gave a secret away. */
export type SecretKind = 'token' | 'private key' | 'url' | 'command' | 'named value' | 'prose';

/** Where a secret stands in a text. `end` is exclusive. */
export interface Secret {
  start: number;
  end: number;
  kind: SecretKind;
}

/** How to read an unquoted value: in `code` it is a variable, in `configuration` a literal, in `text` either. */
export type Syntax = 'code' | 'configuration' | 'text';

/** The `secret` group of each match that `accepts` takes. The pattern needs the flags `d` and `g`. */
export function secretsMatching(
  text: string,
  pattern: RegExp,
  kind: SecretKind,
  accepts: (value: string) => boolean,
): Secret[] {
  const secrets: Secret[] = [];
  for (const match of text.matchAll(pattern)) {
    const [start, end] = match.indices?.groups?.secret ?? [0, 0];
    if (end > start && accepts(text.slice(start, end))) secrets.push({ start, end, kind });
  }
  return secrets;
}

/** In the order of the text, with those that overlap made one. */
export function merged(secrets: Secret[]): Secret[] {
  const apart: Secret[] = [];
  for (const secret of secrets.toSorted((a, b) => a.start - b.start)) {
    const last = apart.at(-1);
    if (last && secret.start <= last.end) last.end = Math.max(last.end, secret.end);
    else apart.push({ ...secret });
  }
  return apart;
}

/** A secret of several lines gets a mask on each, so that line numbers stay true. */
export function hide(text: string, secrets: Secret[]): string {
  let masked = '';
  let position = 0;
  for (const { start, end } of secrets) {
    masked += text.slice(position, start) + text.slice(start, end).replace(/\S[^\r\n]*/g, MASK);
    position = end;
  }
  return masked + text.slice(position);
}

/** A pattern that matches any of the space-separated patterns in `lists`. */
export function anyOf(...lists: string[]): string {
  return `(?:${lists.flatMap((list) => list.trim().split(/\s+/)).join('|')})`;
}
