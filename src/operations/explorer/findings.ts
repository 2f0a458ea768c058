// The findings of the review and of the upgrade plan, in one form.

import type { Finding } from '../../app/rules/finding.ts';
import { RULES } from '../../app/rules/review/checks/index.ts';
import type { ReviewFinding } from '../../app/rules/review/rule.ts';
import type { UpgradeFinding, UpgradePlan } from '../../app/rules/upgrade/plan.ts';
import { groupBy } from '../../platform/groups.ts';
import type { FindingGroup, ShownFinding, UpgradeView } from './views.ts';

const TITLES = new Map(RULES.map(({ id, title }) => [id, title]));

function grouped<Each extends Finding>(
  findings: Each[],
  noteOf: (finding: Each) => string | undefined,
): FindingGroup[] {
  return [...groupBy(findings, ({ rule, severity }) => `${rule} ${severity}`).values()].flatMap((all) =>
    all.slice(0, 1).map(({ rule, category, severity, why, fix, url }) => ({
      rule,
      title: TITLES.get(rule) ?? rule.replaceAll('-', ' '),
      category,
      severity,
      why,
      fix,
      url,
      findings: all.map((finding) => ({ ...shown(finding, fix), note: noteOf(finding) })),
    })),
  );
}

function shown(finding: Finding, sharedFix: string): ShownFinding {
  const { partId, message, fix } = finding;
  const place =
    'file' in finding
      ? { file: 'line' in finding && finding.line ? `${finding.file}:${finding.line}` : finding.file }
      : { target: { kind: finding.kind, name: finding.element } };
  return { ...place, partId, message, fix: fix === sharedFix ? undefined : fix };
}

export function reviewGroups(findings: ReviewFinding[]): FindingGroup[] {
  return grouped(findings, ({ callPath, unusedRoot, element }) => {
    if (callPath) return `By way of ${callPath.join(' > ')}`;
    return unusedRoot && unusedRoot !== element ? `Only the unused ${unusedRoot} leads here` : undefined;
  });
}

export function upgradeView(plan: UpgradePlan): UpgradeView {
  const { from, to, supported, counts, notChecked } = plan;
  const byStep = groupBy(plan.findings, ({ step }) => step);
  const noteOf = ({ update }: UpgradeFinding): string | undefined =>
    update && `In the ${update.kind} ${update.name} ${update.version}`.trim();
  const groupsAt = (step: string): FindingGroup[] => grouped(byStep.get(step) ?? [], noteOf);
  const route = plan.steps.map(({ version, required, why, url }) => ({
    title: `Mendix ${version}${required ? '' : ' (advised)'}`,
    why,
    url,
    groups: groupsAt(version),
  }));
  const optional = [...byStep.keys()]
    .filter((step) => !plan.steps.some(({ version }) => version === step))
    .map((step) => ({ title: `${step} (optional)`, why: '', groups: groupsAt(step) }));
  return { from, to, supported, counts, notChecked, steps: [...route, ...optional] };
}
