import type { VNode } from 'preact';
import type { Entry, EntryText } from '../../../../knowledge/model/entry.ts';
import { Badge, Button, Disclosure, ExternalLink, Facts } from '../ui/basics.tsx';
import { countOf, date, dateAndTime } from '../ui/format.ts';
import { claimedSource, labelled, Verbatim } from './article.tsx';

function TextAndClaims({ content, category, mendix_version, tags, verified, source_url }: EntryText): VNode {
  return (
    <>
      <div class="excerpt" tabIndex={0}>
        <Verbatim text={content} />
      </div>
      <Facts>
        {labelled('Category:', category)}
        {labelled('Mendix', mendix_version)}
        {labelled('Tags:', tags.join(', '))}
        {verified && 'Its author says it is verified'}
        {source_url && <ExternalLink href={source_url} />}
      </Facts>
    </>
  );
}

export function EntryItem({ entry, remove }: { entry: Entry; remove?(): void }): VNode {
  const { id, title, source, updated_at, created_at, usage_count, quality_score, history } = entry;
  const summary = (
    <span class="about">
      <span class="title" dir="auto">
        {title}
      </span>
      <Facts lead={<Badge tone="learned">Learned</Badge>}>
        {date(updated_at)}
        {claimedSource(source)}
        {`Quality ${quality_score.toFixed(2)}`}
        {`Used ${countOf(usage_count, 'time')}`}
        {history.length > 0 && countOf(history.length, 'earlier version')}
      </Facts>
    </span>
  );
  const earlier = history.map((version, index) => (
    <li>
      <span class="title" dir="auto">
        {version.title}
      </span>
      <Facts>
        {`Version ${index + 1}`}
        {dateAndTime(version.updated_at)}
        {claimedSource(version.source)}
      </Facts>
      <TextAndClaims {...version} />
    </li>
  ));
  return (
    <li class="entry">
      <Disclosure summary={summary}>
        <TextAndClaims {...entry} />
        <Facts>
          {`First learned ${dateAndTime(created_at)}`}
          <code>{id}</code>
        </Facts>
        {history.length > 0 && <h3>History</h3>}
        {history.length > 0 && <ol class="history">{earlier.reverse()}</ol>}
      </Disclosure>
      {remove && (
        <Button class="remove" aria-label={`Remove ${title}`} onClick={remove}>
          Remove
        </Button>
      )}
    </li>
  );
}
