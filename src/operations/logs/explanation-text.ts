import type { Denial } from '../../app/logs/access.ts';
import type { ExplainedError, Frame } from '../../app/logs/explain.ts';
import type { NumberedLine } from '../../app/logs/places.ts';
import type { ReviewFinding } from '../../app/rules/review/rule.ts';
import type { Answer } from '../../knowledge/answer/answer.ts';
import { brief, countOf, grouped } from '../../platform/text.ts';
import type { LocatedErrors } from '../app/locate-errors.ts';
import { gapWarning } from '../app/shared.ts';
import { answerText } from '../knowledge/answer-text.ts';
import { fence, paginate, paragraphs, quote, type View } from '../reply.ts';

export interface Explanation extends LocatedErrors {
  /** On the root cause of the first error. */
  knowledge: Answer;
}

const KNOWLEDGE_BUDGET = 3000;
const MOST_IN_SUMMARY = 10;
const MOST_FINDINGS = 6;
const MOST_NAMES = 20;
const PACKAGE = /^(?:[a-z]\w{0,40}\.){1,12}(?=[A-Z])/;
const LONGEST_LINE = 300;
const DEEPEST_INDENTATION = 16;
/** Further out in a trace, a flow's step is shown without its neighbours. */
const FRAMES_IN_FULL = 2;

export function explanationText(result: Explanation, cursor: string | undefined, view: View): string {
  const { errors, findings } = result;
  const [first = '', ...others] = errors.map((error, at) =>
    paragraphs(errors.length > 1 && `## Error ${at + 1}: ${occurrences(error)}`, errorText(error, findings, view)),
  );
  const known = knowledgeText(result, view);
  return paginate(
    {
      head: paragraphs(headline(result), gapWarning(result.incomplete)),
      body: paragraphs(summary(errors), first, known, ...others),
      unsteady: known,
      cursor,
      next: (at: string): string => `call again with the same text and cursor: "${at}"`,
    },
    view,
  );
}

function headline({ errors, totalErrors, entries, app, noApp }: Explanation): string {
  const [only] = errors;
  const counted =
    only && totalErrors === 1
      ? `One error: ${occurrences(only)}.`
      : `${countOf(totalErrors, 'distinct error')} in ${countOf(entries, 'entry', 'entries')}, the gravest and most frequent first.`;
  const cut = totalErrors > errors.length ? ` Only the first ${errors.length} are explained: pass a shorter part.` : '';
  const against = app
    ? `Read against the app ${brief(app.name)}; a line is one of the element's description.`
    : `No app was read, so frames are as logged. ${brief(noApp ?? '', LONGEST_LINE)}`;
  return `${counted}${cut} ${against}`;
}

function occurrences({ count, level, node, firstAt, lastAt }: ExplainedError): string {
  const when = firstAt && lastAt && lastAt !== firstAt ? `from ${firstAt} to ${lastAt}` : firstAt && `at ${firstAt}`;
  return [count === 1 ? 'once' : countOf(count, 'time'), when, level && `level ${level}`, node && `log node ${node}`]
    .filter(Boolean)
    .join(', ');
}

function summary(errors: ExplainedError[]): string {
  if (errors.length < 2) return '';
  const lines = errors.slice(0, MOST_IN_SUMMARY).map(({ count, rootCause, frames: [frame] }, at) => {
    const place = frame ? `${frame.element ?? frame.file}: ` : '';
    return `${at + 1}. ${grouped(count)}× ${brief(place + rootCause.replace(PACKAGE, ''), 140)}`;
  });
  const more = errors.length - lines.length;
  return paragraphs(quote(lines.join('\n')), more > 0 && `And ${more} more, further down.`);
}

function errorText(error: ExplainedError, findings: ReviewFinding[], view: View): string {
  const { message, rootCause, expression, frames, framesLeftOut, databaseNames, access } = error;
  const placed = new Set([...frames.map(({ element }) => element), ...databaseNames.flatMap((each) => each.elements)]);
  const named = error.elements.filter((name) => !placed.has(name) && !access?.roles.includes(name));
  const innermost = frames.find(({ element, line, file }) => element && line && !file)?.element;
  const isFoundNothing = frames.length === 0 && error.elements.length === 0;
  return paragraphs(
    rootCause && `Root cause:\n${quote(rootCause)}`,
    !message.endsWith(rootCause) && !rootCause.startsWith(message) && `Logged as:\n${quote(message)}`,
    expression && `The expression that failed:\n${quote(expression)}`,
    frames.length > 0 && ['Where, in the order of the trace:', ...frames.map(frameText)].join('\n'),
    framesLeftOut > 0 && `The trace has ${countOf(framesLeftOut, 'more frame')}.`,
    databaseNames.length > 0 && databaseText(databaseNames),
    named.length > 0 && `It names ${listOf(named)}.`,
    isFoundNothing && 'It names no flow, page, table or source file of an app.',
    access && accessText(access),
    findingsText(error, findings, view),
    innermost && `See all of it: ${view.call('describe', { name: innermost })}`,
  );
}

function listOf(names: string[]): string {
  const more = names.length - MOST_NAMES;
  return `${names.slice(0, MOST_NAMES).join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
}

function frameText(frame: Frame, at: number, frames: Frame[]): string {
  const {
    depth,
    element,
    file,
    line,
    text,
    indentation = 0,
    neighbours = [],
    logged,
    note,
    similar = [],
    fits,
  } = frame;
  const isAlternative = frames[at - 1]?.depth === depth;
  const name = [element, file].filter(Boolean).join(', ');
  const fitting = fits ? `, which fits ${fits} activities` : '';
  const heading = isAlternative
    ? `or ${frames[at - 1]?.element === element ? '' : `${name}, `}line ${line ?? 'unknown'}`
    : `${depth}. ${name}${line ? `, line ${line}` : ''}${logged ? ` (logged as ${logged}${fitting})` : ''}`;
  const around = depth <= FRAMES_IN_FULL || file ? neighbours : [];
  const own =
    line && text !== undefined ? [{ line, text, indentation }, ...around].sort((a, b) => a.line - b.line) : [];
  return [
    note ? `${heading}. ${note}` : heading,
    own.length > 0 ? linesText(own, line) : text && fence(text),
    similar.length > 0 && `Of that type it now has:\n${linesText(similar)}`,
  ]
    .filter(Boolean)
    .join('\n');
}

function linesText(lines: NumberedLine[], marked?: number): string {
  const least = Math.min(...lines.map(({ indentation }) => indentation));
  const width = String(lines.at(-1)?.line).length;
  const numbered = ({ line, text, indentation }: NumberedLine): string => {
    const [mark, length] = line === marked ? ['→', 2 * LONGEST_LINE] : [' ', LONGEST_LINE / 2];
    const margin = ' '.repeat(Math.min(indentation - least, DEEPEST_INDENTATION));
    return `${mark} ${String(line).padStart(width)} ${margin}${brief(text, length)}`;
  };
  return fence(lines.map(numbered).join('\n'));
}

function databaseText(names: ExplainedError['databaseNames']): string {
  const lines = names.slice(0, MOST_NAMES).map(({ name, kind, elements }) => `- ${kind} ${name}: ${listOf(elements)}`);
  const more = names.length - lines.length;
  return ['In the database:', ...lines, ...(more > 0 ? [`- and ${more} more`] : [])].join('\n');
}

function accessText({ roles, grants }: Denial): string {
  const lines = grants.map(({ element, right, userRoles, moduleRoles, constraints }) => {
    const holders = userRoles.length > 0 ? `the user roles ${listOf(userRoles)}` : 'no user role';
    const through = moduleRoles.length > 0 ? `, through ${listOf(moduleRoles)}` : '';
    const isHeld = roles.some((role) => userRoles.includes(role) || moduleRoles.includes(role));
    const verdict = isHeld
      ? ' The user has one of them: look at a constraint, or at a later change.'
      : ' The user has none of them.';
    const limits = constraints.map((constraint) => `\n  - only for ${brief(constraint, LONGEST_LINE)}`).join('');
    return `- To ${right} ${element}: ${holders}${through}.${roles.length > 0 && userRoles.length > 0 ? verdict : ''}${limits}`;
  });
  const held = roles.length > 0 && `The user has the roles ${listOf(roles)}.`;
  return [held, ...(lines.length > 0 ? ['Who has access:', ...lines] : [])].filter(Boolean).join('\n');
}

/** Those on a frame's own activity come first. Names and missing documentation do not make an app fail. */
function findingsText({ elements, frames }: ExplainedError, findings: ReviewFinding[], view: View): string {
  const onPath = findings.filter(({ element }) => elements.includes(element));
  const isAtFrame = ({ element, location }: ReviewFinding): boolean =>
    frames.some((frame) => frame.element === element && location !== undefined && frame.text?.startsWith(location));
  const telling = onPath.filter((finding) => finding.category !== 'upkeep');
  const shown = telling.toSorted((a, b) => Number(isAtFrame(b)) - Number(isAtFrame(a))).slice(0, MOST_FINDINGS);
  const lines = shown.map(
    (finding) =>
      `- ${finding.severity}, ${finding.rule}, ${isAtFrame(finding) ? 'at the activity above' : 'in'} ${finding.element}: ${brief(finding.message, LONGEST_LINE)} Fix: ${finding.fix}`,
  );
  const others = onPath.filter((finding) => !shown.includes(finding));
  const call = view.call('review', { module_name: others[0]?.module });
  if (shown.length === 0)
    return others.length > 0
      ? `On this path the review has only ${countOf(others.length, 'finding')} on upkeep: ${call}`
      : '';
  return [
    'Review findings on this path:',
    ...lines,
    ...(others.length > 0 ? [`- and ${others.length} more: ${call}`] : []),
  ].join('\n');
}

/** Results that are unlikely to help are not worth a reader's tokens. */
function knowledgeText({ knowledge, errors }: Explanation, view: View): string {
  const heading = `## What is known of ${errors.length > 1 ? 'the first error' : 'this message'}`;
  if (!['none', 'weak'].includes(knowledge.answerQuality)) {
    const answer = answerText(
      { ...knowledge, beastModeInstructions: undefined },
      { ...view, budget: KNOWLEDGE_BUDGET },
    );
    return paragraphs(heading, answer.replace(/^## /gm, '### '));
  }
  return paragraphs(heading, `Nothing that fits. ${knowledge.qualityReason}`, knowledge.notices.join('\n'));
}
