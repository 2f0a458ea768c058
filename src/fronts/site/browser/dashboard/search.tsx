import type { VNode } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Result } from '../../../../knowledge/retrieval/results.ts';
import { Badge, Button, Card, Disclosure, ExternalLink, Problem, withCode } from '../ui/basics.tsx';
import { capitalized, countOf } from '../ui/format.ts';
import { onSubmit, useLoad, useSearchKey } from '../ui/hooks.ts';
import { api, type Question } from './api.ts';
import { ArticleText, Provenance } from './article.tsx';
import { DashboardContext, type Place } from './context.ts';

interface SearchProps {
  question: Place['question'];
  majors: number[];
  onAnswered(): void;
}

const NOTHING: Question = { topic: '' };

export function Search({ question, majors, onAnswered }: SearchProps): VNode {
  const { ask } = useContext(DashboardContext);
  const [draft, setDraft] = useState<Question>(NOTHING);
  const field = useRef<HTMLInputElement>(null);
  const { topic, origin = '', mendix_version = '' } = draft;
  const focus = (): void => field.current?.focus();
  useSearchKey(focus);
  // The history hands back a copy of the same question.
  useLayoutEffect(() => {
    setDraft(question ?? NOTHING);
    focus();
  }, [question?.askedAt]);
  const narrow = (changed: Partial<Question>): void =>
    question && topic.trim() ? ask({ ...draft, ...changed }) : setDraft({ ...draft, ...changed });
  const versions = [...new Set([...majors, Number(mendix_version)])].filter(Boolean).sort((a, b) => b - a);
  return (
    <Card title="Search">
      <search>
        <form class="search" onSubmit={onSubmit(() => ask({ ...draft, topic: field.current?.value ?? '' }))}>
          <input
            ref={field}
            id="question"
            type="search"
            dir="auto"
            maxLength={4000}
            required
            autocomplete="off"
            aria-label="Question"
            aria-keyshortcuts="/"
            placeholder="Ask a Mendix question, or paste an error"
            value={topic}
            onInput={(event): void => setDraft({ ...draft, topic: event.currentTarget.value })}
          />
          <select
            aria-label="Source"
            value={origin}
            onChange={(event): void => narrow({ origin: event.currentTarget.value })}
          >
            <option value="">All sources</option>
            <option value="docs">Documentation</option>
            <option value="practice">Practices</option>
            <option value="learned">Learned</option>
          </select>
          <select
            aria-label="Mendix version"
            value={mendix_version}
            onChange={(event): void => narrow({ mendix_version: event.currentTarget.value })}
          >
            <option value="">Default version</option>
            {versions.map((major) => (
              <option key={major} value={major}>
                Mendix {major}
              </option>
            ))}
          </select>
          <button type="submit" class="primary">
            Search
          </button>
        </form>
      </search>
      {question && (
        <div hidden={topic === ''}>
          <Answer question={question} onAnswered={onAnswered} />
        </div>
      )}
    </Card>
  );
}

function Answer({ question, onAnswered }: { question: NonNullable<Place['question']>; onAnswered(): void }): VNode {
  const { askedAt, ...asked } = question;
  // The results of another question, or from before an entry was removed, must not pass for this one's.
  const subject = `${askedAt} ${useContext(DashboardContext).generation}`;
  const { data, error, isBusy, reload } = useLoad(subject, async () => {
    const answer = await api.search(asked);
    onAnswered();
    return answer;
  });
  return (
    <>
      <Problem id="search-problem" error={isBusy ? undefined : error} retry={reload} />
      <div id="verdict" role="status">
        {isBusy && <p class="verdict muted">Searching…</p>}
        {data && (
          <p class="verdict">
            <Badge tone={`quality ${data.answerQuality}`}>
              {data.answerQuality === 'none' ? 'No answer' : `${capitalized(data.answerQuality)} answer`}
            </Badge>
            <span>{data.qualityReason}</span>
            <span class="muted small end">{countOf(data.results.length, 'result')}</span>
          </p>
        )}
        {data?.notices.map((notice) => (
          <p class="notice">{withCode(notice)}</p>
        ))}
      </div>
      <ol id="results" class="rows" aria-label="Results">
        {data?.results.map((result, rank) => (
          <ResultItem key={result.id} result={result} isFirst={rank === 0} />
        ))}
      </ol>
    </>
  );
}

function ResultItem({ result, isFirst }: { result: Result; isFirst: boolean }): VNode {
  const { read } = useContext(DashboardContext);
  const { id, title, score, url, alsoAt, origin } = result;
  const summary = (
    <>
      <span class="about">
        <span class="title" dir="auto">
          {title}
        </span>
        <Provenance {...result} />
      </span>
      <span class="score" title="How likely this is to answer the question, from 0 to 1">
        <progress value={score} aria-hidden="true" />
        <span class="unseen">Score </span>
        {score.toFixed(2)}
      </span>
    </>
  );
  return (
    <li>
      <Disclosure summary={summary} startsOpen={isFirst}>
        <div class="excerpt" tabIndex={0}>
          <ArticleText {...result} />
        </div>
        <div class="row small">
          <Button onClick={(): void => read(id)}>{origin === 'docs' ? 'Read the page' : 'Read it all'}</Button>
          <ExternalLink href={url} />
        </div>
        {alsoAt.map((other) => (
          <p class="muted small">
            Also at <ExternalLink href={other} />
          </p>
        ))}
      </Disclosure>
    </li>
  );
}
