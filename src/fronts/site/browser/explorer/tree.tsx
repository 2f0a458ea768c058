import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { isDocument } from '../../../../app/model/kinds.ts';
import type { AppView, Target, TreeEntry } from '../../../../operations/explorer/views.ts';
import { groupBy } from '../../../../platform/groups.ts';
import { Button, IconButton, type Parent } from '../ui/basics.tsx';
import { Icon, KindIcon } from '../ui/icons.tsx';
import { View } from './names.tsx';
import { hrefOf } from './route.ts';
import { useView } from './source.ts';

interface Located {
  /** The element whose page is shown. */
  current?: Target;
}

/** The page of an attribute or of an enumeration's value counts as its owner's. */
function isAt({ kind, name }: Target, current: Target | undefined): boolean {
  const isMember = current?.name.startsWith(`${name}.`) && /^(entity|enumeration)$/.test(kind);
  return isMember || (current?.name === name && current.kind === kind);
}

/** A branch opens by itself when the page goes into it, and stays open. */
function useOpen(holdsPage: boolean, current: Target | undefined): [boolean, () => void] {
  const [isOpen, setOpen] = useState(holdsPage);
  // Another page in a branch that was closed opens it too.
  useLayoutEffect(() => {
    if (holdsPage) setOpen(true);
  }, [holdsPage, current?.name]);
  return [isOpen, (): void => setOpen(!isOpen)];
}

export function Tree({ app, current }: Located & { app: AppView }): VNode {
  const modulesOf = (...origins: string[]): string[] =>
    app.modules.filter(({ origin }) => origins.includes(origin)).map(({ name }) => name);
  const imported = modulesOf('marketplace', 'built in');
  const branch = (name: string): VNode => <Module key={name} name={name} current={current} />;
  return (
    <nav class="tree" aria-label="Elements">
      <h2>Modules</h2>
      <ul>
        {modulesOf('app').map(branch)}
        <Folder name="Marketplace and System" current={current} holdsPage={imported.includes(moduleOf(current))}>
          {imported.map(branch)}
        </Folder>
      </ul>
      <h2>App</h2>
      <ul>
        <Entries entries={app.shared} depth={0} current={current} />
      </ul>
    </nav>
  );
}

const moduleOf = (target: Target | undefined): string =>
  target && (target.kind === 'module' || target.name.includes('.')) ? (target.name.split('.')[0] ?? '') : '';

function Module({ name, current }: Located & { name: string }): VNode {
  const [isOpen, toggle] = useOpen(moduleOf(current) === name, current);
  return (
    <li>
      <div class="branch">
        <IconButton icon="chevron" label={`Inside ${name}`} aria-expanded={isOpen} onClick={toggle} />
        <Leaf entry={{ kind: 'module', name, folder: [] }} current={current} />
      </div>
      {isOpen && <Contents name={name} current={current} />}
    </li>
  );
}

function Contents({ name, current }: Located & { name: string }): VNode {
  return (
    <View loaded={useView({ view: 'contents', name })}>
      {(entries): VNode => (
        <ul>
          <Entries entries={entries} depth={0} current={current} />
        </ul>
      )}
    </View>
  );
}

function Entries({ entries, depth, current }: Located & { entries: TreeEntry[]; depth: number }): VNode {
  const folders = groupBy(entries, ({ folder }) => folder[depth]);
  // The groups of entities, associations and roles come before the developers' own folders.
  const rankOf = (name: string): number => Number(folders.get(name)?.some(isDocument));
  const names = [...folders.keys()]
    .filter((name) => name !== undefined)
    .sort((a, b) => rankOf(a) - rankOf(b) || a.localeCompare(b));
  return (
    <>
      {names.map((name) => {
        const inside = folders.get(name) ?? [];
        return (
          <Folder
            key={name}
            name={name}
            kind={rankOf(name) === 0 ? inside[0]?.kind : undefined}
            current={current}
            holdsPage={inside.some((entry) => isAt(entry, current))}
          >
            <Entries entries={inside} depth={depth + 1} current={current} />
          </Folder>
        );
      })}
      {folders.get(undefined)?.map((entry) => (
        <li key={`${entry.kind} ${entry.name}`}>
          <Leaf entry={entry} current={current} />
        </li>
      ))}
    </>
  );
}

interface FolderProps extends Parent, Located {
  name: string;
  /** Of all that is in it, if it is a group and no folder of the app. */
  kind?: string;
  holdsPage: boolean;
}

function Folder({ name, kind, holdsPage, current, children }: FolderProps): VNode {
  const [isOpen, toggle] = useOpen(holdsPage, current);
  return (
    <li>
      <Button class="item folder" aria-expanded={isOpen} onClick={toggle}>
        <Icon name="chevron" />
        {kind ? <KindIcon kind={kind} /> : <Icon name="folder" />}
        <bdi>{name}</bdi>
      </Button>
      {isOpen && <ul>{children}</ul>}
    </li>
  );
}

function Leaf({ entry, current }: Located & { entry: TreeEntry }): VNode {
  const { kind, name, excluded } = entry;
  const link = useRef<HTMLAnchorElement>(null);
  const isCurrent = isAt(entry, current);
  useLayoutEffect(() => {
    if (isCurrent) link.current?.scrollIntoView({ block: 'nearest' });
  }, [isCurrent]);
  return (
    <a
      ref={link}
      class="item"
      href={hrefOf(entry)}
      title={`${kind} ${name}${excluded ? ', excluded' : ''}`}
      aria-current={isCurrent ? 'page' : undefined}
    >
      <KindIcon kind={kind} />
      <span class={excluded && 'excluded'}>{name.slice(name.indexOf('.') + 1)}</span>
    </a>
  );
}
