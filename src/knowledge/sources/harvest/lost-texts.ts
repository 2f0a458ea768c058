import { UserError } from '../../../platform/errors.ts';
import { addTo } from '../../../platform/groups.ts';
import { brief } from '../../../platform/text.ts';
import type { Page } from '../../model/page.ts';
import type { ReadOutcome, ReadRequest } from './reader.ts';
import { SUSPICIOUS_COPIES, wholeSiteMessage, wordingOf } from './sign-in.ts';

/** A sound page may well name SSO or OAuth. */
const ASKS_TO_SIGN_IN = /\b(?:(?:sign|log)(?:ged|ed)? (?:in|on)|login|inloggen|in te loggen|aanmelden|anmelden)\b/i;

/** Turns into failures the held pages that have lost their text to nothing or to one notice, whatever their titles. */
export async function failLostTexts(readings: ReadOutcome[], request: ReadRequest): Promise<ReadOutcome[]> {
  const { held, prune } = request;
  if (prune) return readings;
  const urlsByText = new Map<string, string[]>();
  for (const reading of readings) {
    if (reading.kind !== 'page' || !held.has(reading.page.url)) continue;
    addTo(urlsByText, wordingOf(reading.page), reading.page.url);
  }
  const failures = new Map<string, ReadOutcome>();
  for (const [text, urls] of urlsByText) {
    if (urls.length === 1 && text !== '') continue;
    const changed = (await request.heldPages(urls)).filter((page) => wordingOf(page) !== text);
    const isMost = changed.length > held.size / 2;
    if (!isStandIn(text, changed, isMost)) continue;
    const answer = text === '' ? 'no text' : `"${brief(text, 120)}"`;
    if (isMost) throw new UserError(wholeSiteMessage(answer, held.size));
    const what = `It gives ${answer} in place of a page, as a sign-in would. If that is right, add --prune.`;
    for (const { url } of changed) failures.set(url, { kind: 'failed', where: url, what });
  }
  return readings.map((reading) => (reading.kind === 'page' && failures.get(reading.page.url)) || reading);
}

/** Pages that said the same before, such as stubs, may be edited all at once. */
function isStandIn(text: string, replaced: Page[], isMost: boolean): boolean {
  const before = new Set(replaced.map(wordingOf));
  const asksToSignIn = ASKS_TO_SIGN_IN.test(text) && [...before].some((old) => !ASKS_TO_SIGN_IN.test(old));
  if (text === '' || asksToSignIn) return true;
  return before.size > 1 && (isMost || replaced.length >= SUSPICIOUS_COPIES);
}
