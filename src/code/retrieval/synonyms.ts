import type { Expansion } from '../../search/query.ts';
import { termsOf } from '../../search/words.ts';

/** Words that programs and their users say for one thing. */
const GROUPS = `delete remove erase destroy; create new add; get retrieve fetch; find search lookup; update change edit modify;
  save store persist commit; validate check verify; send dispatch deliver; start launch startup boot; stop shutdown terminate;
  cancel abort; accept approve; reject decline deny refuse; run execute invoke; copy clone duplicate; merge combine;
  hide dismiss; show display; reset clear; toggle switch; enable activate; disable deactivate; revoke invalidate;
  wait delay sleep pause; compare diff; sort order; error exception failure; page screen; popup dialog modal;
  mail email; image picture photo; user account; login signin logon authenticate; logout signout; register signup;
  settings configuration config preferences options; folder directory dir; permission privilege; customer client;
  company organization organisation; initialize init setup; context ctx; request req; response res resp; message msg;
  database db; argument arg; parameter param; environment env; utility util helper; authentication auth;
  password pwd; application app; command cmd; temporary temp tmp; attribute attr; implementation impl`;

/** Against the word that was asked for. */
export const SYNONYM_WEIGHT = 0.4;

const stemOf = (word: string): string => termsOf(word).whole ?? '';

const groups = GROUPS.split(';').map((group) => group.trim().split(/\s+/));
const SYNONYMS = new Map(
  groups.flatMap((words) => words.map((word) => [stemOf(word), words.filter((other) => other !== word)] as const)),
);

export function expand(word: string): Expansion[] {
  return (SYNONYMS.get(stemOf(word)) ?? []).map((phrase) => ({ phrase, weight: SYNONYM_WEIGHT }));
}

export function synonymStems(stem: string): string[] {
  return (SYNONYMS.get(stem) ?? []).map(stemOf);
}
