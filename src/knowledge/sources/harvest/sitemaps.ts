import { decodeXML } from 'entities/decode';
import { messageOf } from '../../../platform/errors.ts';
import { LongRetryAfterError, type PoliteClient } from './polite-client.ts';
import type { ReadOutcome } from './reader.ts';

const MOST_SITEMAPS = 50;
/** The limit of the sitemap protocol. */
const MOST_ADDRESSES = 50_000;

/** Hands `meet` the addresses in a site's sitemaps: those that robots.txt names, and those in the usual places. */
export async function* readSitemaps(
  root: URL,
  named: string[],
  client: PoliteClient,
  meet: (links: string[], base: string) => void,
): AsyncIterable<ReadOutcome> {
  const sitemaps = new Set([...named, new URL('sitemap.xml', root).href, new URL('/sitemap.xml', root).href]);
  let read = 0;
  for (const sitemap of sitemaps) {
    if (!sitemap.startsWith(`${root.origin}/`)) continue;
    if (++read > MOST_SITEMAPS)
      return yield { kind: 'warning', where: root.href, what: `Only its first ${MOST_SITEMAPS} sitemaps were read.` };
    if (!client.allows(sitemap)) continue;
    try {
      const { status, text } = await client.getFollowingRedirects(new URL(sitemap));
      if (status >= 500 || status === 429) throw new Error(`It answered ${status}.`);
      if (status !== 200) continue;
      if (text === undefined) yield { kind: 'warning', where: sitemap, what: 'It is over 10 MB, and was not read.' };
      else if (text.includes('<sitemapindex')) for (const nested of addressesIn(text)) sitemaps.add(nested);
      else meet(addressesIn(text), sitemap);
    } catch (error) {
      if (error instanceof LongRetryAfterError) throw error;
      yield { kind: 'failed', where: sitemap, what: messageOf(error) };
    }
  }
}

function addressesIn(xml: string): string[] {
  const addresses: string[] = [];
  for (const [, address = ''] of xml.matchAll(/<loc>\s*(?:<!\[CDATA\[)?([^<\s\]]+)/g))
    if (addresses.push(decodeXML(address)) === MOST_ADDRESSES) break;
  return addresses;
}
