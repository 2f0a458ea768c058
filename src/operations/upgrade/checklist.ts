import type { UpgradeFinding, UpgradePlan } from '../../app/rules/upgrade/plan.ts';
import { paragraphs } from '../reply.ts';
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

const NOTE_LENGTH = 1000;

/** The whole plan as Markdown, with a box to tick for each place of the team's own and for each module or widget to update. */
export function checklistOf(plan: UpgradePlan): string {
  return paragraphs(
    `# Upgrade of ${escaped(plan.name)} from ${escaped(plan.from)} to ${plan.to}`,
    `${summaryOf(plan)} ${coverageText(plan)}`,
    '## Route',
    routeLines(plan).join('\n'),
    ...sectionsOf(plan).map(sectionText),
    plan.notes.length > 0 && '## Release notes on what this app uses',
    plan.notes
      .map((note) => `- [ ] [${escaped(noteHeading(note))}](${note.url}): ${escaped(noteText(note, NOTE_LENGTH))}`)
      .join('\n'),
    '## Not looked at',
    limitLines(plan).map(escaped).join('\n'),
  );
}

function sectionText({ title, groups, updates }: Section): string {
  const updateLines = updates.flatMap(({ action, findings }) => [
    `- [ ] ${escaped(action)}`,
    ...tasksOf(findings).flatMap((task) => [
      `  - ${adviceOf(task)}`,
      ...task.findings.map((each) => `    - ${findingText(each)}`),
    ]),
  ]);
  return paragraphs(
    `## ${title}`,
    ...groups.flatMap(({ heading, tasks }) => [
      `### ${heading}`,
      ...tasks.flatMap((task) => [
        adviceOf(task),
        task.findings.map((each) => `- [ ] ${findingText(each)}`).join('\n'),
      ]),
    ]),
    updates.length > 0 && '### Update these modules and widgets',
    updateLines.join('\n'),
  );
}

function adviceOf({ first: { why, fix, rule, url } }: Task): string {
  return `**${escaped(why)}** ${escaped(fix)} ([${rule}](${url}))`;
}

function findingText(finding: UpgradeFinding): string {
  return escaped(`${placeText(finding)}: ${finding.message}`);
}

/** Names and code from the app stay text. An underscore inside a word is no emphasis, and so is left readable. */
function escaped(text: string): string {
  return text.replace(/[\r\n]/g, ' ').replace(/[\\`*[\]<>&|~]|(?<![a-z\d])_|_(?![a-z\d])/gi, '\\$&');
}
