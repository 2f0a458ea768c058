import type { VNode } from 'preact';
import type { Scores } from '../../../../app/rules/review/score.ts';
import type { FindingGroup, ShownFinding } from '../../../../operations/explorer/views.ts';
import { Badge, Disclosure, ExternalLink, Facts, First } from '../ui/basics.tsx';
import { capitalized, number } from '../ui/format.ts';
import { IconLink, Link, Message } from './names.tsx';

const FIRST_FINDINGS = 20;

interface Shown {
  /** On an element's own page, where its name would say nothing. */
  isAtHome?: boolean;
  /** What to call each severity. */
  labels?: Record<FindingGroup['severity'], string>;
}

export function Findings({ groups, isAtHome, labels }: Shown & { groups: FindingGroup[] }): VNode {
  return (
    <ul class="rows findings">
      {groups.map(({ rule, title, category, severity, why, fix, url, findings }) => (
        <li key={`${rule} ${severity}`}>
          <Disclosure
            name={`${rule} ${severity}`}
            startsOpen={isAtHome && severity !== 'info'}
            summary={
              <>
                <Badge tone={`severity ${severity}`}>{labels?.[severity] ?? capitalized(severity)}</Badge>
                <span class="about">
                  <span class="title">{capitalized(title)}</span>
                </span>
                <Facts>
                  {!labels && capitalized(category)}
                  {number(findings.length)}
                </Facts>
              </>
            }
          >
            <First name={`${rule} ${severity}`} items={findings} count={FIRST_FINDINGS}>
              {(shown): VNode => (
                <ul class="places">
                  {shown.map((finding) => (
                    <Place finding={finding} isAtHome={isAtHome} />
                  ))}
                </ul>
              )}
            </First>
            <div class="advice">
              <p>
                <strong>Why</strong> <Message text={why} />
              </p>
              <p>
                <strong>Fix</strong> <Message text={fix} />
              </p>
              <Facts>
                <code>{rule}</code>
                {url && <ExternalLink href={url}>Documentation</ExternalLink>}
              </Facts>
            </div>
          </Disclosure>
        </li>
      ))}
    </ul>
  );
}

function Place({ finding, isAtHome }: Shown & { finding: ShownFinding }): VNode {
  const { target, file, partId, message, fix, note } = finding;
  return (
    <li>
      {target && !isAtHome && <IconLink {...target} at={partId} />}
      {file && <code>{file}</code>}
      <p>
        <Message text={message} />{' '}
        {target && isAtHome && partId && (
          <Link {...target} at={partId}>
            Show the activity
          </Link>
        )}
      </p>
      {[note, fix].map(
        (text) =>
          text && (
            <p class="muted small">
              <Message text={text} />
            </p>
          ),
      )}
    </li>
  );
}

const toneOf = (score: number): string => (score >= 80 ? 'strong' : score >= 50 ? 'partial' : 'weak');

export function ScoreTiles({ score, categoryScores }: Scores): VNode | null {
  if (score === null) return null;
  return (
    <dl class="tiles">
      {Object.entries({ 'review score': score, ...categoryScores }).map(([name, value]) => (
        <div class={toneOf(value)}>
          <dt>{capitalized(name)}</dt>
          <dd>
            {value} <small>of 100</small>
            <progress value={value} max={100} aria-hidden="true" />
          </dd>
        </div>
      ))}
    </dl>
  );
}
