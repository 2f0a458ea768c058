import type { VNode } from 'preact';
import type { AccessCell, AccessView } from '../../../../../operations/explorer/views.ts';
import { Badge, Empty } from '../../ui/basics.tsx';
import { countOf } from '../../ui/format.ts';
import { TableScroll } from '../../ui/table.tsx';
import { Gaps, Link, View } from '../names.tsx';
import { PageHeading } from '../page-heading.tsx';
import { amend, pageHref, type Route } from '../route.ts';
import { useView } from '../source.ts';

const RIGHTS = { C: 'create', R: 'read', W: 'write', D: 'delete' };

export function AccessPage({ route }: { route: Route }): VNode {
  return (
    <>
      <PageHeading title="Roles and entities">
        What each user role may do with each entity. An entity's page has the rules, and the ways past them.
      </PageHeading>
      <View loaded={useView({ view: 'access' })} doing="Working out who may do what…">
        {(view): VNode => <Grid {...view} params={route.params} />}
      </View>
    </>
  );
}

function Grid({ notice, roles, entities, incomplete, params }: AccessView & Pick<Route, 'params'>): VNode {
  const { filter = '', all } = params;
  const choose = (changed: Route['params']): void => amend(pageHref('access', { ...params, ...changed }));
  const shown = entities.filter(
    ({ name, fromMarketplace }) =>
      (all || !fromMarketplace) && name.toLowerCase().includes(filter.trim().toLowerCase()),
  );
  return (
    <>
      <Gaps gaps={incomplete} />
      {notice && <p class="notice warning">{notice}</p>}
      <div class="card stack">
        <div class="row">
          <input
            type="search"
            aria-label="Filter entities"
            placeholder="Filter entities"
            value={filter}
            onInput={(event): void => choose({ filter: event.currentTarget.value })}
          />
          <label class="row">
            <input
              type="checkbox"
              checked={Boolean(all)}
              onChange={(event): void => choose({ all: event.currentTarget.checked ? '1' : '' })}
            />
            Marketplace and System too
          </label>
          <span class="muted small end" role="status">
            {countOf(shown.length, 'entity', 'entities')}
          </span>
        </div>
        <ul class="key">
          <li>Create, Read, Write, Delete:</li>
          {Object.entries({
            open: 'on every object',
            constrained: 'under an XPath',
            past: 'only past the rules, by a flow or service',
          }).map(([tone, meaning]) => (
            <li>
              <b class={`right ${tone}`}>R</b> {meaning}
            </li>
          ))}
        </ul>
        {shown.length === 0 || roles.length === 0 ? (
          <Empty title={roles.length === 0 ? 'This app has no user roles' : 'No entity matches'} />
        ) : (
          <TableScroll label="Roles and entities">
            <table class="matrix">
              <thead>
                <tr>
                  <th scope="col">Entity</th>
                  {roles.map(({ name, anonymous }) => (
                    <th scope="col">
                      <Link kind="user role" name={name} /> {anonymous && <Badge tone="warning">No sign-in</Badge>}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {shown.map(({ name, isStored, sensitive, cells }) => (
                  <tr key={name}>
                    <th scope="row">
                      <Link kind="entity" name={name} /> {!isStored && <Badge>Not stored</Badge>}{' '}
                      {sensitive.length > 0 && (
                        <span class="badge practice" title={sensitive.join(', ')}>
                          Sensitive
                        </span>
                      )}
                    </th>
                    {cells.map(cell)}
                  </tr>
                ))}
              </tbody>
            </table>
          </TableScroll>
        )}
      </div>
    </>
  );
}

function cell({ rights, constrained = '', past = '' }: AccessCell): VNode {
  const marks = Object.entries(RIGHTS).map(([letter, right]) => {
    const isLimited = constrained.includes(letter);
    if (past.includes(letter) && !rights.includes(letter))
      return { letter, tone: 'past', says: `${right} past the rules` };
    if (!rights.includes(letter)) return { letter: '', tone: 'lacking', says: '' };
    const says = `${right}${isLimited ? ' under an XPath' : ''}${past.includes(letter) ? ', and past the rules' : ''}`;
    return { letter, tone: isLimited ? (past.includes(letter) ? 'constrained past' : 'constrained') : 'open', says };
  });
  const label = marks.flatMap(({ says }) => says || []).join('; ') || 'nothing';
  return (
    <td>
      <span class="rights" role="img" aria-label={label} title={label}>
        {marks.map(({ letter, tone }) => (
          <b class={`right ${tone}`}>{letter}</b>
        ))}
      </span>
    </td>
  );
}
