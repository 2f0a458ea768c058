import type { VNode } from 'preact';
import type { Use } from '../../../../app/analysis/references/usages.ts';
import type { RelationsView } from '../../../../operations/explorer/views.ts';
import { groupBy } from '../../../../platform/groups.ts';
import { Badge, Card, Facts, First } from '../ui/basics.tsx';
import { number } from '../ui/format.ts';
import { Blocks } from './blocks.tsx';
import { Findings } from './findings.tsx';
import { breakable, IconLink } from './names.tsx';

const FIRST_ROWS = 10;
const MOST_PLACES = 3;

const count = (items: unknown[]): VNode => <Badge>{number(items.length)}</Badge>;

export function Relations({ findings, usedBy, uses, notes, access }: RelationsView): VNode {
  const users = [...groupBy(usedBy, ({ kind, from }) => `${kind} ${from}`).values()];
  const used = byElement(uses);
  return (
    <>
      {findings && findings.length > 0 && (
        <Card id="findings" title="Findings" aside={count(findings.flatMap((group) => group.findings))}>
          <Findings groups={findings} isAtHome />
        </Card>
      )}
      <div class="pair">
        <Card id="used-by" title="Used by" aside={count(users)}>
          {users.length === 0 && <p class="muted">Nothing in the model or in the sources beside it.</p>}
          <First name="users" items={users} count={FIRST_ROWS}>
            {(shown): VNode => <ul class="rows tight">{shown.map(userItem)}</ul>}
          </First>
          {notes.map((note) => (
            <p class="notice">{note}</p>
          ))}
        </Card>
        <Card id="uses" title="Uses" aside={count(used)}>
          {used.length === 0 && <p class="muted">No other element.</p>}
          <Uses name="uses" uses={uses} />
        </Card>
      </div>
      {access.length > 0 && (
        <Card id="access" title="Access">
          <Blocks blocks={access} label="Access" />
        </Card>
      )}
    </>
  );
}

function userItem(usages: RelationsView['usedBy']): VNode[] {
  const places = [...new Set(usages.flatMap((usage) => usage.places))];
  const more = places.length > MOST_PLACES ? [`${places.length - MOST_PLACES} more`] : [];
  return usages.slice(0, 1).map(({ from, kind, entryPoint, excluded }) => (
    <li>
      {kind.endsWith(' file') ? <code>{breakable(from)}</code> : <IconLink kind={kind} name={from} />}
      <Facts>
        {usages.map(({ how }) => how).join(', ')}
        {[...places.slice(0, MOST_PLACES), ...more].join(', ')}
        {entryPoint && 'entry point'}
        {excluded && 'excluded'}
        {usages.every(({ disabled }) => disabled) && 'disabled'}
      </Facts>
    </li>
  ));
}

const byElement = (uses: Use[]): Use[][] => [...groupBy(uses, ({ kind, name }) => `${kind} ${name}`).values()];

export function Uses({ name, uses }: { name?: string; uses: Use[] }): VNode {
  return (
    <First name={name} items={byElement(uses)} count={FIRST_ROWS}>
      {(shown): VNode => (
        <ul class="rows tight">
          {shown.map((ways) => (
            <li>
              {ways[0] && <IconLink kind={ways[0].kind} name={ways[0].name} />}
              <Facts>{ways.map(({ how }) => how).join(', ')}</Facts>
            </li>
          ))}
        </ul>
      )}
    </First>
  );
}
