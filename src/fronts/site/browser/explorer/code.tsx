import { type ComponentChildren, createContext, type VNode } from 'preact';
import { useContext, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { LinksContext, linked } from './names.tsx';

/** The qualified names that the bare names in the page's code stand for. */
export const AliasesContext = createContext<Record<string, string>>({});

/** A string, a comment or a variable. */
const TOKEN = /('[^']*'?|(?<!\S)\/\/ .*|\$\w+)/;
const TONES: Record<string, string> = { "'": 'string', '/': 'comment', $: 'variable' };
const CHANGES: Record<string, string> = { '+': 'added', '-': 'removed', '~': 'changed', '!': 'warning' };

/** A piece of the text form of a model. */
export function Snippet({ text }: { text: string }): ComponentChildren {
  const links = useContext(LinksContext);
  const aliases = useContext(AliasesContext);
  return useMemo(
    () =>
      text
        .split(TOKEN)
        .map((piece, index) =>
          index % 2 === 0 ? (
            linked(piece, links, aliases)
          ) : (
            <span class={TONES[piece.charAt(0)]}>{linked(piece, links)}</span>
          ),
        ),
    [text, links, aliases],
  );
}

interface CodeProps {
  text: string;
  label: string;
  isDiff?: boolean;
  /** Lines count from 1. */
  selected?: number;
  onSelect?(line: number): void;
}

export function Code({ text, label, isDiff, selected, onSelect }: CodeProps): VNode {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const line = selected && (box.current?.children[selected - 1] as HTMLElement | undefined);
    if (!box.current || !line) return;
    // Not `scrollIntoView`, which would scroll the picture out of the window.
    const { scrollTop, clientHeight } = box.current;
    const isSeen = line.offsetTop >= scrollTop && line.offsetTop + line.offsetHeight <= scrollTop + clientHeight;
    if (!isSeen) box.current.scrollTop = line.offsetTop - clientHeight / 3;
  }, [selected]);
  return (
    <div ref={box} class={`code ${isDiff ? 'diff' : 'numbered'}`} role="group" aria-label={label} tabIndex={0}>
      {text.split('\n').map((line, index) => (
        // biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useKeyWithClickEvents: the keyboard selects in the picture.
        <div
          class={isDiff ? CHANGES[line.charAt(0)] : undefined}
          aria-current={index + 1 === selected ? 'true' : undefined}
          style={{ '--indent': Math.min(line.length - line.trimStart().length, 40) }}
          onClick={(event): void => {
            if (!(event.target instanceof HTMLAnchorElement)) onSelect?.(index + 1);
          }}
        >
          <Snippet text={line} />
        </div>
      ))}
    </div>
  );
}
