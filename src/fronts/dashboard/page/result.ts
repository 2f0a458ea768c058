import type { Result } from '../../../knowledge/retrieval/results.ts';
import { address, articleText, provenance } from './article.ts';
import { html } from './dom.ts';
import { openReader } from './reader.ts';
import { button } from './widgets.ts';

export function resultItem(result: Result, rank: number): HTMLElement {
  const { title, content, score, url, alsoAt, origin } = result;
  const summary = html(
    'summary',
    {},
    html('span', { class: 'about' }, html('span', { class: 'title', dir: 'auto' }, title), provenance(result)),
    html(
      'span',
      { class: 'score', title: 'How likely this is to answer the question, from 0 to 1' },
      html('progress', { value: score, 'aria-hidden': 'true' }),
      html('span', { class: 'unseen' }, 'Score '),
      score.toFixed(2),
    ),
  );
  const body = html(
    'div',
    { class: 'body' },
    html('div', { class: 'excerpt' }, articleText(result, content)),
    html(
      'div',
      { class: 'row small' },
      button(origin === 'docs' ? 'Read the page' : 'Read it all', {}, () => openReader(result)),
      address(url),
    ),
    ...alsoAt.map((other) => html('p', { class: 'muted small' }, 'Also at ', address(other))),
  );
  return html('li', {}, html('details', rank === 0 ? { open: '' } : {}, summary, body));
}
