import type { VNode } from 'preact';
import type { Reading } from '../../../../knowledge/answer/reading.ts';
import type { KnowledgeOrigin } from '../../../../knowledge/model/choices.ts';
import { Badge, Facts } from '../ui/basics.tsx';
import { date } from '../ui/format.ts';
import { Markdown } from './markdown.tsx';

/** What a search result and a whole page have in common. */
type Article = Omit<Reading, 'sectionStart'>;

const ORIGIN_NAMES: Record<KnowledgeOrigin, string> = {
  docs: 'Documentation',
  practice: 'Practice',
  learned: 'Learned',
};

/** Someone's words inside a line of ours, whose direction must not reorder the rest. */
export const labelled = (label: string, text: string | null): VNode | null =>
  text ? (
    <>
      {label} <bdi>{text}</bdi>
    </>
  ) : null;

export const claimedSource = (source: string | null): VNode | null =>
  labelled('Claimed source:', source || 'none given');

/** A learned entry is always called that, whatever it claims. */
export function Provenance({ origin, source, mendixVersion, learnedAt }: Article): VNode {
  const isLearned = origin === 'learned';
  return (
    <Facts lead={<Badge tone={origin}>{ORIGIN_NAMES[origin]}</Badge>}>
      {isLearned && learnedAt && date(learnedAt)}
      {isLearned && 'Not official'}
      {isLearned ? claimedSource(source) : <bdi>{source}</bdi>}
      {mendixVersion === 'all' ? 'All versions' : labelled('Mendix', mendixVersion)}
    </Facts>
  );
}

export function Verbatim({ text }: { text: string }): VNode {
  return (
    <div class="verbatim" dir="auto">
      {text}
    </div>
  );
}

/** A learned entry is shown as it was written, so that it can neither hide an address nor look like the manual. */
export function ArticleText({ origin, url, content }: Article): VNode {
  return origin === 'learned' ? <Verbatim text={content} /> : <Markdown text={content} pageUrl={url} />;
}
