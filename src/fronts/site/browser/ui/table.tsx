import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { First, type Parent } from './basics.tsx';

/** A table that is too wide scrolls sideways, by keyboard too, and says so. */
export function TableScroll({ label, children }: Parent & { label: string }): VNode {
  const box = useRef<HTMLDivElement>(null);
  const [isWide, setWide] = useState(false);
  useLayoutEffect(() => {
    const { current } = box;
    if (!current) return undefined;
    const observer = new ResizeObserver(() => setWide(current.scrollWidth > current.clientWidth + 1));
    for (const each of [current, ...current.children]) observer.observe(each);
    return (): void => observer.disconnect();
  }, []);
  return (
    <div class="table">
      {isWide && <p class="cue">Scroll sideways for more columns →</p>}
      <div ref={box} class="scroll" role="group" aria-label={label} tabIndex={0}>
        {children}
      </div>
    </div>
  );
}

interface TableProps {
  label: string;
  columns: ComponentChildren[];
  rows: ComponentChildren[][];
  /** How many rows to show at first. */
  first?: number;
}

export function Table({ label, columns, rows, first = Number.POSITIVE_INFINITY }: TableProps): VNode {
  return (
    <First name={label} items={rows} count={first}>
      {(shown): VNode => (
        <TableScroll label={label}>
          <table>
            <thead>
              <tr>
                {columns.map((column) => (
                  <th scope="col">{column}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {shown.map((cells) => (
                <tr>
                  {cells.map((cell) => (
                    <td>{cell}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </TableScroll>
      )}
    </First>
  );
}
