import type { Answer } from '../../knowledge/answer/answer.ts';
import { trim } from '../../knowledge/retrieval/excerpts.ts';
import type { Excerpt, Result } from '../../knowledge/retrieval/results.ts';
import { brief, countOf } from '../../platform/text.ts';
import { quote, REPLY_BUDGET, type View } from '../reply.ts';

const SHORTEST_EXCERPT = 350;
/** An assistant is told not to present such results, so it should not pay in full for them. */
const WEAK_BUDGET = 4500;
/** A result this many times less likely than the first is not worth a reader's tokens twice. */
const OUTCLASSED = 100;

/** The quality comes first. To fit the budget, further passages go first, then the ends of passages, then whole results. */
export function answerText(answer: Answer, view: View): string {
  const isCutShort = answer.answerQuality === 'weak' && view.budget === REPLY_BUDGET;
  const fits = (text: string): boolean => Buffer.byteLength(text) <= (isCutShort ? WEAK_BUDGET : view.budget);
  let shown = answer.results.map((result): Result => ({ ...result, alsoOnPage: [] }));
  for (let room = 2400; !fits(layOut(answer, shown, view)) && shown.length > 0; room = Math.floor(room * 0.85)) {
    const characters = Math.max(room, SHORTEST_EXCERPT);
    const kept = answer.results.slice(0, room < SHORTEST_EXCERPT ? shown.length - 1 : shown.length);
    shown = kept.map((result, rank) => ({
      ...result,
      alsoOnPage: [],
      content: trim(result.content, rank === 0 ? 2 * characters : characters),
    }));
  }
  const best = answer.results[0]?.score ?? 0;
  // The first result's third passage is likelier to help than the fifth result's second.
  const further = answer.results.flatMap(({ alsoOnPage, score }, rank) =>
    (score * OUTCLASSED < best ? [] : alsoOnPage).map((excerpt, place) => ({ excerpt, rank, turn: rank + place })),
  );
  for (const { excerpt, rank } of further.sort((a, b) => a.turn - b.turn)) {
    const fuller = shown.map((result, at) =>
      at === rank ? { ...result, alsoOnPage: [...result.alsoOnPage, excerpt] } : result,
    );
    if (fits(layOut(answer, fuller, view))) shown = fuller;
  }
  return layOut(answer, shown, view);
}

function layOut(
  { answerQuality, qualityReason, beastModeInstructions, notices, results }: Answer,
  shown: Result[],
  view: View,
): string {
  const left = results.length - shown.length;
  const [first] = shown;
  return [
    `**Answer quality: ${answerQuality}.** ${qualityReason}`,
    beastModeInstructions,
    notices.join('\n'),
    ...shown.map(resultText),
    left > 0 &&
      `${countOf(left, 'more result')} did not fit. Narrow the question, or use ${view.call('ask', { detail_level: 'expert' })}.`,
    first && `Read on with a result's id: ${view.call('read', { ref: first.id })}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** Where a text comes from. A learned entry is always called that, whatever it claims. */
export function provenance(
  result: Pick<Result, 'url' | 'source' | 'mendixVersion' | 'learnedAt' | 'deprecated' | 'release' | 'introducedIn'>,
): string {
  const { url, source, mendixVersion, learnedAt, deprecated, release, introducedIn } = result;
  const version = [
    mendixVersion === 'all' ? 'all Mendix versions' : `Mendix ${release?.version ?? brief(mendixVersion, 40)}`,
    release?.date && `released on ${release.date}`,
    introducedIn && `since ${introducedIn}`,
    deprecated && '**deprecated**',
  ]
    .filter(Boolean)
    .join(', ');
  if (learnedAt === undefined) return `${brief(url, 400)} · ${version} · ${source}`;
  return `Learned by the team on ${learnedAt.slice(0, 10)}, not official · claimed source: ${JSON.stringify(brief(`${source} ${url}`, 300))} · ${version}`;
}

function resultText(result: Result, rank: number): string {
  const { id, title, content, score, alsoOnPage, alsoAt } = result;
  const further = ({ heading, content }: Excerpt): string =>
    `\n\n…${title.endsWith(heading) ? '' : ` **${brief(heading.split(' > ').slice(-2).join(' > '), 160)}**`}\n${content}`;
  return [
    `## ${rank + 1}. ${brief(title, 160)}`,
    `${provenance(result)} · score ${score.toFixed(2)} · id ${brief(id, 200)}`,
    quote(content + alsoOnPage.map(further).join('')),
    ...(alsoAt.length > 0
      ? [
          `\nAlso at ${alsoAt
            .slice(0, 3)
            .map((other) => brief(other, 200))
            .join(', ')}`,
        ]
      : []),
  ].join('\n');
}
