// The order and the words that the reply and the checklist share.

import type { MatchedNote } from '../../app/rules/upgrade/harvested.ts';
import type { Counts, UpgradeFinding, UpgradePlan } from '../../app/rules/upgrade/plan.ts';
import { groupBy } from '../../platform/groups.ts';
import { brief, countOf, grouped } from '../../platform/text.ts';

/** The findings of one rule that have one fix. */
export interface Task {
  first: UpgradeFinding;
  findings: UpgradeFinding[];
}

export interface Section {
  title: string;
  /** The team's own work, by its heading. */
  groups: { heading: string; tasks: Task[] }[];
  /** The Marketplace modules and widget packages to update. */
  updates: { action: string; findings: UpgradeFinding[] }[];
}

const EFFECT_HEADINGS = { stops: 'Stops the upgrade', changes: 'Changes behaviour', deprecated: 'Deprecated' };
const WORK_HEADINGS = { converter: 'Studio Pro converts these', 'by hand': 'Work by hand' };

export function sectionsOf({ findings, steps }: UpgradePlan): Section[] {
  return [...groupBy(findings, ({ step }) => step)].map(([step, all]) => {
    const number = steps.findIndex(({ version }) => version === step) + 1;
    const optional = step === 'React client' ? 'The React client (optional until Mendix 12)' : `${step} (optional)`;
    const own = all.filter(({ update }) => !update);
    const headingOf = ({ work, effect }: UpgradeFinding): string =>
      work && number === 0 ? WORK_HEADINGS[work] : EFFECT_HEADINGS[effect];
    const byContent = groupBy(all, ({ update }) => update && updateText(update));
    return {
      title: number > 0 ? `Step ${number}: to ${step}` : optional,
      groups: [...groupBy(own, headingOf)].map(([heading, group]) => ({ heading, tasks: tasksOf(group) })),
      updates: [...byContent].flatMap(([action, group]) => (action ? { action, findings: group } : [])),
    };
  });
}

function updateText({ kind, name, version, used }: NonNullable<UpgradeFinding['update']>): string {
  return `${used ? 'Update the' : 'Update or delete the unused'} ${kind} ${brief(name)} ${brief(version)}`.trim();
}

export function tasksOf(findings: UpgradeFinding[]): Task[] {
  const groups = groupBy(findings, ({ rule, fix, url }) => `${rule} ${fix} ${url}`).values();
  return [...groups].flatMap((group) => (group[0] ? { first: group[0], findings: group } : []));
}

export function placeText({ element, file, line, location }: UpgradeFinding): string {
  if (file) return line ? `${file}:${line}` : file;
  return location ? `${element} (${location})` : (element ?? '');
}

export function countsText({ stops, changes, deprecated }: Counts): string {
  return `${countOf(stops, 'stops it', 'stop it')}, ${countOf(changes, 'changes', 'change')} behaviour, ${grouped(deprecated)} deprecated`;
}

export function summaryOf({ counts, findings, steps, supported, from }: UpgradePlan): string {
  const onRoute = findings.filter(({ step }) => steps.some(({ version }) => version === step));
  const inContent = onRoute.filter(({ update }) => update).length;
  const react = findings.filter(({ step }) => step === 'React client');
  const converted = react.filter(({ work, update }) => work === 'converter' && !update).length;
  const updated = react.filter(({ update }) => update).length;
  return [
    `Findings: ${countsText(counts)}.`,
    inContent > 0 &&
      `In Marketplace modules or widget packages: ${grouped(inContent)} of these ${grouped(onRoute.length)}.`,
    react.length > 0 &&
      `The React client adds ${grouped(react.length)}: ${grouped(converted)} for the converters, ${grouped(react.length - converted - updated)} by hand, ${grouped(updated)} in Marketplace content.`,
    !supported && `Mendix ${from.split('.')[0]} is out of support.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function routeLines({ steps }: UpgradePlan): string[] {
  return steps.map(({ version, why, counts }, index) => `${index + 1}. ${version}: ${why} (${countsText(counts)})`);
}

export function coverageText({ rulesUpTo, notesUpTo, notes }: UpgradePlan): string {
  const rules = `The rules go up to Mendix ${rulesUpTo}`;
  if (!notesUpTo) return `${rules}. No release notes are harvested.`;
  return `${rules}, and the harvested release notes up to ${notesUpTo}, with ${countOf(notes.length, 'note')} on what this app uses.`;
}

export function limitLines({ notChecked }: UpgradePlan): string[] {
  return notChecked.map(({ what, why }) => `- ${what}: ${why}`);
}

export function noteHeading({ version, kind, names }: MatchedNote): string {
  return `${version}, ${kind}, on ${names.join(', ')}`;
}

/** A link's address is from the root of the site, and so leads nowhere from a reply. */
export function noteText({ text }: MatchedNote, length: number): string {
  return brief(text.replace(/\[([^[\]]{0,200})\]\([^()\s]{0,500}\)|<a id="[^"]{0,200}"><\/a>/g, '$1'), length);
}
