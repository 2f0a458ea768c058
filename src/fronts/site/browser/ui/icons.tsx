import type { VNode } from 'preact';

/** Outlines on a grid of 16 by 16. */
const PATHS = {
  overview: 'M2 2h5v5H2zM9 2h5v5H9zM2 9h5v5H2zM9 9h5v5H9z',
  dependencies: 'M6 1.5h4v3.5H6zM1.5 11h4v3.5h-4zM10.5 11h4v3.5h-4zM8 5v3M3.5 11V8h9v3',
  shield: 'M8 1.5 13.5 3.5v4c0 3.3-2.3 5.7-5.5 7-3.2-1.3-5.5-3.7-5.5-7v-4z',
  review: 'M14 8A6 6 0 1 1 2 8a6 6 0 0 1 12 0zM5.5 8.2l1.7 1.7 3.3-3.6',
  upgrade: 'M8 11V2.5M4.5 6 8 2.5 11.5 6M3 13.5h10',
  query: 'M2.5 4.5 6 8l-3.5 3.5M8 12h5.5',
  commit: 'M10.5 8a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0zM1 8h4.5M10.5 8H15',
  search: 'M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0zM10.5 10.5 14 14',
  menu: 'M2 4h12M2 8h12M2 12h12',
  chevron: 'M6 4l4 4-4 4',
  close: 'M4 4l8 8M12 4l-8 8',
  plus: 'M8 3v10M3 8h10',
  minus: 'M3 8h10',
  fit: 'M2 5.5V2h3.5M10.5 2H14v3.5M14 10.5V14h-3.5M5.5 14H2v-3.5M6 6h4v4H6z',
  expand: 'M9.5 2H14v4.5M14 2 9.5 6.5M6.5 14H2V9.5M2 14l4.5-4.5',
  folder: 'M1.5 3.5h4.5l1.5 2h7v7.5h-13z',
  module: 'M8 1.5 14 4.5v7L8 14.5 2 11.5v-7zM2 4.5l6 3 6-3M8 7.5v7',
  microflow: 'M14 8A6 6 0 1 1 2 8a6 6 0 0 1 12 0zM6.5 5.5v5L10.5 8z',
  nanoflow: 'M9 1.5 3 9h4.5L7 14.5 13 7H8.5z',
  rule: 'M8 1.5 14.5 8 8 14.5 1.5 8z',
  workflow: 'M2 2h6v4H2zM8 10h6v4H8zM5 6v6h3',
  page: 'M2 2.5h12v11H2zM2 6h12M6 6v7.5',
  entity:
    'M13 3.5c0 1.1-2.2 2-5 2s-5-.9-5-2 2.2-2 5-2 5 .9 5 2v9c0 1.1-2.2 2-5 2s-5-.9-5-2v-9M3 8c0 1.1 2.2 2 5 2s5-.9 5-2',
  attribute: 'M10.5 8a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0z',
  association: 'M2 8h12M10.5 4.5 14 8l-3.5 3.5M2 5.5v5',
  list: 'M6 4h8M6 8h8M6 12h8M2.5 4H3M2.5 8H3M2.5 12H3',
  constant: 'M3 6h10M3 10h10',
  code: 'M5.5 4 1.5 8l4 4M10.5 4l4 4-4 4',
  service: 'M14 8A6 6 0 1 1 2 8a6 6 0 0 1 12 0zM2 8h12M8 2c-3 3.3-3 8.7 0 12 3-3.3 3-8.7 0-12z',
  clock: 'M14 8A6 6 0 1 1 2 8a6 6 0 0 1 12 0zM8 4.5V8l2.5 1.5',
  role: 'M10.5 5a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0zM3 14a5 4.5 0 0 1 10 0',
  mapping: 'M2 5h11L10.5 2.5M14 11H3l2.5 2.5',
  settings: 'M2 5h12M2 11h12M6 3v4M10.5 9v4',
  document: 'M3.5 1.5h6l3 3v10h-9zM9 1.5V5h3.5',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name, tone = '' }: { name: IconName; tone?: string }): VNode {
  return (
    <svg class={`icon ${tone}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

/** The first that matches a kind of element applies. */
const KINDS: [RegExp, IconName, string][] = [
  [/^microflow$/, 'microflow', 'logic'],
  [/^nanoflow$/, 'nanoflow', 'logic'],
  [/^rule$/, 'rule', 'logic'],
  [/^workflow$/, 'workflow', 'logic'],
  [/^java/, 'code', 'logic'],
  [/^scheduled event$/, 'clock', 'logic'],
  [/^(page|snippet|layout|building block)/, 'page', 'screen'],
  [/^(navigation|menu)$/, 'menu', 'screen'],
  [/^entity$/, 'entity', 'data'],
  [/^(attribute|enumeration value)$/, 'attribute', 'data'],
  [/^association$/, 'association', 'data'],
  [/^enumeration$/, 'list', 'data'],
  [/^constant$/, 'constant', 'data'],
  [/service$|connection$/, 'service', 'outside'],
  [/mapping$/, 'mapping', 'outside'],
  [/role$/, 'role', ''],
  [/^security$/, 'shield', ''],
  [/^settings$/, 'settings', ''],
  [/^(module|domain model)$/, 'module', ''],
];

export function KindIcon({ kind }: { kind: string }): VNode {
  const [, name = 'document', tone] = KINDS.find(([pattern]) => pattern.test(kind)) ?? [];
  return <Icon name={name} tone={tone} />;
}
