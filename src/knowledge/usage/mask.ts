import { looksRandom, MASK, maskText } from '../../platform/secrets/index.ts';
import type { HarvestRecord } from '../model/harvest-report.ts';

const EMAIL_ADDRESS = /(?<![\w.+*-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}/g;
const LONG_WORD = /[\w+/=-]{24,}/g;

/** A question as it may be kept. Nothing reads it as logic, so addresses and unnamed random strings go too. */
export function maskQuestion(question: string): string {
  return maskText(question)
    .replace(EMAIL_ADDRESS, MASK)
    .replace(LONG_WORD, (word) => (looksRandom(word) ? MASK : word))
    .toWellFormed()
    .replaceAll('\0', '\uFFFD');
}

/** A stored question as it may be shown: an earlier release, or a replica that runs one, masks less. */
export function withMaskedQuestion<Asked extends { question: string }>(asked: Asked): Asked {
  return { ...asked, question: maskQuestion(asked.question) };
}

/** A harvest's record as it may be shown: its addresses and errors may hold a token. */
export function maskedHarvest(record: HarvestRecord): HarvestRecord {
  return JSON.parse(JSON.stringify(record), (_, value) => (typeof value === 'string' ? maskText(value) : value));
}
