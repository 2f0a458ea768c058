// Which steps of a flow a frame may stand for.
import { maskText } from '../../platform/secrets/index.ts';
import { operandsOf } from '../analysis/flows/operands.ts';
import type { App } from '../model/app.ts';
import type { Flow, Step } from '../model/flows/flow.ts';
import { generatedCaption, kindOf, kindsOfType } from './captions.ts';
import type { FlowFrame } from './trace.ts';

/** What else the trace says of a frame, which tells steps with one caption apart. */
export interface Clues {
  /** The flow or action of the frame above it. */
  callee?: string;
  /** The loop that the frame above it runs in. */
  innerLoopId?: string;
  /** A line of the expression that failed. */
  expression?: string;
  /** The constraint of the query that failed. */
  xpath?: string;
}

/** How well a caption fits a step; the higher the better. */
const FIT = { none: 0, beforeItWasCaptioned: 1, inOtherWords: 2, cutShort: 3, exactly: 4 };

/** Words that Studio Pro's versions put between the names in a caption. */
const FILLERS = new Set('a and by from in into list object objects of on s the to using variable with'.split(' '));

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
const withoutSpaces = (text: string): string => text.replace(/\s+/g, '');
/** The first half of a GUID is stored in another order than it is written in. */
const isSameId = (stored: string, guid: string): boolean => stored.slice(16) === guid.replaceAll('-', '').slice(16);

/** The steps that fit best: one, several that the trace does not tell apart, or none. */
export function stepsFor(frame: FlowFrame, flow: Flow, app: App, clues: Clues): Step[] {
  const ofType = stepsOfType(frame.type, flow);
  // A frame that was cut off before its caption has only its type to go by.
  if (frame.caption === '...') return kindsOfType(frame.type).length > 0 ? narrowed(ofType, frame, clues) : [];
  let fitting = bestBy(ofType, (step) => fitOf(frame.caption, step, app));
  // A version may use a type's name for more kinds of activity than mxpert knows of.
  if (fitting.length === 0 && frame.caption !== '')
    fitting = stepsOfType('', flow).filter((step) => fitOf(frame.caption, step, app) === FIT.exactly);
  // A nanoflow's frame may give only the kind of activity, and a loop's has no caption.
  if (fitting.length === 0 && frame.type === '' && kindsOfType(frame.caption).length > 0)
    fitting = stepsOfType(frame.caption, flow);
  if (fitting.length === 0 && frame.caption === '' && kindsOfType(frame.type).length > 0) fitting = ofType;
  return narrowed(fitting, frame, clues);
}

/** All steps, for a type that is new to mxpert. */
export function stepsOfType(type: string, { steps }: Flow): Step[] {
  const kinds = kindsOfType(type);
  return steps.filter((step) =>
    kinds.length > 0 ? kinds.includes(kindOf(step)) : !['annotation', 'merge', 'start'].includes(step.kind),
  );
}

function bestBy(steps: Step[], rate: (step: Step) => number): Step[] {
  const ratings = steps.map(rate);
  const best = ratings.reduce((most, rating) => Math.max(most, rating), FIT.none);
  return best === FIT.none ? [] : steps.filter((_, at) => ratings[at] === best);
}

function fitOf(logged: string, step: Step, app: App): number {
  const isCut = /(\.\.\.|…)\)?$/.test(logged);
  if (step.caption !== '') {
    // The model's captions are masked. A decision's often differ only in a sign, as `a > b` and `a < b` do.
    const [own, given] = [
      withoutSpaces(step.caption).replace(/[‘’]/g, "'").replace(/[“”]/g, '"'),
      withoutSpaces(logged),
    ];
    if (own === given || own === withoutSpaces(maskText(logged))) return FIT.exactly;
    if (isCut && own.startsWith(given.replace(/(\.\.\.|…)\)?$/, ''))) return FIT.cutShort;
    if (logged !== '' && own.toLowerCase() === given.toLowerCase()) return FIT.inOtherWords;
  }
  if (step.kind === 'decision' && logged !== '' && withoutSpaces(step.expression) === withoutSpaces(logged))
    return FIT.inOtherWords;
  const fit = generatedFitOf(wordsOf(logged), isCut, step, app);
  return step.caption === '' ? fit : Math.min(fit, FIT.beforeItWasCaptioned);
}

function generatedFitOf(words: string[], isCut: boolean, step: Step, app: App): number {
  const { text, alsoNames } = generatedCaption(step, app);
  const own = wordsOf(text);
  if (own.join(' ') === words.join(' ')) return FIT.exactly;
  if (isCut && own.join(' ').startsWith(words.join(' '))) return FIT.cutShort;
  const known = new Set([...own, ...alsoNames.flatMap(wordsOf)]);
  const names = (isCut ? words.slice(0, -1) : words).filter((word) => !FILLERS.has(word));
  return names.length > 0 && names.every((word) => known.has(word)) ? FIT.inOtherWords : FIT.none;
}

/** Each clue leaves out the steps that it speaks against, unless those are all. */
function narrowed(steps: Step[], { loopId }: FlowFrame, { callee, innerLoopId, expression, xpath }: Clues): Step[] {
  const quoted = withoutSpaces(expression ?? '');
  const members = membersIn(xpath ?? '');
  const tests: ((step: Step) => boolean)[] = [
    (step): boolean => step.kind !== 'activity' || !step.disabled,
    (step): boolean => loopId !== undefined && step.loopId !== '',
    (step): boolean => loopId !== undefined && isSameId(step.loopId, loopId),
    (step): boolean => innerLoopId !== undefined && isSameId(step.id, innerLoopId),
    (step): boolean => callee !== undefined && calleeOf(step) === callee,
    (step): boolean => quoted !== '' && linesOf(step).some((line) => line.includes(quoted)),
    (step): boolean => quoted !== '' && linesOf(step).includes(quoted),
    (step): boolean => members !== '' && membersIn(constraintOf(step)) === members,
  ];
  return tests.reduce((left, test) => (left.some(test) ? left.filter(test) : left), steps);
}

/** For a trace that names no flow: the steps that have the line which the runtime quotes. */
export function stepsQuoted(expression: string, { steps }: Flow): Step[] {
  const quoted = withoutSpaces(expression);
  return steps.filter((step) => (step.kind !== 'activity' || !step.disabled) && linesOf(step).includes(quoted));
}

function linesOf(step: Step): string[] {
  return operandsOf(step).expressions.flatMap(({ source }) => [source, ...source.split('\n')].map(withoutSpaces));
}

function constraintOf(step: Step): string {
  return operandsOf(step).expressions.find(({ purpose }) => purpose === 'constraint')?.source ?? '';
}

/** The names in an XPath, without its variables and values: the runtime has put the one in place of the other. */
function membersIn(xpath: string): string {
  const values = new Set(['true', 'false', 'empty', 'null']);
  const words = wordsOf(xpath.replace(/'[^']{0,4000}'|\$[\w./]{1,400}|\[%\w{1,80}%\]/g, ' '));
  return words.filter((word) => !values.has(word) && !/^\d/.test(word)).join(' ');
}

function calleeOf(step: Step): string | undefined {
  if (step.kind === 'decision') return step.rule?.target;
  return step.kind === 'activity' && 'call' in step.action ? step.action.call.target : undefined;
}
