import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Reading } from '../../../../knowledge/answer/reading.ts';
import { Awaited, Button, Empty, ExternalLink } from '../ui/basics.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { useLoad } from '../ui/hooks.ts';
import { RequestError } from '../ui/http.ts';
import { api } from './api.ts';
import { ArticleText, Provenance } from './article.tsx';

/** How far the text was scrolled at each depth of the history, for Back. */
type Trail = { address: string; scrollTop: number }[];

export function Reader({ address, depth }: { address: string; depth: number }): VNode {
  const loaded = useLoad(address, () => api.read(address));
  const trail = useRef<Trail>([]);
  const isMissing = loaded.error instanceof RequestError && loaded.error.status === 404;
  const isClosing = useRef(false);
  const close = (): void => {
    // The history moves a moment later, and a second press would leave the dashboard.
    if (!isClosing.current) history.go(-depth);
    isClosing.current = true;
  };
  const buttons = (
    <div class="row">
      {depth > 1 && <Button onClick={(): void => history.back()}>Back</Button>}
      <Button onClick={close}>Close</Button>
    </div>
  );
  return (
    <Dialog class="reader" title={loaded.data?.title ?? 'Reading'} aside={buttons} onClose={close}>
      {isMissing ? (
        <Empty title="This page is not held here">
          <ExternalLink href={address} />
        </Empty>
      ) : (
        <Awaited loaded={loaded}>
          {(reading): VNode => (
            <Page key={`${depth} ${address}`} {...{ reading, address, depth }} trail={trail.current} />
          )}
        </Awaited>
      )}
    </Dialog>
  );
}

function Page({
  reading,
  address,
  depth,
  trail,
}: {
  reading: Reading;
  address: string;
  depth: number;
  trail: Trail;
}): VNode {
  const { content, sectionStart } = reading;
  const text = useRef<HTMLDivElement>(null);
  const section = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // With the focus on the section, the arrow keys scroll the text, and Tab goes on from here and not from the top.
    section.current?.focus({ preventScroll: true });
    const left = trail[depth];
    if (left?.address === address) text.current?.scrollTo(0, left.scrollTop);
    else section.current?.scrollIntoView();
    trail.length = depth + 1;
  }, [address, depth, trail]);
  const remember = (): void => {
    trail[depth] = { address, scrollTop: text.current?.scrollTop ?? 0 };
  };
  return (
    <>
      <Provenance {...reading} />
      <div ref={text} id="reader-text" tabIndex={0} onScroll={remember}>
        {sectionStart > 0 && <ArticleText {...reading} content={content.slice(0, sectionStart)} />}
        <div ref={section} class="section" tabIndex={-1}>
          <ArticleText {...reading} content={content.slice(sectionStart)} />
        </div>
      </div>
    </>
  );
}
