// A log, led back to the places in an app that it is about.
import { brief } from '../../platform/text.ts';
import type { App } from '../model/app.ts';
import type { OpenApp } from '../open-app.ts';
import { type Denial, denialIn } from './access.ts';
import { causeText, failedExpressionOf, failedXPathOf } from './causes.ts';
import { type DatabaseName, DatabaseNames } from './database-names.ts';
import { type LoggedError, questionAbout, readErrors } from './errors.ts';
import { namedIn, namesAsLogged } from './names.ts';
import { type Place, PlaceFinder, placeAsLogged } from './places.ts';
import type { Clues } from './steps.ts';
import type { FlowFrame, TraceFrame } from './trace.ts';

/** A frame that fits several activities is listed once for each, with the same `depth`. */
export interface Frame extends Place {
  /** Its place in the trace, counted from 1. */
  depth: number;
  /** How many activities the frame fits, if more than one. */
  fits?: number;
}

export interface ExplainedError extends Pick<LoggedError, 'count' | 'level' | 'node' | 'firstAt' | 'lastAt'> {
  /** The first line. */
  message: string;
  rootCause: string;
  /** The line of an expression that could not be evaluated. */
  expression?: string;
  frames: Frame[];
  /** How many further frames the trace has. */
  framesLeftOut: number;
  elements: string[];
  databaseNames: (Omit<DatabaseName, 'elements'> & { elements: string[] })[];
  access?: Denial;
  /** What to ask the documentation. */
  question: string;
}

export interface ExplainedLog {
  errors: ExplainedError[];
  /** How many distinct errors the log has, which may be more than `errors` holds. */
  totalErrors: number;
  entries: number;
}

interface Lookups {
  app: App;
  places: PlaceFinder;
  database: DatabaseNames;
}

const MOST_FRAMES = 100;
const LONGEST_MESSAGE = 600;

export function explainLog(text: string, open?: OpenApp): ExplainedLog {
  const { errors, total, entries } = readErrors(text);
  const lookups = open && {
    app: open.model,
    places: new PlaceFinder(open.model, open.sources()),
    database: new DatabaseNames(open.model.domain),
  };
  return { errors: errors.map((error) => explainError(error, lookups)), totalErrors: total, entries };
}

function explainError(error: LoggedError, lookups: Lookups | undefined): ExplainedError {
  const { count, level, node, firstAt, lastAt, messages } = error;
  const expression = failedExpressionOf(messages);
  const named = lookups ? namedIn(messages, lookups.app) : { elements: [], widgets: [] };
  const databaseNames = (lookups?.database.findIn(messages) ?? []).map((found) => ({
    ...found,
    elements: found.elements.map(({ qualifiedName }) => qualifiedName),
  }));
  const { places, leftOut } = placesOf(error.frames, { expression, xpath: failedXPathOf(messages) }, lookups?.places);
  // A page's data source and a failed start may log the expression without the frames of its flow.
  const isFlowUnknown = expression !== '' && !error.frames.some(({ kind }) => kind === 'flow');
  const byExpression = isFlowUnknown ? (lookups?.places.placesOfExpression(expression) ?? []) : [];
  if (byExpression.length > 0) places.unshift(byExpression);
  for (const { page, name } of named.widgets.slice(0, MOST_FRAMES))
    if (lookups) places.push([lookups.places.placeOfWidget(page, name)]);
  const frames = places.flatMap((fitting, at) =>
    fitting.map((place) => ({ ...place, depth: at + 1, fits: fitting.length > 1 ? fitting.length : undefined })),
  );
  const access = denialIn(messages, named.elements, lookups?.app);
  const exists = (name: string): boolean => !lookups || lookups.app.named(name).length > 0;
  const elements = [
    ...frames.flatMap(({ element }) => element ?? []),
    ...(lookups ? named.elements.map(({ qualifiedName }) => qualifiedName) : namesAsLogged(messages)),
    ...databaseNames.flatMap((found) => found.elements),
    ...(access?.roles ?? []),
  ];
  return {
    count,
    level,
    node,
    firstAt,
    lastAt,
    message: brief(messages.split('\n', 1)[0] ?? '', LONGEST_MESSAGE),
    rootCause: brief(causeText(error.rootCause), LONGEST_MESSAGE),
    expression: brief(expression, LONGEST_MESSAGE) || undefined,
    frames,
    framesLeftOut: leftOut,
    elements: [...new Set(elements)].filter(exists),
    databaseNames,
    access,
    question: questionAbout(error),
  };
}

/** For each frame that is the app's own, the places that it may stand for. */
function placesOf(
  frames: TraceFrame[],
  innermost: Clues,
  finder: PlaceFinder | undefined,
): { places: Place[][]; leftOut: number } {
  const places: Place[][] = [];
  let inner: FlowFrame | undefined;
  for (const [at, frame] of frames.entries()) {
    if (places.length === MOST_FRAMES) return { places, leftOut: frames.length - at };
    const clues: Clues = inner ? { callee: inner.flow, innerLoopId: inner.loopId } : innermost;
    const fitting = finder ? finder.placesOf(frame, clues) : placeAsLogged(frame);
    if (fitting.length > 0) places.push(fitting);
    if (frame.kind === 'flow') inner = frame;
  }
  return { places, leftOut: 0 };
}
