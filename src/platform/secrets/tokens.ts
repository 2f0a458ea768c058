import { isPlaceholder } from './harmless.ts';
import { anyOf, type Secret, secretsMatching } from './secret.ts';
import { looksRandom } from './values.ts';

/** The part of secretlint's rule interface that its token rules use. Its own runner is asynchronous. */
interface TokenRule {
  meta: { id: string };
  create(
    context: { createTranslator(): () => void; report(finding: { range: [number, number] }): void },
    options: { enableIDScanRule: boolean },
  ): { file(source: { content: string; filePath: string }): void };
}

/** These read whole files or URLs, and would hide more than the secret. */
const NOT_A_TOKEN_RULE = /(gcp|privatekey|basicauth|connection-string|filter-comments)$/;
/** The rules are given one long word at a time, which bounds their work and spares them ordinary text. */
const LONG_WORD = /(?<![\w.+/-])[\w.+/-]{20,2000}={0,2}/g;

const JWT = /(?<![\w-])(?<secret>eyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]+){0,3})/dg;
/** Keys that say what they are, for providers and lengths that the rule set does not have. */
const KEY_PREFIX = anyOf(
  'AIza GOCSPX- ya29\\. SG\\. (?:[sr]k|gh[pousr]|whsec|xox[a-z]|xkeysib|pat|key|token|secret)[_-]',
);
const PREFIXED_KEY = new RegExp(`(?<![\\w.-])(?<secret>${KEY_PREFIX}[\\w-]{20,}(?:\\.[\\w-]{16,})?)`, 'dg');
const JSON_WEB_KEY = /"d\\?": ?\\?"(?<secret>[\w-]{43,})/dg;
const ENTRA_SECRET = /(?<![\w~.-])(?<secret>[\w~.-]{3}\dQ~[\w~.-]{31,34})/dg;

const KEY_START = /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;
/** One line of a key, after whatever joins it to the last: a line break, its escape, quotes and a plus sign. */
const KEY_LINE =
  /(?:[\s"'`,>#*]|\\[rn]|\+(?=\s)){0,200}(?:(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,100}|(?<line>[A-Za-z\d+/=]+))/dy;
const SHORTEST_KEY_LINE = 16;

let ruleSet: ((word: string) => [number, number][]) | undefined;

function loadRuleSet(): (word: string) => [number, number][] {
  // Not an import, which every start would pay for: the log can mask, and so loads this file.
  const { rules }: { rules: TokenRule[] } = require('@secretlint/secretlint-rule-preset-recommend');
  let ranges: [number, number][] = [];
  const context: Parameters<TokenRule['create']>[0] = {
    createTranslator: () => (): void => {},
    report: ({ range }): void => void ranges.push(range),
  };
  const checks = rules
    .filter(({ meta }) => !NOT_A_TOKEN_RULE.test(meta.id))
    .map((rule) => rule.create(context, { enableIDScanRule: true }));
  return (word): [number, number][] => {
    ranges = [];
    for (const check of checks) check.file({ content: word, filePath: 'text' });
    return ranges;
  };
}

/** Secrets that show by their form alone. */
export function findTokens(text: string): Secret[] {
  const secrets: Secret[] = [];
  if (text.search(LONG_WORD) < 0) return secrets;
  let hasCandidate = false;
  for (const { 0: word, index } of text.matchAll(LONG_WORD)) {
    const mayBeToken = /\d|[A-Z]{16}/.test(word) && /[A-Za-z\d]{12}/.test(word);
    if (!mayBeToken && !looksRandom(word)) continue;
    hasCandidate = true;
    ruleSet ??= loadRuleSet();
    for (const [start, end] of ruleSet(word))
      if (!isPlaceholder(word.slice(start, end)))
        secrets.push({ start: index + start, end: index + end, kind: 'token' });
  }
  if (!hasCandidate) return secrets;
  return secrets.concat(
    secretsMatching(text, JWT, 'token', () => true),
    secretsMatching(text, PREFIXED_KEY, 'token', (key) => key.split(/[_.-]/).some(looksRandom) || looksRandom(key)),
    secretsMatching(text, JSON_WEB_KEY, 'private key', () => true),
    secretsMatching(text, ENTRA_SECRET, 'token', () => true),
  );
}

/** The lines of each private key, also of one that is cut short or written as a string. Its markers stay. */
export function findPrivateKeys(text: string): Secret[] {
  if (!text.includes('PRIVATE KEY')) return [];
  const secrets: Secret[] = [];
  for (const marker of text.matchAll(KEY_START)) {
    KEY_LINE.lastIndex = marker.index + marker[0].length;
    let hasBody = false;
    for (let match = KEY_LINE.exec(text); match; match = KEY_LINE.exec(text)) {
      const [start, end] = match.indices?.groups?.line ?? [];
      if (start === undefined || end === undefined) continue;
      const isLast = hasBody && /^.{0,40}-----END/s.test(text.slice(end, end + 50));
      if (end - start < SHORTEST_KEY_LINE && !isLast) break;
      secrets.push({ start, end, kind: 'private key' });
      hasBody = true;
    }
  }
  return secrets;
}
