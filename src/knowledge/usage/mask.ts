import { MASK, maskText } from '../../platform/secrets/index.ts';

const ALSO_MASKED = [
  /(?<=(?:pass(?:word|wd|phrase)?|pwd|secret|token|api[ _-]?key)(?:\s{0,3}[:=]\s{0,3}| (?:is|was) ))(?:"[^"\n]{1,200}"|'[^'\n]{1,200}'|(?=\S*[\d!@#$%^&*])\S{4,})/gi,
  /(?<=(?:password|passwd|pwd|secret|token|api[ _-]?key)\s{0,3}[:=]\s{0,3})\S{4,}/gi,
  /(?<=\b(?:password|secret|token|key) )(?=\S*\d)(?=\S*[a-z])\S{6,}/gi,
  /(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+/g,
  /(?<![\w+/=-])(?=[\w+/=-]*\d[\w+/=-]*\d)(?=[\w+/=-]*[a-z])[\w+/=-]{24,}/gi,
];

/** A question as it may be kept. A masked word too many costs little here, so this goes further than for an app. */
export function maskQuestion(question: string): string {
  return ALSO_MASKED.reduce((masked, pattern) => masked.replace(pattern, MASK), maskText(question))
    .toWellFormed()
    .replaceAll('\0', '\uFFFD');
}
