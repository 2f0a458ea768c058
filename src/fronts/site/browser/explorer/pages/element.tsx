import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ElementView, Target } from '../../../../../operations/explorer/views.ts';
import { groupBy } from '../../../../../platform/groups.ts';
import { Badge, Card, Facts, First } from '../../ui/basics.tsx';
import { kindTitle, shortName } from '../../ui/format.ts';
import { KindIcon } from '../../ui/icons.tsx';
import { AliasesContext, Code, Snippet } from '../code.tsx';
import { breakable, Gaps, Link, Text, View } from '../names.tsx';
import { PageHeading } from '../page-heading.tsx';
import { Relations } from '../relations.tsx';
import { useView } from '../source.ts';
import { WidgetTree } from '../widgets.tsx';
import { Workbench } from '../workbench.tsx';

const FIRST_DOCUMENTS = 24;

export function ElementPage({ kind, name, at }: Target & { at?: string }): VNode {
  return (
    <View loaded={useView({ view: 'element', kind, name })}>{(view): VNode => <Element view={view} at={at} />}</View>
  );
}

/** The relations need the review, so they are asked for only once the element itself is shown. */
function Element({ view, at }: { view: ElementView; at?: string }): VNode {
  const { kind, name, text, picture, widgets, aliases } = view;
  const relations = useView({ view: 'relations', kind, name });
  return (
    <AliasesContext.Provider value={aliases}>
      <Heading {...view} />
      <Gaps gaps={view.incomplete} />
      {picture && <Workbench view={view} picture={picture} at={at} findings={relations.data?.data.findings} />}
      {widgets && <Screen {...view} />}
      {kind === 'module' && <Contents name={name} />}
      {!widgets && (!picture || kind === 'module') && (
        <div class="card flush">
          <Code text={text} label={`Definition of ${name}`} />
        </div>
      )}
      <View loaded={relations} doing="Looking for users and findings…">
        {(data): VNode => <Relations {...data} />}
      </View>
    </AliasesContext.Provider>
  );
}

function Heading({ kind, name, module, folder, owner, marks, documentation, namesakes }: ElementView): VNode {
  const trail = module && kind !== 'module' && (
    <nav class="trail" aria-label="Place">
      <Link kind="module" name={module} />
      {folder.map((each) => (
        <bdi>{each}</bdi>
      ))}
      {owner && <Link {...owner}>{shortName(owner.name)}</Link>}
    </nav>
  );
  return (
    <PageHeading
      above={trail}
      title={
        <>
          <KindIcon kind={kind} />
          <span>{breakable(shortName(name))}</span>
        </>
      }
      aside={
        <>
          {[kindTitle(kind), ...marks].map((mark) => (
            <Badge>{mark}</Badge>
          ))}
          {namesakes.map((other) => (
            <Link kind={other} name={name}>
              <span class="small">The {other} of this name</span>
            </Link>
          ))}
        </>
      }
    >
      {documentation && (
        <span class="verbatim clamped">
          <Text text={documentation} />
        </span>
      )}
    </PageHeading>
  );
}

function Screen({ name, text, widgets = [], settings = [] }: ElementView): VNode {
  const [showsText, setShowsText] = useState(false);
  const choice = (
    <div class="choice">
      {[false, true].map((isText) => (
        <button type="button" aria-pressed={showsText === isText} onClick={(): void => setShowsText(isText)}>
          {isText ? 'Text' : 'Tree'}
        </button>
      ))}
    </div>
  );
  return (
    <Card id="widgets" title="Widgets" aside={choice}>
      {showsText || widgets.length === 0 ? (
        <Code text={text} label={`Text of ${name}`} />
      ) : (
        <>
          <div class="lead">
            <Facts>
              {settings.map(([label, value]) => (
                <>
                  {label}:{' '}
                  <code>
                    <Snippet text={value} />
                  </code>
                </>
              ))}
            </Facts>
          </div>
          <WidgetTree nodes={widgets} />
        </>
      )}
    </Card>
  );
}

function Contents({ name }: { name: string }): VNode {
  return (
    <Card id="contents" title="Contents">
      <View loaded={useView({ view: 'contents', name })}>
        {(entries): VNode[] =>
          [...groupBy(entries, ({ kind }) => kind)]
            .sort(([, a], [, b]) => b.length - a.length)
            .map(([kind, all]) => (
              <div class="kinds">
                <h3 class="with-icon">
                  <KindIcon kind={kind} />
                  {kindTitle(kind)} <Badge>{all.length}</Badge>
                </h3>
                <First name={kind} items={all} count={FIRST_DOCUMENTS}>
                  {(shown): VNode => (
                    <ul class="columns">
                      {shown.map((entry) => (
                        <li>
                          <Link {...entry}>{breakable(shortName(entry.name))}</Link>
                        </li>
                      ))}
                    </ul>
                  )}
                </First>
              </div>
            ))
        }
      </View>
    </Card>
  );
}
