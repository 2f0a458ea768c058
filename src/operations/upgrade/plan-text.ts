import type { MatchedNote } from '../../app/rules/upgrade/harvested.ts';
import type { UpgradeFinding } from '../../app/rules/upgrade/plan.ts';
import { groupBy } from '../../platform/groups.ts';
import { brief, countOf, grouped } from '../../platform/text.ts';
import { paginate, paragraphs, quote, type View } from '../reply.ts';
import {
  coverageText,
  limitLines,
  noteHeading,
  noteText,
  placeText,
  routeLines,
  type Section,
  sectionsOf,
  summaryOf,
  type Task,
  tasksOf,
} from './outline.ts';
import type { UpgradeArguments, UpgradeResult } from './plan-types.ts';

const MOST_PLACES = 4;
const MESSAGE_LENGTH = 90;
const MOST_LIMITS = 6;
const NOTE_LENGTH = 300;

export function planText(
  plan: UpgradeResult,
  { to, rule, project_path, cursor }: UpgradeArguments,
  view: View,
): string {
  const title = `# Upgrade of ${brief(plan.name)} from ${brief(plan.from)} to ${plan.to}`;
  const limits = limitLines(plan);
  // In a reply of limited size, a long list of limits must not push the plan off its first page.
  const limitsAhead =
    limits.length > MOST_LIMITS
      ? [...limits.slice(0, MOST_LIMITS - 1), `- ${limits.length - MOST_LIMITS + 1} more, at the end`]
      : limits;
  const body = paragraphs(
    ['## Route', ...routeLines(plan)].join('\n'),
    ['## Not looked at', ...limitsAhead].join('\n'),
    ...(rule ? tasksOf(plan.findings).map(everyPlace) : sectionsOf(plan).map(sectionText)),
    plan.notes.length > 0 && ['## Release notes on what this app uses', ...plan.notes.map(noteLines)].join('\n'),
    limits !== limitsAhead && ['## Also not looked at', ...limits.slice(MOST_LIMITS - 1)].join('\n'),
    plan.written && `Wrote ${plan.written}.`,
  );
  const example = plan.findings.find(({ effect }) => effect === 'stops') ?? plan.findings[0];
  const allPlaces =
    !rule && example && `For all places of a rule: ${view.call('upgrade', { to, rule: example.rule, project_path })}`;
  return paginate(
    {
      head: paragraphs(
        title,
        `${rule ? `Only the rule ${brief(rule)}. ` : ''}${summaryOf(plan)} ${coverageText(plan)}`,
        allPlaces,
      ),
      body,
      cursor,
      next: (next) => view.call('upgrade', { to, rule, project_path, cursor: next }),
    },
    view,
  );
}

function sectionText({ title, groups, updates }: Section): string {
  return [
    `## ${title}`,
    ...groups.flatMap(({ heading, tasks }) => [`### ${heading}`, ...tasks.map(taskText)]),
    ...(updates.length > 0 ? ['### Update these modules and widgets'] : []),
    ...updates.map(({ action, findings }) => `- ${action}: ${reasonsOf(findings)}`),
  ].join('\n');
}

function taskText({ first, findings }: Task): string {
  const places = tally(
    findings.map((each) => (each.file ? placeText(each) : (each.element ?? ''))),
    ', ',
  );
  const messages = findings.map(({ message }) => brief(message.replace(/\.$/, ''), MESSAGE_LENGTH));
  const details = findings.length === 1 ? [`${placeText(first)}: ${first.message}`] : [places, tally(messages, '; ')];
  return [`- ${first.rule} (${findings.length}): ${first.why} ${first.fix} ${first.url}`, ...details].join('\n  ');
}

/** The first few different texts, each with how often it comes, and the number of the others. */
function tally(texts: string[], separator: string): string {
  const groups = [...groupBy(texts, (text) => text)];
  const shown = groups.slice(0, MOST_PLACES).map(([text, { length }]) => (length > 1 ? `${text} (${length})` : text));
  return [...shown, ...(groups.length > MOST_PLACES ? [`${grouped(groups.length - MOST_PLACES)} more`] : [])].join(
    separator,
  );
}

function reasonsOf(findings: UpgradeFinding[]): string {
  const byEffect = [...groupBy(findings, ({ effect }) => effect)].map(([effect, all]) => {
    const rules = [...groupBy(all, ({ rule }) => rule)].map(([rule, { length }]) => `${rule} (${length})`);
    return `${rules.join(', ')} [${effect}]`;
  });
  return byEffect.join('; ');
}

function everyPlace({ first, findings }: Task): string {
  const lines = findings.map(
    (each) => `- ${placeText(each)}: ${each.message}${each.update ? ` [update ${each.update.name}]` : ''}`,
  );
  return [
    `## ${first.rule}: ${countOf(findings.length, 'place')} (${first.effect}, ${first.version})`,
    `${first.why} ${first.fix} ${first.url}`,
    ...lines,
  ].join('\n');
}

function noteLines(note: MatchedNote): string {
  return `- ${noteHeading(note)}: ${note.url}\n${quote(noteText(note, NOTE_LENGTH))}`;
}
