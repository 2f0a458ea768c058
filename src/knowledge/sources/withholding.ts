import { isRecord } from '../../platform/json.ts';
import { isSameName } from '../../platform/nearest.ts';
import { brief } from '../../platform/text.ts';

const PRIVATE = ['private', 'draft', 'confidential'];
const PUBLIC = ['publish', 'published', 'public'];
const NO = /^(false|no|n|off|0)$/;

/** The fields that say, as true or false, whether a note is for the team. */
export const SHARING_FIELDS = [...PRIVATE, ...PUBLIC];

/** The field that marks a note as not for the team, such as `private: true`. Learning and harvesting both ask here. */
export function withholdingField(fields: unknown): string | undefined {
  const mark = Object.entries(isRecord(fields) ? fields : {}).find(([key, value]) => withholds(key, value));
  return mark && `${mark[0]}: ${brief(wordOf(mark[1]), 20)}`;
}

function withholds(key: string, value: unknown): boolean {
  const isOneOf = (names: string[]): boolean => names.some((name) => isSameName(name, key));
  // Whoever writes `private: ja` means it, so anything but a clear no is a yes.
  if (isOneOf(PRIVATE)) return !NO.test(wordOf(value)) && !/^(null|~|)$/.test(wordOf(value));
  if (isOneOf(PUBLIC)) return NO.test(wordOf(value));
  return isOneOf(['status', 'visibility']) && PRIVATE.includes(wordOf(value));
}

/** A value without the quotes and the comment that it keeps in front matter that does not parse. */
function wordOf(value: unknown): string {
  const text = typeof value === 'string' ? value : JSON.stringify(value ?? null);
  const [word = ''] = text.replace(/["'[\]]/g, '').split(/\s#/, 1);
  return word.trim().toLowerCase();
}
