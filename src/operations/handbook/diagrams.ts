// The pictures of the Markdown handbook, as Mermaid. A wiki lays them out by itself.
import type { App } from '../../app/model/app.ts';
import { multiplicitiesOf } from '../../app/model/domain.ts';
import { type Element, isKind } from '../../app/model/elements.ts';
import { FLOW_KINDS } from '../../app/model/flows/contents.ts';
import type { Flow, Step } from '../../app/model/flows/flow.ts';
import { graphOf, type Vertex } from '../../app/model/flows/graph.ts';
import type { Module } from '../../app/model/module.ts';
import type { Workflow } from '../../app/model/services/workflows.ts';
import { capitalized, captionOf } from '../../app/render/pictures/flows/captions.ts';
import type { ModuleLinks } from '../../app/render/pictures/modules.ts';
import { workflowGraph } from '../../app/render/pictures/workflow-graph.ts';
import { lastPart } from '../../platform/text.ts';
import { mermaidText } from '../mermaid.ts';
import { fence } from '../reply.ts';

/** Mermaid's own limits, past which it shows an error in place of the diagram. */
const MOST_CHARACTERS = 50_000;
const MOST_EDGES = 500;

function diagram(type: string, nodes: string[], edges: string[]): string {
  if (nodes.length === 0) return '';
  const source = [type, ...nodes, ...edges].join('\n  ');
  if (source.length > MOST_CHARACTERS || edges.length > MOST_EDGES)
    return 'This is too large for Mermaid. The HTML handbook draws it.';
  return fence(source, 'mermaid');
}

/** Gives each thing a short id of its own, since a name may be one of Mermaid's keywords. */
function numbering<Thing>(): (thing: Thing) => string {
  const ids = new Map<Thing, string>();
  return (thing: Thing): string => {
    const id = ids.get(thing) ?? `n${ids.size}`;
    ids.set(thing, id);
    return id;
  };
}

const BRACKETS = { box: ['(', ')'], diamond: ['{', '}'], event: ['([', '])'], note: ['>', ']'] };

function node(id: string, form: keyof typeof BRACKETS, text: string): string {
  return id + BRACKETS[form].join(`"${mermaidText(text) || ' '}"`);
}

function edge(from: string, arrow: string, to: string, text: string): string {
  const label = mermaidText(text);
  return `${from} ${arrow}${label && `|"${label}"|`} ${to}`;
}

/** Of a flow or a workflow; else empty. Throws `CorruptUnit` if it is damaged. */
export function diagramOf(app: App, element: Element): string {
  if (isKind(element, ...FLOW_KINDS)) return flowDiagram(app.contentOf(element), app.language);
  return isKind(element, 'workflow') ? workflowDiagram(app.contentOf(element)) : '';
}

/** Without merges and annotations, which mean little away from their places. The text form has the annotations. */
function flowDiagram(flow: Flow, language: string): string {
  const { vertices, outermost } = graphOf(flow);
  const idOf = numbering<Vertex>();
  const nodesOf = (vertex: Vertex): string[] => {
    const caption = captionOf(vertex.step, language);
    if (vertex.body.length === 0) return [stepNode(idOf(vertex), vertex.step, caption)];
    return [
      `subgraph ${idOf(vertex)}["${mermaidText(caption)}"]`,
      ...vertex.body.flatMap(nodesOf).map((line) => `  ${line}`),
      'end',
    ];
  };
  const nodes = outermost.flatMap(nodesOf);
  const edges = [...vertices.values()].flatMap((from) => [
    ...from.exits.map(({ cases, to }) => edge(idOf(from), '-->', idOf(to), cases.map(lastPart).join(', '))),
    ...(from.onError ? [edge(idOf(from), '-.->', idOf(from.onError), 'error')] : []),
  ]);
  return diagram('flowchart TD', nodes, edges);
}

function stepNode(id: string, step: Step, caption: string): string {
  if (step.kind === 'activity') return node(id, 'box', step.disabled ? `Disabled: ${caption}` : caption);
  if (step.kind === 'decision' || step.kind === 'type decision') return node(id, 'diamond', caption);
  return node(id, 'event', [capitalized(step.kind), caption].filter(Boolean).join(': '));
}

function workflowDiagram(workflow: Workflow): string {
  const { nodes, links } = workflowGraph(workflow);
  const idOf = numbering<string>();
  const forms: Record<string, keyof typeof BRACKETS> = { activity: 'box', decision: 'diamond', annotation: 'note' };
  const arrows = { path: '-->', jump: '-.->', note: '-.-' };
  return diagram(
    'flowchart TD',
    nodes.map(({ id, form, label }) => node(idOf(id), forms[form] ?? 'event', label)),
    links.map(({ from, to, kind, caption }) => edge(idOf(from), arrows[kind], idOf(to), caption)),
  );
}

export function domainDiagram({ entities, associations }: Module): string {
  const idOf = numbering<string>();
  const own = new Set(entities.map(({ qualifiedName }) => qualifiedName));
  const others = [
    ...entities.flatMap(({ generalization }) => generalization ?? []),
    ...associations.map(({ to }) => to),
  ];
  const classes = [...new Set([...own, ...others])].map(
    (name) => `class ${idOf(name)}["${mermaidText(own.has(name) ? lastPart(name) : name) || ' '}"]`,
  );
  const members = entities.flatMap(({ qualifiedName, attributes }) =>
    attributes.map(
      ({ name, type, enumeration }) =>
        `${idOf(qualifiedName)} : ${mermaidText(`${lastPart(enumeration ?? type)} ${name}`)}`,
    ),
  );
  const relations = [
    ...entities.flatMap(({ qualifiedName, generalization }) =>
      generalization ? `${idOf(generalization)} <|-- ${idOf(qualifiedName)}` : [],
    ),
    ...associations.map((association) => {
      const { from, to, ownership, name } = association;
      const [near, far] = multiplicitiesOf(association).map((count) => mermaidText(count));
      return `${idOf(from)} "${near}" ${ownership === 'Both' ? '--' : '-->'} "${far}" ${idOf(to)} : ${mermaidText(name)}`;
    }),
  ];
  return diagram('classDiagram', [...classes, ...members], relations);
}

export function moduleDiagram(modules: ModuleLinks[]): string {
  const idOf = numbering<string>();
  return diagram(
    'flowchart TD',
    modules.map(({ name, fromMarketplace }) => node(idOf(name), fromMarketplace ? 'event' : 'box', name)),
    modules.flatMap(({ name, uses }) =>
      uses.map(({ module, inCycle }) => edge(idOf(name), inCycle ? '==>' : '-->', idOf(module), '')),
    ),
  );
}
