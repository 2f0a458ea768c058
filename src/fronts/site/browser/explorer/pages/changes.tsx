import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { ChangesView, Revisions } from '../../../../../operations/explorer/live-views.ts';
import type { Target } from '../../../../../operations/explorer/views.ts';
import { Badge, Card, Disclosure, Empty, Facts, First } from '../../ui/basics.tsx';
import { capitalized, countOf, dateAndTime, kindTitle } from '../../ui/format.ts';
import { onSubmit } from '../../ui/hooks.ts';
import { KindIcon } from '../../ui/icons.tsx';
import { Canvas } from '../canvas.tsx';
import { Code } from '../code.tsx';
import { Findings } from '../findings.tsx';
import { breakable, Gaps, Link, LinksContext, own, View } from '../names.tsx';
import { PageHeading } from '../page-heading.tsx';
import { go, pageHref, type Route } from '../route.ts';
import { useView } from '../source.ts';

const OPEN_AT_FIRST = 4;
const FIRST_CHANGES = 50;
const FIRST_COMMITS = 20;

type Asked = Revisions & { entry: number };

export function ChangesPage({ route: { params, entry } }: { route: Route }): VNode {
  const { from = '', to = '' } = params;
  const commits = useView({ view: 'commits' }, entry);
  return (
    <>
      <PageHeading title="Changes">
        Choose a commit, or two revisions: a branch, a tag, a commit id, or a form such as HEAD~1.
      </PageHeading>
      <form key={entry} class="card row revisions" onSubmit={onSubmit((fields) => go(pageHref('changes', fields)))}>
        <label>
          From <input name="from" list="commits" required autocomplete="off" placeholder="HEAD" defaultValue={from} />
        </label>
        <label>
          To <input name="to" list="commits" autocomplete="off" placeholder="The working copy" defaultValue={to} />
        </label>
        <button type="submit" class="primary">
          Compare
        </button>
        <datalist id="commits">
          {commits.data?.data.map(({ id, subject }) => (
            <option value={id}>{subject}</option>
          ))}
        </datalist>
      </form>
      {from.trim() ? (
        <Comparison from={from} to={to || undefined} entry={entry} />
      ) : (
        <View loaded={commits}>
          {(all): VNode => (
            <Card title="Commits">
              <First items={all.filter(({ parent }) => parent)} count={FIRST_COMMITS}>
                {(shown): VNode => (
                  <ol class="rows tight">
                    <li>
                      <a class="name" href={pageHref('changes', { from: 'HEAD' })}>
                        Not committed yet
                      </a>
                    </li>
                    {shown.map(({ id, parent, date, subject }) => (
                      <li>
                        <a class="name" dir="auto" href={pageHref('changes', { from: parent, to: id })}>
                          {subject || id}
                        </a>
                        <Facts>
                          <code>{id}</code>
                          {dateAndTime(date)}
                        </Facts>
                      </li>
                    ))}
                  </ol>
                )}
              </First>
            </Card>
          )}
        </View>
      )}
    </>
  );
}

function Comparison(asked: Asked): VNode {
  const { from, to, entry } = asked;
  return (
    <View loaded={useView({ view: 'changes', from, to }, entry)} doing="Comparing…">
      {(view): VNode => (
        <>
          <Gaps gaps={view.incomplete} />
          {view.conflicts && (
            <Card id="conflicts" title="Conflicts">
              <Code text={view.conflicts} label="Conflicts of the open merge" isDiff />
            </Card>
          )}
          {view.consequences && (
            <Card title="Rights and data">
              <Code text={view.consequences} label="Changes to rights and data" isDiff />
            </Card>
          )}
          <Card
            id="changes"
            title={countOf(view.changes.filter(({ kind }) => kind !== 'domain model').length, 'change')}
            aside={<span class="muted small">{`From ${view.from} to ${view.to}`}</span>}
          >
            {view.changes.length === 0 && !view.conflicts && (
              <Empty title="The model is the same">
                Positions on the canvas, and files beside the model, are not compared.
              </Empty>
            )}
            <First name="changes" items={view.changes} count={FIRST_CHANGES}>
              {(shown): VNode => (
                <ul class="rows">
                  {shown.map((change, index) => (
                    <Change
                      key={`${change.kind} ${change.name}`}
                      {...change}
                      asked={asked}
                      startsOpen={index < OPEN_AT_FIRST}
                    />
                  ))}
                </ul>
              )}
            </First>
          </Card>
          {view.findings.length > 0 && (
            <Card title="New findings">
              <Findings groups={view.findings} />
            </Card>
          )}
        </>
      )}
    </View>
  );
}

type ChangeProps = ChangesView['changes'][number] & { asked: Asked; startsOpen: boolean };

function Change({ kind, name, change, text, previousName, isDrawn, asked, startsOpen }: ChangeProps): VNode {
  const pageKind = kind === 'domain model' ? 'module' : kind;
  const exists = own(useContext(LinksContext), name)?.includes(pageKind);
  const summary = (
    <>
      <Badge tone={`severity ${change}`}>{capitalized(change)}</Badge>
      <span class="about">
        <span class="title with-icon">
          <KindIcon kind={kind} />
          <span>{breakable(name)}</span>
        </span>
      </span>
      <Facts>
        {previousName && `was ${previousName}`}
        {kindTitle(kind)}
      </Facts>
    </>
  );
  return (
    <li>
      <Disclosure name={`${kind} ${name}`} summary={summary} startsOpen={startsOpen}>
        {isDrawn && <Drawing kind={kind} name={name} {...asked} />}
        {text && <Code text={text} label={`Changes to ${name}`} isDiff />}
        {exists && (
          <p class="small">
            <Link kind={pageKind} name={name}>
              Open it as it is now
            </Link>
          </p>
        )}
      </Disclosure>
    </li>
  );
}

function Drawing({ entry, ...request }: Asked & Target): VNode {
  return (
    <View loaded={useView({ view: 'change', ...request }, entry)} doing="Drawing…">
      {(picture): VNode => (
        <>
          <Canvas picture={picture} label={`Picture of the changes to ${request.name}`} />
          <p class="muted small">+ added · − removed · ~ changed</p>
        </>
      )}
    </View>
  );
}
