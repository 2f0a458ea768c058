// Where in an app the frames of a trace are.
import { maskText } from '../../platform/secrets/index.ts';
import { brief } from '../../platform/text.ts';
import type { App } from '../model/app.ts';
import { type Element, type ElementOf, isKind, sourcePathOf } from '../model/elements.ts';
import { FLOW_KINDS } from '../model/flows/contents.ts';
import type { Step } from '../model/flows/flow.ts';
import type { PageKind } from '../model/pages/contents.ts';
import { widgetsOf } from '../model/pages/walk.ts';
import type { Widget } from '../model/pages/widgets.ts';
import { isGenerated, type SourceFile } from '../mpr/app-files.ts';
import { type Description, describe } from '../render/text/describe.ts';
import { widgetLines } from '../render/text/pages/widgets.ts';
import { kindsOfType } from './captions.ts';
import { type Clues, stepsFor, stepsOfType, stepsQuoted } from './steps.ts';
import type { FlowFrame, JavaFrame, ScriptFrame, TraceFrame } from './trace.ts';

export interface NumberedLine {
  line: number;
  /** Without its indentation. */
  text: string;
  indentation: number;
}

export interface Place {
  /** The flow, page or action. */
  element?: string;
  /** A source file, from the app's folder. */
  file?: string;
  /** In that file, or else in the element's description. */
  line?: number;
  text?: string;
  indentation?: number;
  /** The lines just before and after it. */
  neighbours?: NumberedLine[];
  /** The activity or widget as the log names it. */
  logged?: string;
  /** Why there is no line. */
  note?: string;
  /** For a frame that fits nothing: the steps of its type that the flow has now. */
  similar?: NumberedLine[];
}

const CHANGED = 'The app may have changed since the log was written.';
const NEIGHBOURS = 2;
const MOST_SIMILAR = 5;

const loggedAs = ({ type, caption }: FlowFrame): string =>
  brief(maskText([type, caption && `'${caption}'`].filter(Boolean).join(' ')), 300);

/** What a frame says by itself, for when there is no app. Only an action's Java class is known to be an app's own. */
export function placeAsLogged(frame: TraceFrame): Place[] {
  if (frame.kind === 'flow') return [{ element: frame.flow, logged: loggedAs(frame) }];
  if (frame.kind === 'script') return frame.path ? [{ file: frame.path, line: frame.line }] : [];
  return /^\w+\/actions\/\w+\.java$/.test(frame.path) ? [{ file: `javasource/${frame.path}`, line: frame.line }] : [];
}

export class PlaceFinder {
  readonly #app: App;
  readonly #sources: Map<string, SourceFile>;
  readonly #actions: Element[];
  readonly #descriptions = new Map<Element, Description & { lines: string[] }>();
  readonly #sourceLines = new Map<string, string[]>();

  constructor(app: App, sources: SourceFile[]) {
    this.#app = app;
    this.#sources = new Map(sources.map((file) => [file.path, file]));
    this.#actions = app.ofKind('java action', 'javascript action').filter((action) => !app.isShadowed(action));
  }

  /** None for a frame of the runtime or of a library; several for one that fits several steps. */
  placesOf(frame: TraceFrame, clues: Clues): Place[] {
    if (frame.kind === 'flow') return this.#inFlow(frame, clues);
    return frame.kind === 'java' ? this.#inJava(frame) : this.#inScript(frame);
  }

  /** None for an expression that too many steps have to say where it failed. */
  placesOfExpression(expression: string): Place[] {
    const found = this.#app.ofKind('microflow', 'rule').flatMap((element) => {
      const flow = element.excluded ? undefined : this.#app.contentNamed(element.qualifiedName, element.kind);
      return flow ? stepsQuoted(expression, flow).map((step) => ({ element, step })) : [];
    });
    if (found.length > MOST_SIMILAR) return [];
    return found.map(({ element, step }) => {
      const { lines, stepLines } = this.#describe(element);
      const line = stepLines.get(step.id);
      const known = { element: element.qualifiedName, logged: 'its expression' };
      return line ? { ...known, ...lineIn(lines, line) } : { ...known, text: step.kind };
    });
  }

  placeOfWidget(page: ElementOf<PageKind>, name: string): Place {
    const known = { element: page.qualifiedName, logged: `widget ${name}` };
    const { lines, worded, fault } = this.#describe(page);
    if (fault) return { ...known, note: `It cannot be read: ${fault}` };
    const widgets = new Map(widgetsOf(this.#app.contentOf(page)).map(({ widget }) => [widget.id, widget]));
    const inOrder = worded.flatMap(({ id = '' }) => widgets.get(id) ?? []);
    const widget = inOrder.find((each) => each.name === name);
    if (!widget) return { ...known, note: `It has no widget of that name. ${CHANGED}` };
    // A description leaves out names such as actionButton2, so equal lines are told apart by their order.
    const textOf = (each: Widget): string | undefined =>
      widgetLines([{ ...each, slots: [] }], { app: this.#app, worded: [] })[0];
    const text = textOf(widget);
    const twinsBefore = inOrder.slice(0, inOrder.indexOf(widget)).filter((each) => textOf(each) === text).length;
    const line = lines.flatMap((each, at) => (each.trim() === text ? [at + 1] : []))[twinsBefore];
    return line ? { ...known, ...lineIn(lines, line) } : { ...known, text: `${widget.kind} ${name}` };
  }

  #inFlow(frame: FlowFrame, clues: Clues): Place[] {
    const known = { element: frame.flow, logged: loggedAs(frame) };
    const element = this.#app.named(frame.flow).find((each) => isKind(each, ...FLOW_KINDS));
    if (!element) return [{ ...known, note: this.#whyMissing(frame.flow) }];
    const { lines, stepLines, fault } = this.#describe(element);
    if (fault) return [{ ...known, note: `It cannot be read: ${fault}` }];
    const flow = this.#app.contentOf(element);
    const inOrder = (steps: Step[]): Step[] =>
      steps.toSorted((a, b) => (stepLines.get(a.id) ?? lines.length + 1) - (stepLines.get(b.id) ?? lines.length + 1));
    const steps = inOrder(stepsFor(frame, flow, this.#app, clues));
    if (steps.length > 0) {
      return steps.map((step) => {
        const line = stepLines.get(step.id);
        return line ? { ...known, ...lineIn(lines, line) } : { ...known, text: step.kind };
      });
    }
    const ofType = kindsOfType(frame.type).length > 0 ? inOrder(stepsOfType(frame.type, flow)) : [];
    const similar = ofType.flatMap(({ id }) => stepLines.get(id) ?? []).map((line) => numbered(lines, line));
    return [{ ...known, note: `No activity fits. ${CHANGED}`, similar: similar.slice(0, MOST_SIMILAR) }];
  }

  #whyMissing(flow: string): string {
    const [module = ''] = flow.split('.');
    if (module === 'System') return 'It is built into Mendix.';
    if (this.#app.stored.protectedModules.includes(module)) return 'Its module is protected, and cannot be read.';
    return `This app has no such flow. ${CHANGED} Or the log is of another app.`;
  }

  #inJava({ path, line }: JavaFrame): Place[] {
    const file = `javasource/${path}`;
    const isOfModule = this.#app.modules.some(({ name }) => path.startsWith(`${name.toLowerCase()}/`));
    return this.#sources.has(file) || (isOfModule && !isGenerated(file)) ? [this.#inFile(file, line)] : [];
  }

  /** The line numbers of a bundle say nothing of the source, but its functions keep the names of their actions. */
  #inScript({ function: name, path, line }: ScriptFrame): Place[] {
    if (path && line) return [this.#inFile(path, line)];
    return this.#actions
      .filter((action) => action.kind === 'javascript action' && action.name === name)
      .map((action) => ({ element: action.qualifiedName, file: sourcePathOf(action) }));
  }

  #inFile(file: string, line: number): Place {
    const element = this.#actions.find((action) => sourcePathOf(action) === file)?.qualifiedName;
    const source = this.#sources.get(file);
    if (source?.text === undefined)
      return { element, file, line, note: `The file cannot be read: ${source?.fault ?? 'it is not there'}.` };
    const lines = this.#sourceLines.get(file) ?? maskText(source.text, 'code').split('\n');
    this.#sourceLines.set(file, lines);
    if (line < 1 || line > lines.length) return { element, file, line, note: `The file has no such line. ${CHANGED}` };
    return { element, file, ...lineIn(lines, line) };
  }

  #describe(element: Element): Description & { lines: string[] } {
    const known = this.#descriptions.get(element);
    if (known) return known;
    const description = describe(this.#app, element);
    const withLines = { ...description, lines: description.text.split('\n') };
    this.#descriptions.set(element, withLines);
    return withLines;
  }
}

function numbered(lines: string[], line: number): NumberedLine {
  const text = lines[line - 1] ?? '';
  return { line, text: text.trim(), indentation: text.length - text.trimStart().length };
}

function lineIn(lines: string[], line: number): NumberedLine & Pick<Place, 'neighbours'> {
  const first = Math.max(1, line - NEIGHBOURS);
  const around = lines.slice(first - 1, line + NEIGHBOURS).map((_, at) => numbered(lines, first + at));
  return { ...numbered(lines, line), neighbours: around.filter((each) => each.line !== line && each.text !== '') };
}
