import type { Review } from '../../app/rules/review/review.ts';
import type { ReviewFinding } from '../../app/rules/review/rule.ts';
import { listOf } from '../../app/rules/review/rule.ts';
import { groupBy } from '../../platform/groups.ts';
import { brief, countOf } from '../../platform/text.ts';
import { paginate, paragraphs, type View } from '../reply.ts';
import type { ReviewArguments } from './review-input.ts';
import { findingLines, subjectOf } from './review-lines.ts';
import { gapWarning } from './shared.ts';

export interface ReviewResult extends Review {
  /** How many findings the baseline holds. They count in the scores, but are not in `findings`. */
  baselined: number;
  settingsFaults: string[];
  /** Why this review must not pass a build, whatever its findings. */
  failure?: string;
  /** The files that were written. */
  written: string[];
  /** The SARIF or HTML, unless it went to a file. */
  report?: string;
}

const MOST_SHOWN = 6;
const MOST_FAULTS = 3;

/** A summary, unless a rule is named or a cursor asks for the list of all findings. */
export function reviewText(result: ReviewResult, asked: ReviewArguments, view: View): string {
  const { project_path, module_name, rule, include_marketplace, baseline, cursor } = asked;
  const call = (more: Record<string, string | boolean>): string =>
    view.call('review', { project_path, module_name, rule, include_marketplace, baseline, ...more });
  const { name, mendixVersion, reviewedModules, findings, incomplete, written } = result;
  const title = `# Review of ${module_name ? `module ${brief(reviewedModules.join())} in ` : ''}${brief(name)} (Mendix ${mendixVersion})`;
  const head = paragraphs(title, gapWarning(incomplete), ...written.map((path) => `Wrote ${path}`));
  const notes = reviewNotes(result).join('\n');
  const byRule = [...groupBy(findings.toSorted(liveFirst), (finding) => finding.rule).values()];
  if (rule?.trim() || cursor) {
    const body = paragraphs(tally(result), notes, ...byRule.map((all) => ruleList(all, view)));
    return paginate({ head, body, cursor, next: (at) => call({ cursor: at }) }, view);
  }
  const onward = `All findings of a rule or category: ${call({ rule: 'NAME' })}. All findings: ${call({ cursor: '0' })}. A practice: ${view.call('read', { ref: 'practice:NAME' })}.`;
  const summary = (shown: number): string =>
    paragraphs(
      head,
      `${scoreLine(result)} ${tally(result)}`,
      result.score !== null && scoreTable(result),
      notes,
      shown > 0 && '## What matters most',
      ...byRule.slice(0, shown).map(highlight),
      byRule.length > shown &&
        `## Other findings\n${byRule
          .slice(shown)
          .map((all) => `${all[0]?.rule} ${all.length}`)
          .join(', ')}`,
      findings.length > 0 && onward,
      result.skippedModules.length > 0 &&
        !include_marketplace &&
        `With Marketplace modules: ${call({ include_marketplace: true })}`,
    );
  let shown = Math.min(MOST_SHOWN, byRule.length);
  while (shown > 0 && Buffer.byteLength(summary(shown)) > view.budget) shown--;
  return summary(shown);
}

/** An error fails a build wherever it is, so only milder findings on dead code give way. */
function liveFirst(a: ReviewFinding, b: ReviewFinding): number {
  const givesWay = ({ unusedRoot, severity }: ReviewFinding): boolean => Boolean(unusedRoot) && severity !== 'error';
  return Number(givesWay(a)) - Number(givesWay(b));
}

/** What the review left out, and why. */
export function reviewNotes({
  withheld,
  skippedModules,
  baselined,
  suppressed,
  settingsFaults,
}: ReviewResult): string[] {
  const moreFaults = settingsFaults.length - MOST_FAULTS;
  return [
    ...settingsFaults.slice(0, MOST_FAULTS).map((fault) => `Ignored in the settings: ${brief(fault, 240)}`),
    moreFaults > 0 && `Ignored ${countOf(moreFaults, 'more setting')}.`,
    ...withheld.map(({ rule, why }) => `${rule} is withheld: ${why}.`),
    baselined > 0 && `Not listed: ${countOf(baselined, 'finding')} in the baseline.`,
    suppressed > 0 && `Suppressed with mxpert-ignore: ${countOf(suppressed, 'finding')}.`,
    skippedModules.length > 0 &&
      `Left out, as Marketplace or excluded: ${countOf(skippedModules.length, 'module')} (${brief(listOf(skippedModules, 8), 240)}).`,
  ].filter((note) => note !== false);
}

const count = (findings: ReviewFinding[], severity: string): number =>
  findings.filter((finding) => finding.severity === severity).length;

function scoreLine({ score, complete }: ReviewResult): string {
  if (score !== null) return `Score: ${score} of 100.`;
  return complete ? 'No score, as no rule ran.' : 'No score, as the app was only partly read.';
}

function tally({ findings, baselined, complete }: ReviewResult): string {
  const noun = baselined > 0 ? 'new finding' : 'finding';
  if (findings.length === 0) return `No ${noun}s${complete ? '' : ' in what could be read'}.`;
  const [errors, warnings] = [count(findings, 'error'), count(findings, 'warning')];
  return `${countOf(findings.length, noun)}: ${countOf(errors, 'error')}, ${countOf(warnings, 'warning')}, ${count(findings, 'info')} info.`;
}

function scoreTable({ categoryScores, findings }: ReviewResult): string {
  const rows = Object.entries(categoryScores).map(([category, score]) => {
    const own = findings.filter((finding) => finding.category === category);
    return `| ${category} | ${score} | ${count(own, 'error')} | ${count(own, 'warning')} | ${count(own, 'info')} |`;
  });
  return ['| Category | Score | Errors | Warnings | Info |', '| --- | --- | --- | --- | --- |', ...rows].join('\n');
}

function highlight([first, ...others]: ReviewFinding[], index: number): string {
  if (!first) return '';
  const { severity, rule, message, why, fix, practice, url } = first;
  const more = others.length > 0 ? ` (and ${others.length} more)` : '';
  return [
    `${index + 1}. **${severity}: ${rule}** in ${subjectOf(first)}${more}`,
    brief(message, 500),
    `${why} Fix: ${fix}`,
    `${practice} · ${url}`,
  ].join('\n   ');
}

function ruleList(findings: ReviewFinding[], view: View): string {
  const [first] = findings;
  if (!first) return '';
  const { rule, why, fix, practice, url } = first;
  return [
    `## ${rule} (${findings.length})`,
    `${why} Fix: ${fix}`,
    `${view.call('read', { ref: practice })} · ${url}`,
    ...findingLines(findings),
  ].join('\n');
}
