import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Picture } from '../../../../app/render/pictures/picture.ts';
import { IconButton } from '../ui/basics.tsx';
import { go, hrefOf } from './route.ts';
import { Viewport } from './viewport.ts';

declare const trustedTypes: { createPolicy(name: string, rules: Rules): Rules } | undefined;
type Rules = { createHTML(svg: string): string };

// The only markup that the site takes as text. The server escapes all that a model says in it.
const RULES: Rules = { createHTML: (svg: string): string => svg };
const policy = typeof trustedTypes === 'undefined' ? RULES : trustedTypes.createPolicy('picture', RULES);

const ZOOM_STEP = 1.3;
const PAN_STEP = 80;
const ARROWS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export interface Shape {
  id: string;
  label: string;
  /** The element that it stands for or calls. */
  kind?: string;
  name?: string;
}

interface CanvasProps {
  picture: Picture;
  label: string;
  /** The id of a shape. */
  selected?: string;
  flagged?: ReadonlySet<string | undefined>;
  onSelect?(id: string | undefined): void;
  /** Told what the selected shape is. */
  onShape?(shape: Shape | undefined): void;
}

const shapeAt = (target: EventTarget | null): SVGElement | undefined =>
  (target as Element).closest<SVGElement>('[data-id]') ?? undefined;

function open(shape: SVGElement | undefined): void {
  const { kind, name } = shape?.dataset ?? {};
  if (kind && name) go(hrefOf({ kind, name }));
}

export function Canvas({ picture, label, selected, flagged, onSelect, onShape }: CanvasProps): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const viewport = useRef<Viewport>(null);
  const [isLarge, setLarge] = useState(false);
  const markup = useMemo(() => ({ __html: policy.createHTML(picture.svg) }), [picture.svg]);
  const shapes = (): SVGElement[] => [...(content.current?.querySelectorAll<SVGElement>('[data-id]') ?? [])];
  const chosen = (): SVGElement | undefined => shapes().find(({ dataset }) => dataset.id === selected);

  // The view stays where it is when a save redraws the picture.
  useLayoutEffect(() => {
    if (!frame.current || !content.current) return;
    viewport.current ??= new Viewport(frame.current, content.current);
    const first = content.current.querySelector('.shape[data-change]') ?? content.current.querySelector('.shape.start');
    viewport.current.start(chosen() ?? first ?? undefined);
  }, [isLarge]);

  // The shapes are those of `markup`.
  useLayoutEffect(() => {
    const current = chosen();
    for (const [index, shape] of shapes().entries()) {
      shape.classList.toggle('selected', shape === current);
      shape.classList.toggle('flagged', flagged?.has(shape.dataset.id) ?? false);
      // Tab stops at one shape, and the arrow keys lead to the others.
      shape.tabIndex = (current ? shape === current : index === 0) ? 0 : -1;
    }
    onShape?.(current && { id: '', ...current.dataset, label: current.querySelector('title')?.textContent ?? '' });
  }, [markup, selected, flagged]);

  // Only a new selection moves the view.
  useLayoutEffect(() => {
    const current = chosen();
    if (current) viewport.current?.reveal(current);
  }, [selected]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const shape = shapeAt(event.target);
    const [x, y] = ARROWS[event.key] ?? [0, 0];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (x + y !== 0 && shape && !event.shiftKey) {
      const next = shapes()[shapes().indexOf(shape) + x + y] ?? shape;
      next.focus({ preventScroll: true });
      onSelect?.(next.dataset.id);
    } else if (x + y !== 0) viewport.current?.panBy(-x * PAN_STEP, -y * PAN_STEP);
    else if (shape && event.key === 'Enter' && (shape.dataset.id === selected || !onSelect)) open(shape);
    else if (shape && (event.key === 'Enter' || event.key === ' ')) onSelect?.(shape.dataset.id);
    else if (event.key === '+' || event.key === '=') viewport.current?.zoomBy(ZOOM_STEP);
    else if (event.key === '-') viewport.current?.zoomBy(1 / ZOOM_STEP);
    else if (event.key === '0') viewport.current?.fit();
    else if (event.key === 'Escape') isLarge ? setLarge(false) : onSelect?.(undefined);
    else return;
    event.preventDefault();
  };

  return (
    <div
      class={`canvas ${isLarge ? 'large' : ''}`}
      style={{ '--aspect': picture.width / picture.height, '--height': `${picture.height}px` }}
      role="group"
      aria-label={label}
      onKeyDown={onKeyDown}
    >
      {/* biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useKeyWithClickEvents: its parent has the keys. */}
      <div
        ref={frame}
        class="viewport"
        onClick={({ target }): void => onSelect?.(shapeAt(target)?.dataset.id)}
        onDblClick={({ target }): void => open(shapeAt(target))}
        onFocusIn={({ target }): void => {
          if (target instanceof Element && target.matches(':focus-visible')) viewport.current?.reveal(target);
        }}
      >
        <div ref={content} class="drawing" dangerouslySetInnerHTML={markup} />
      </div>
      <div class="tools">
        <IconButton icon="plus" label="Zoom in" onClick={(): void => viewport.current?.zoomBy(ZOOM_STEP)} />
        <IconButton icon="minus" label="Zoom out" onClick={(): void => viewport.current?.zoomBy(1 / ZOOM_STEP)} />
        <IconButton icon="fit" label="Fit" onClick={(): void => viewport.current?.fit()} />
        <IconButton
          icon={isLarge ? 'close' : 'expand'}
          label={isLarge ? 'Leave the full window' : 'Fill the window'}
          onClick={(): void => setLarge(!isLarge)}
        />
      </div>
    </div>
  );
}
