import { setImmediate } from 'node:timers/promises';
import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const SLICE_MS = 20;
let sliceStart = 0;

/** Await this often in long work: now and then it lets the server answer, and notice that its client has gone. */
export async function yieldToEventLoop(): Promise<void> {
  if (performance.now() - sliceStart < SLICE_MS) return;
  await setImmediate();
  sliceStart = performance.now();
}

const MOST_GARBAGE_BYTES = 15_000_000;
let collect: (() => void) | undefined;
let inUseBefore = 0;

/** Call this between batches. On a large machine V8 lets garbage pile up, and every editor window has a server. */
export function collectIfWasteful(): void {
  const inUse = (): number => {
    const { used_heap_size, external_memory } = getHeapStatistics();
    return used_heap_size + external_memory;
  };
  inUseBefore = Math.min(inUseBefore || inUse(), inUse());
  if (inUse() - inUseBefore < MOST_GARBAGE_BYTES) return;
  setFlagsFromString('--expose-gc');
  collect ??= runInNewContext('gc');
  collect?.();
  inUseBefore = inUse();
}
