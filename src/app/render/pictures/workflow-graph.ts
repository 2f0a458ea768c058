// A workflow's nested paths as nodes and links, for its picture and its Mermaid diagram.
import { inWords, lastPart } from '../../../platform/text.ts';
import type { BoundaryEvent, Workflow, WorkflowAction, WorkflowActivity } from '../../model/services/workflows.ts';
import { present } from '../text/phrases.ts';
import { expressionText } from '../text/values.ts';
import { capitalized } from './flows/captions.ts';
import type { Icon } from './icons.ts';

export interface WorkflowNode {
  id: string;
  form: 'start' | 'end' | 'continue' | 'merge' | 'activity' | 'decision' | 'annotation';
  caption: string;
  /** The caption with what kind of activity it is. */
  label: string;
  icon?: Icon | undefined;
  target?: { name: string; kind: string } | undefined;
}

export interface WorkflowLink {
  from: string;
  to: string;
  kind: 'path' | 'jump' | 'note';
  caption: string;
}

export interface WorkflowGraph {
  nodes: WorkflowNode[];
  links: WorkflowLink[];
}

/** The start of a link to whatever comes next. */
type Exit = Omit<WorkflowLink, 'to'>;

const exitOf = (from: string, caption: string = ''): Exit => ({ from, kind: 'path', caption });

export function workflowGraph({ activities, detached, subprocesses, annotations }: Workflow): WorkflowGraph {
  const graph = new GraphBuilder();
  for (const [index, text] of annotations.entries()) graph.annotate(`annotation ${index}`, text);
  // Older versions store neither the start nor the end.
  const start =
    activities[0]?.action.kind === 'start'
      ? []
      : [graph.add({ id: 'start', form: 'start', caption: '', label: 'Start' }, [])];
  const open = graph.addPath(activities, start);
  if (open.length > 0) graph.add({ id: 'end', form: 'end', caption: '', label: 'End' }, open);
  for (const { activities: path } of subprocesses) graph.addPath(path, []);
  for (const activity of detached) graph.addPath([activity], []);
  return graph.finished();
}

class GraphBuilder {
  readonly #nodes: WorkflowNode[] = [];
  readonly #links: WorkflowLink[] = [];
  readonly #idsByName = new Map<string, string>();
  readonly #jumps: { from: string; target: string }[] = [];

  add(node: WorkflowNode, exits: Exit[]): Exit {
    this.#nodes.push(node);
    for (const exit of exits) this.#links.push({ ...exit, to: node.id });
    return exitOf(node.id);
  }

  annotate(id: string, text: string, subject?: string): void {
    if (!text) return;
    this.add({ id, form: 'annotation', caption: text, label: text }, []);
    if (subject) this.#links.push({ from: id, to: subject, kind: 'note', caption: '' });
  }

  /** Returns the exits that are still open at the end of the path. */
  addPath(path: WorkflowActivity[], entries: Exit[]): Exit[] {
    return path.reduce((exits, activity) => this.#addActivity(activity, exits), entries);
  }

  finished(): WorkflowGraph {
    const jumps = this.#jumps.flatMap(({ from, target }): WorkflowLink[] => {
      const to = this.#idsByName.get(lastPart(target));
      return to ? [{ from, to, kind: 'jump', caption: '' }] : [];
    });
    return { nodes: this.#nodes, links: [...this.#links, ...jumps] };
  }

  #addActivity(activity: WorkflowActivity, entries: Exit[]): Exit[] {
    const { id, name, action, outcomes, boundaryEvents, annotation } = activity;
    const exit = this.add(nodeOf(activity), entries);
    this.#idsByName.set(name, id);
    this.annotate(`${id} annotation`, annotation, id);
    const exits = outcomes.flatMap(({ kind, value, caption, activities }) =>
      this.addPath(activities, [exitOf(id, kind === 'value' ? caption || lastPart(value) || '(empty)' : '')]),
    );
    for (const event of boundaryEvents) {
      this.addPath(event.activities, [this.add(eventNode(event), [{ ...exit, kind: 'jump' }])]);
      this.annotate(`${event.id} annotation`, event.annotation, event.id);
    }
    if (action.kind === 'jump') this.#jumps.push({ from: id, target: action.target });
    if (action.kind === 'jump' || action.kind === 'end workflow') return [];
    return outcomes.length > 0 ? exits : [exit];
  }
}

const LOOKS: Record<WorkflowAction['kind'], [WorkflowNode['form'], Icon?]> = {
  start: ['start'],
  'start on notification': ['start', 'message'],
  'end workflow': ['end'],
  'end of path': ['continue', 'stop'],
  jump: ['continue', 'next'],
  merge: ['merge'],
  decision: ['decision'],
  'parallel split': ['activity', 'workflow'],
  'wait for notification': ['activity', 'message'],
  'wait for timer': ['activity', 'clock'],
  'call microflow': ['activity', 'flow'],
  'agent task': ['activity', 'flow'],
  'call workflow': ['activity', 'workflow'],
  'user task': ['activity', 'user'],
  unknown: ['activity', 'other'],
};

function nodeOf({ id, name, caption, action }: WorkflowActivity): WorkflowNode {
  const [form, icon] = LOOKS[action.kind];
  const kind = capitalized(action.kind === 'unknown' ? inWords(action.type) : action.kind);
  const said = caption.trim() || (action.kind === 'decision' ? expressionText(action.expression) : name);
  return { id, form, icon, caption: said || kind, label: present([kind, said]).join(': '), target: targetOf(action) };
}

function targetOf(action: WorkflowAction): WorkflowNode['target'] {
  if (action.kind === 'user task') return { name: action.page, kind: 'page' };
  if (!('call' in action)) return undefined;
  return { name: action.call.target, kind: action.kind === 'call workflow' ? 'workflow' : 'microflow' };
}

function eventNode({ id, caption, trigger }: BoundaryEvent): WorkflowNode {
  const isTimer = trigger.kind === 'timer';
  const kind = isTimer
    ? `${trigger.interrupting ? 'Interrupting' : 'Non-interrupting'} timer`
    : capitalized(inWords(trigger.type));
  const said = present([kind, caption.trim() || (isTimer && expressionText(trigger.at))]).join(': ');
  return { id, form: 'activity', icon: isTimer ? 'clock' : 'bolt', caption: said, label: said };
}
