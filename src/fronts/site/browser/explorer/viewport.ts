import { type Selection, select } from 'd3-selection';
import { type D3ZoomEvent, type ZoomBehavior, zoom, zoomIdentity, zoomTransform } from 'd3-zoom';

const MARGIN = 16;
const MOST_ZOOM = 3;
/** Below the first scale captions cannot be made out, and at the second they are easy to read. */
const LEAST_LEGIBLE = 0.45;
const LEGIBLE = 0.75;

/** Pans and zooms a picture inside a frame. */
export class Viewport {
  readonly #frame: HTMLElement;
  readonly #content: HTMLElement;
  readonly #selection: Selection<HTMLElement, unknown, null, undefined>;
  readonly #zoom: ZoomBehavior<HTMLElement, unknown>;

  constructor(frame: HTMLElement, content: HTMLElement) {
    this.#frame = frame;
    this.#content = content;
    this.#selection = select(frame);
    this.#zoom = zoom<HTMLElement, unknown>()
      .scaleExtent([0.01, MOST_ZOOM])
      .clickDistance(4)
      // The wheel alone scrolls the page. A pinch on a touchpad comes as the wheel with Ctrl.
      .filter((event: MouseEvent) => (event.type === 'wheel' ? event.ctrlKey || event.metaKey : !event.button))
      .wheelDelta(({ deltaY }: WheelEvent) => Math.max(-0.3, Math.min(0.3, -deltaY / 50)))
      .on('zoom', ({ transform: { x, y, k } }: D3ZoomEvent<HTMLElement, unknown>) => {
        content.style.transform = `translate(${x}px, ${y}px) scale(${k})`;
      });
    this.#selection.call(this.#zoom).on('dblclick.zoom', null);
  }

  zoomBy(factor: number): void {
    this.#zoom.scaleBy(this.#selection, factor);
  }

  /** In pixels of the screen. */
  panBy(x: number, y: number): void {
    const { k } = zoomTransform(this.#frame);
    this.#zoom.translateBy(this.#selection, x / k, y / k);
  }

  /** Centres the picture, as large as fits but at no less than `least`. */
  fit(least: number = 0): void {
    const { clientWidth, clientHeight } = this.#frame;
    const { offsetWidth: width, offsetHeight: height } = this.#content;
    const scale = Math.max(
      least,
      Math.min(1, (clientWidth - 2 * MARGIN) / width, (clientHeight - 2 * MARGIN) / height),
    );
    const [x, y] = [Math.max(0, clientWidth - scale * width) / 2, Math.max(0, clientHeight - scale * height) / 2];
    this.#zoom.transform(this.#selection, zoomIdentity.translate(x, y).scale(scale));
  }

  /** The first view: the whole picture or, if that cannot be read and there is a shape to begin at, the part around that. */
  start(shape: Element | undefined): void {
    this.fit();
    if (!shape || zoomTransform(this.#frame).k >= LEAST_LEGIBLE) return;
    this.fit(LEGIBLE);
    this.reveal(shape);
  }

  /** Brings a shape into view along each axis on which its middle is outside. */
  reveal(shape: Element): void {
    const [frame, box] = [this.#frame.getBoundingClientRect(), shape.getBoundingClientRect()];
    const shift = (offset: number, size: number): number => (offset < 0 || offset > size ? size / 2 - offset : 0);
    this.panBy(
      shift(box.x + box.width / 2 - frame.x, frame.width),
      shift(box.y + box.height / 2 - frame.y, frame.height),
    );
  }
}
