import type { Reading } from '../../../knowledge/answer/reading.ts';
import type { KnowledgeOrigin } from '../../../knowledge/model/choices.ts';
import { html } from './dom.ts';
import { date } from './format.ts';
import { markdown } from './markdown.ts';
import { badge, facts, isolated, link, verbatim } from './widgets.ts';

/** What a search result and a whole page have in common. */
export type Article = Omit<Reading, 'sectionStart'>;

const ORIGIN_NAMES: Record<KnowledgeOrigin, string> = {
  docs: 'Documentation',
  practice: 'Practice',
  learned: 'Learned',
};

export const claimedSource = (source: string | null): HTMLElement =>
  html('span', {}, 'Claimed source: ', isolated(source ?? 'none given'));

/** A learned entry is always called that, whatever it claims. */
export function provenance({ origin, source, mendixVersion, learnedAt }: Article): HTMLElement {
  const version = mendixVersion === 'all' ? 'All versions' : html('span', {}, 'Mendix ', isolated(mendixVersion));
  const line =
    origin === 'learned'
      ? facts(learnedAt && date(learnedAt), 'Not official', claimedSource(source), version)
      : facts(isolated(source), version);
  line.prepend(badge(ORIGIN_NAMES[origin], origin));
  return line;
}

export const address = (url: string): HTMLElement => link(url, [isolated(url)]);

/** A learned entry is shown as it was written, so that it can neither hide an address nor look like the manual. */
export const articleText = ({ origin, url }: Article, text: string): HTMLElement =>
  origin === 'learned' ? verbatim(text) : markdown(text, url);
