import type { Expansion } from '../../search/query.ts';
import { termsOf } from '../../search/words.ts';

/**
 * A verb, then its synonyms: every row of Microsoft's "Approved Verbs for PowerShell Commands" (CC BY 4.0) that has
 * one-word synonyms. Add none from a benchmark question.
 */
const VERBS = `add append attach concatenate insert; clear flush erase release unmark unset nullify;
  copy duplicate clone replicate sync; enter push; exit pop; find search; hide block; join combine unite connect associate;
  get read open cat type dir obtain dump acquire examine find search; lock restrict secure; move transfer name migrate;
  new create generate build make allocate; remove clear cut dispose discard erase; rename change; search find locate;
  select find locate; set write reset assign configure; show display produce; skip bypass jump; split separate;
  unlock release unrestrict unsecure; connect join telnet; disconnect break logoff; read acquire prompt get;
  receive read accept peek; send put broadcast mail fax; write put print; backup save burn replicate sync; checkpoint diff;
  compare diff; compress compact; convert change resize resample; dismount unmount unlink; edit change update modify;
  expand explode uncompress; export extract backup; import load; initialize erase init renew rebuild reinitialize setup;
  limit quota; merge combine join; mount connect; publish deploy release install; restore repair return undo fix;
  sync replicate coerce match; unpublish uninstall revert hide; update refresh renew recalculate; debug diagnose;
  measure calculate determine analyze; repair fix restore; resolve expand determine; test diagnose analyze salvage verify;
  trace track follow inspect dig; assert certify; confirm acknowledge agree certify validate verify;
  deny block object refuse reject; disable halt hide; enable start begin; install setup; invoke run start; restart recycle;
  start launch initiate boot; stop end kill terminate cancel; submit post; suspend pause; unregister remove;
  wait sleep pause; block prevent limit deny; grant allow enable; protect encrypt safeguard seal; revoke remove disable;
  unblock clear allow; unprotect decrypt unseal`;

/** A word, then its short forms in identifiers. */
const ABBREVIATIONS = `application app; argument arg; attribute attr; authentication auth; command cmd; configuration config;
  context ctx; database db; directory dir; email mail; environment env; implementation impl; message msg; parameter param;
  password pwd; request req; response res resp; temporary temp tmp; utility util`;

/** Against the word that was asked for. */
const SYNONYM_WEIGHT = 0.4;

const stemOf = (word: string): string => termsOf(word).whole ?? '';

/** By stem. A row's first word and each of the others stand for one another. */
const SYNONYMS = new Map<string, Set<string>>();
for (const row of `${VERBS}; ${ABBREVIATIONS}`.split(';')) {
  const [first = '', ...others] = row.trim().split(/\s+/);
  const add = (word: string, synonym: string): unknown =>
    SYNONYMS.set(stemOf(word), new Set(SYNONYMS.get(stemOf(word))).add(synonym));
  for (const other of others) {
    add(first, other);
    add(other, first);
  }
}

export function expand(word: string): Expansion[] {
  return Array.from(SYNONYMS.get(stemOf(word)) ?? [], (phrase) => ({ phrase, weight: SYNONYM_WEIGHT }));
}

export function synonymStems(stem: string): string[] {
  return Array.from(SYNONYMS.get(stem) ?? [], stemOf);
}
