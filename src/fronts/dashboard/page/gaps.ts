import type { Analytics } from '../../../knowledge/usage/analytics.ts';
import type { GapGroup } from '../../../knowledge/usage/gaps.ts';
import { fill, html, part } from './dom.ts';
import { countOf, date, number } from './format.ts';
import { askAgain } from './search.ts';
import { badge, button, emptyState, facts, isolated } from './widgets.ts';

const SHOWN_AT_FIRST = 5;
const place = part('gaps');

function gapItem({ question, count, lastAskedAt, alsoAskedAs }: GapGroup): HTMLElement {
  const [other, ...rest] = alsoAskedAs;
  const more = rest.length > 0 && ` and ${countOf(rest.length, 'other way')}`;
  return html(
    'li',
    { class: 'gap' },
    html(
      'span',
      { class: 'about' },
      button(question, { class: 'quiet', dir: 'auto', title: 'Search for this' }, () => askAgain(question)),
      facts(`Last asked ${date(lastAskedAt)}`, other && html('span', {}, 'Also as “', isolated(other), '”', more)),
    ),
    badge(`${number(count)}×`),
  );
}

export function showGaps({ gaps, questionsKeptDays }: Analytics): void {
  if (gaps.length === 0) {
    const empty =
      questionsKeptDays === 0
        ? emptyState('Questions are not kept', 'This server stores no question, so it cannot list gaps.')
        : emptyState('No open gaps', 'A question that gets a poor answer will be listed here.');
    fill(place, empty);
    return;
  }
  const list = (shown: GapGroup[]): HTMLElement => html('ol', { class: 'rows' }, ...shown.map(gapItem));
  const rest = gaps.slice(SHOWN_AT_FIRST);
  const wasOpen = place.querySelector('details')?.open;
  fill(
    place,
    list(gaps.slice(0, SHOWN_AT_FIRST)),
    rest.length > 0 &&
      html(
        'details',
        { class: 'disclosure', ...(wasOpen && { open: '' }) },
        html('summary', {}, countOf(rest.length, 'more gap')),
        list(rest),
      ),
  );
}
