import { UserError } from '../../../platform/errors.ts';
import { fingerprint } from '../../../platform/hash.ts';
import { brief } from '../../../platform/text.ts';
import { failLostTexts } from './lost-texts.ts';
import type { PageOutcome, ReadOutcome, ReadRequest } from './reader.ts';
import { LONGEST_SIGN_IN, SIGN_IN, SUSPICIOUS_COPIES, wholeSiteMessage, wordingOf } from './sign-in.ts';

/** The addresses that all give one page. */
interface Group {
  /** The page's title, or the address that they lead to. */
  name: string;
  isSignIn: boolean;
  /** Those that answer with the page. */
  copies: string[];
  /** Held pages that now lead to it. */
  redirects: string[];
  /** What they come to if the page turns out to be real. */
  readings: ReadOutcome[];
}

const MOST_HOPS = 10;

/**
 * Finds a page that a site gives in place of others, such as its sign-in page. What might be one waits here until the
 * whole site has been seen, so that it overwrites and removes nothing.
 */
export class RepeatedPages {
  readonly #request: ReadRequest;
  readonly #groups = new Map<string, Group>();
  readonly #groupOfPage = new Map<string, Group>();
  readonly #redirects = new Map<string, { target: string; readings: ReadOutcome[] }>();

  constructor(request: ReadRequest) {
    this.#request = request;
  }

  /** Returns the page if it can be saved at once. */
  addPage(reading: PageOutcome, { asksForPassword }: { asksForPassword: boolean }): ReadOutcome[] {
    const { url, title, markdown } = reading.page;
    const held = this.#request.held.get(url);
    const isShort = markdown.length <= LONGEST_SIGN_IN;
    const group = this.#group(fingerprint(`${title}\n${wordingOf(reading.page)}`), title);
    group.isSignIn ||= isShort && asksForPassword && SIGN_IN.test(title);
    group.copies.push(url);
    this.#groupOfPage.set(url, group);
    const isDistinct = this.#groups.size > 1 && group.copies.length === 1 && !(isShort && SIGN_IN.test(title));
    if (isDistinct && (!held || (!isShort && held.title === title))) return [reading];
    group.readings.push(reading);
    return [];
  }

  /** `readings` are what the address comes to if it has really moved. */
  addRedirect(url: string, target: string, readings: ReadOutcome[]): void {
    this.#redirects.set(url, { target, readings });
  }

  /** Returns what has waited. It throws when most of the site has become one page. */
  finish(): Promise<ReadOutcome[]> {
    const { held, prune } = this.#request;
    const isOnlyPage = this.#groups.size === 1 && held.size === 0;
    for (const [url, { readings }] of this.#redirects) {
      const end = this.#endOf(url);
      const group = this.#groupOfPage.get(end) ?? this.#group(end, end);
      if (held.has(url)) group.redirects.push(url);
      group.readings.push(...readings);
    }
    const waiting = [...this.#groups.values()].flatMap((group) => {
      const lost = this.#heldPagesLostTo(group);
      const isWholeSite = isOnlyPage
        ? group.copies.length > 1 || (group.copies.length === 1 && SIGN_IN.test(group.name))
        : lost.length > held.size / 2 && (lost.length > 1 || SIGN_IN.test(group.name));
      if (isWholeSite && !prune) throw new UserError(wholeSiteMessage(`"${brief(group.name, 200)}"`, held.size));
      const overwritten = lost.length - group.redirects.length;
      const isSuspicious = overwritten >= SUSPICIOUS_COPIES || (lost.length > 0 && SIGN_IN.test(group.name));
      if (!group.isSignIn && (prune || !isSuspicious)) return group.readings;
      const what = `It gives "${brief(group.name)}" in place of a page, as a sign-in would.`;
      return [...group.copies, ...group.redirects].map(
        (where): ReadOutcome => ({ kind: held.has(where) && !prune ? 'failed' : 'warning', where, what }),
      );
    });
    return failLostTexts(waiting, this.#request);
  }

  #group(key: string, name: string): Group {
    const group = this.#groups.get(key) ?? { name, isSignIn: false, copies: [], redirects: [], readings: [] };
    this.#groups.set(key, group);
    return group;
  }

  #endOf(url: string): string {
    let end = url;
    for (let hop = 0; hop < MOST_HOPS; hop++) end = this.#redirects.get(end)?.target ?? end;
    return end;
  }

  /** The held pages that the group would replace. One page that keeps its title has only been edited. */
  #heldPagesLostTo({ name, copies, redirects }: Group): string[] {
    const heads = copies.flatMap((url) => this.#request.held.get(url) ?? []);
    const differed = new Set(heads.map(({ hash }) => hash)).size > 1;
    const replaced = heads.filter(({ title }) => differed || (SIGN_IN.test(name) && !SIGN_IN.test(title)));
    return [...replaced.map(({ url }) => url), ...redirects];
  }
}
