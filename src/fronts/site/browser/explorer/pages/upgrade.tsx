import type { VNode } from 'preact';
import type { UpgradeView } from '../../../../../operations/explorer/views.ts';
import { Card, ExternalLink } from '../../ui/basics.tsx';
import { number } from '../../ui/format.ts';
import { onSubmit } from '../../ui/hooks.ts';
import { Findings } from '../findings.tsx';
import { Gaps, Message, View } from '../names.tsx';
import { PageHeading } from '../page-heading.tsx';
import { go, pageHref, type Route } from '../route.ts';
import { useIsLive, useView } from '../source.ts';

const EFFECTS = { error: 'Stops', warning: 'Changes', info: 'Deprecated' };

export function UpgradePage({ route: { params } }: { route: Route }): VNode {
  const target = useIsLive() && (
    <form key={params.to} class="row end" onSubmit={onSubmit(({ to }) => go(pageHref('upgrade', { to })))}>
      <input name="to" size={14} aria-label="Target version" placeholder="To, such as 10.24" defaultValue={params.to} />
      <button type="submit">Plan</button>
    </form>
  );
  return (
    <>
      <PageHeading title="Upgrade plan" aside={target}>
        What in this app stops an upgrade, changes with it or is deprecated. <code>mxpert upgrade</code> adds the
        release notes that concern it.
      </PageHeading>
      <View loaded={useView({ view: 'upgrade', to: params.to })} doing="Planning the upgrade…">
        {(view): VNode => <Plan {...view} />}
      </View>
    </>
  );
}

function Plan({ from, to, supported, counts, steps, notChecked }: UpgradeView): VNode {
  const tiles = {
    From: from.split('.').slice(0, 3).join('.'),
    To: to,
    Stops: number(counts.stops),
    Changes: number(counts.changes),
    Deprecated: number(counts.deprecated),
  };
  return (
    <>
      <Gaps gaps={notChecked} lead="could not be checked" />
      {!supported && <p class="notice warning">Mendix no longer supports the version of this app.</p>}
      <dl class="tiles">
        {Object.entries(tiles).map(([name, value]) => (
          <div>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {steps.map(({ title, why, url, groups }) => (
        <Card key={title} title={title} aside={url && <ExternalLink href={url}>Guide</ExternalLink>}>
          <p class="muted lead">
            <Message text={why} /> {groups.length === 0 && 'No rule finds anything to do for this step.'}
          </p>
          <Findings groups={groups} labels={EFFECTS} />
        </Card>
      ))}
    </>
  );
}
