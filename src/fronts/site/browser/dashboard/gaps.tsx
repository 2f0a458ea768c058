import type { VNode } from 'preact';
import { useContext, useState } from 'preact/hooks';
import type { Analytics } from '../../../../knowledge/usage/analytics.ts';
import type { GapGroup } from '../../../../knowledge/usage/gaps.ts';
import { Badge, Button, Card, Empty, Facts, First } from '../ui/basics.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { countOf, date, number } from '../ui/format.ts';
import { api } from './api.ts';
import { DashboardContext } from './context.ts';

const SHOWN_AT_FIRST = 5;
const LONGEST_TITLE = 200;

export function Gaps({ analytics }: { analytics: Analytics | undefined }): VNode {
  const [answering, setAnswering] = useState<GapGroup>();
  const { gaps, questionsKeptDays } = analytics ?? {};
  return (
    <Card id="gaps" title="Top gaps">
      <p class="muted small lead">Questions still answered below “good”. A gap closes once something answers it.</p>
      {gaps?.length === 0 &&
        (questionsKeptDays === 0 ? (
          <Empty title="Questions are not kept">This server stores no question, so it cannot list gaps.</Empty>
        ) : (
          <Empty title="No open gaps">A question that gets a poor answer will be listed here.</Empty>
        ))}
      <First items={gaps ?? []} count={SHOWN_AT_FIRST}>
        {(shown): VNode => (
          <ol class="rows">
            {shown.map((gap) => (
              <Gap key={gap.question} gap={gap} answer={(): void => setAnswering(gap)} />
            ))}
          </ol>
        )}
      </First>
      {answering && <AnswerDialog gap={answering} onClose={(): void => setAnswering(undefined)} />}
    </Card>
  );
}

function Gap({ gap, answer }: { gap: GapGroup; answer(): void }): VNode {
  const { ask, canWrite } = useContext(DashboardContext);
  const { question, count, lastAskedAt, alsoAskedAs, mendixVersion } = gap;
  const [other, ...rest] = alsoAskedAs;
  return (
    <li class="gap">
      <span class="about">
        <Button
          class="quiet"
          dir="auto"
          title="Search for this"
          onClick={(): void => ask({ topic: question, mendix_version: mendixVersion })}
        >
          {question}
        </Button>
        <Facts>
          {`Last asked ${date(lastAskedAt)}`}
          {mendixVersion && `Mendix ${mendixVersion}`}
          {other && (
            <>
              Also as “<bdi>{other}</bdi>”{rest.length > 0 && ` and ${countOf(rest.length, 'other way')}`}
            </>
          )}
        </Facts>
      </span>
      <Badge>{number(count)}×</Badge>
      {canWrite && (
        <Button aria-label={`Answer ${question}`} onClick={answer}>
          Answer
        </Button>
      )}
    </li>
  );
}

function AnswerDialog({ gap, onClose }: { gap: GapGroup; onClose(): void }): VNode {
  const { changed } = useContext(DashboardContext);
  const submit = async (fields: Record<string, string>): Promise<void> => {
    await api.learn(fields);
    onClose();
    changed('The answer was learned.');
    // The button that had the focus goes with its gap.
    setTimeout(() => document.getElementById('gaps-heading')?.focus());
  };
  return (
    <FormDialog title="Answer this question" action="Save for the team" submit={submit} onClose={onClose}>
      <label>
        Title
        <input
          name="title"
          dir="auto"
          required
          defaultValue={gap.question.replace(/\s+/g, ' ').slice(0, LONGEST_TITLE)}
        />
      </label>
      <label>
        The answer, complete by itself
        <textarea name="content" dir="auto" rows={7} required />
      </label>
      <label>
        Source (optional)
        <input name="source" dir="auto" />
      </label>
      <label>
        For Mendix (optional)
        <input name="mendix_version" placeholder="Such as 10.24 or 9+" defaultValue={gap.mendixVersion} />
      </label>
    </FormDialog>
  );
}
