import { countOf } from '../../../platform/text.ts';
import { withoutLinkTargets } from '../../markdown/links.ts';
import { type Page, pathOf } from '../../model/page.ts';

/** A longer page is content, whatever its title. */
export const LONGEST_SIGN_IN = 5000;
/** So many pages that differed do not become the same by an edit. */
export const SUSPICIOUS_COPIES = 3;
export const SIGN_IN = /\b(?:(?:sign|log)[ _-]?[io]n|sso|saml|oauth2?|auth|inloggen|aanmelden|anmelden)\b/i;

/** The same for each copy of a sign-in page, although each names the page to return to and has a token of its own. */
export function wordingOf({ url, title, markdown }: Page): string {
  const path = pathOf(url);
  return withoutLinkTargets(markdown)
    .replaceAll(title, '')
    .split(/\s+/)
    .filter((word) => word !== '' && !word.includes(path) && !/%2F|\d[a-z]+\d/i.test(word))
    .join(' ');
}

/** `answer` is what the site gives, as the message words it. */
export function wholeSiteMessage(answer: string, heldCount: number): string {
  const kept = heldCount > 0 ? ` The ${countOf(heldCount, 'page')} held from it stay.` : '';
  return (
    `The site answers with ${answer} in place of its pages, as it would behind a sign-in.${kept} ` +
    'Harvest its git repository, a folder or its new address; if it really is one page, add --prune.'
  );
}
