import type { Change, ModelDiff } from '../../app/diff/changes.ts';
import type { ReviewFinding } from '../../app/rules/review/rule.ts';
import { groupBy } from '../../platform/groups.ts';
import { brief, countOf } from '../../platform/text.ts';
import { paragraphs } from '../reply.ts';

export interface SideFacts {
  label: string;
  commit?: string;
  mendixVersion: string;
  format: string;
}

/** Up to this many changes, their diffs are their own table of contents. */
const FEW_CHANGES = 5;

export function summaryOf({ changes, incomplete }: ModelDiff, from: SideFacts, to: SideFacts): string {
  const upgraded = from.mendixVersion !== to.mendixVersion;
  const compared = incomplete.length > 0 ? 'what could be read of the model' : 'the model';
  return paragraphs(
    `# Model changes from ${brief(from.label, 200)} to ${brief(to.label, 200)}`,
    upgraded && `The Mendix version went from ${brief(from.mendixVersion)} to ${brief(to.mendixVersion)}.`,
    changes.length === 0
      ? `No changes in ${compared}. Positions on the canvas, and files beside the model, are not compared.`
      : `${countOf(changes.length, 'change')}: ${tally(changes)}. A line with ~ is a change that the text form does not show.`,
  );
}

function tally(changes: Change[]): string {
  return [...groupBy(changes, ({ change }) => change)].map(([change, all]) => `${all.length} ${change}`).join(', ');
}

const FIRST_FINDINGS = 12;

export function findingsText(findings: ReviewFinding[], { incomplete }: ModelDiff): string {
  if (findings.length === 0)
    return `The changes bring in no review finding${incomplete.length > 0 ? ' in what could be read' : ''}.`;
  const lines = findings
    .slice(0, FIRST_FINDINGS)
    .map(
      ({ severity, rule, element, message, fix }) =>
        `! ${severity} ${rule}, ${brief(element, 200)}: ${brief(message, 300)}${severity === 'info' ? '' : ` Fix: ${fix}`}`,
    );
  const others = [...groupBy(findings.slice(FIRST_FINDINGS), ({ rule }) => rule)].map(
    ([rule, all]) => `${all.length} ${rule}`,
  );
  const rest = others.length > 0 ? [`! And ${others.join(', ')}. A review of that rule lists them.`] : [];
  return [`The changes bring in ${countOf(findings.length, 'review finding')}:`, ...lines, ...rest].join('\n');
}

/** Edits come first: the whole text of one added page could push them all off the first reply. */
export function changesText(changes: Change[]): string {
  const rankOf = ({ change, fromMarketplace, followsRename }: Change): number =>
    (fromMarketplace ? 4 : 0) + (followsRename ? 3 : ['added', 'removed'].indexOf(change) + 1);
  const diffs = changes.toSorted((a, b) => rankOf(a) - rankOf(b)).map((each) => `=== ${titleOf(each)}\n${each.text}`);
  return paragraphs(changes.length > FEW_CHANGES && contentsOf(changes), diffs.join('\n\n'));
}

function titleOf({ change, kind, name, previousName, followsRename }: Change): string {
  const notes = [previousName && `was ${previousName}`, followsRename && 'only follows a rename'].filter(Boolean);
  return `${change} ${kind} ${name}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}`.replace(/\s+/g, ' ');
}

function contentsOf(changes: Change[]): string {
  const modules = [...groupBy(changes, ({ module }) => module ?? 'The app')].flatMap(([module, all]) => {
    if (all[0]?.fromMarketplace) return `${module} (Marketplace): ${tally(all)}`;
    const groups = [...groupBy(all, ({ change, kind }) => `${change} ${kind}`)].map(
      ([sort, some]) => `  ${sort}: ${some.map(({ name }) => brief(name.replace(`${module}.`, ''), 200)).join(', ')}`,
    );
    return [module, ...groups.sort()];
  });
  return modules.join('\n');
}
