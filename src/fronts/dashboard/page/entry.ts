import type { EarlierVersion, Entry, EntryText } from '../../../knowledge/model/entry.ts';
import { address, claimedSource } from './article.ts';
import { type Child, html } from './dom.ts';
import { countOf, date, dateAndTime } from './format.ts';
import { confirmRemoval } from './removal.ts';
import { badge, button, facts, isolated, verbatim } from './widgets.ts';

const labelled = (label: string, text: string | null): Child => text && html('span', {}, `${label} `, isolated(text));

function textAndClaims({ content, category, mendix_version, tags, verified, source_url }: EntryText): Child[] {
  return [
    html('div', { class: 'excerpt' }, verbatim(content)),
    facts(
      labelled('Category:', category),
      labelled('Mendix', mendix_version),
      labelled('Tags:', tags.join(', ')),
      verified && 'Its author says it is verified',
      source_url && address(source_url),
    ),
  ];
}

function earlierVersion(version: EarlierVersion, index: number): HTMLElement {
  return html(
    'li',
    {},
    html('span', { class: 'title', dir: 'auto' }, version.title),
    facts(`Version ${index + 1}`, dateAndTime(version.updated_at), claimedSource(version.source)),
    ...textAndClaims(version),
  );
}

export function entryItem(entry: Entry, { canRemove, isOpen }: { canRemove: boolean; isOpen: boolean }): HTMLElement {
  const { id, title, source, updated_at, created_at, usage_count, quality_score, history } = entry;
  const line = facts(
    date(updated_at),
    claimedSource(source),
    `Quality ${quality_score.toFixed(2)}`,
    `Used ${countOf(usage_count, 'time')}`,
    history.length > 0 && countOf(history.length, 'earlier version'),
  );
  line.prepend(badge('Learned', 'learned'));
  const details = html(
    'details',
    { 'data-id': id, ...(isOpen && { open: '' }) },
    html('summary', {}, html('span', { class: 'about' }, html('span', { class: 'title', dir: 'auto' }, title), line)),
    html(
      'div',
      { class: 'body' },
      ...textAndClaims(entry),
      facts(`First learned ${dateAndTime(created_at)}`, html('code', {}, id)),
      history.length > 0 && html('h3', {}, 'History'),
      history.length > 0 && html('ol', { class: 'history' }, ...history.map(earlierVersion).toReversed()),
    ),
  );
  return html(
    'li',
    { class: 'entry' },
    details,
    canRemove && button('Remove', { class: 'remove', 'aria-label': `Remove ${title}` }, () => confirmRemoval(entry)),
  );
}
