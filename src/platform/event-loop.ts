import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 20;
let sliceStart = 0;

/** Await this often in long work: now and then it lets the server answer, and notice that its client has gone. */
export async function yieldToEventLoop(): Promise<void> {
  if (performance.now() - sliceStart < SLICE_MS) return;
  await setImmediate();
  sliceStart = performance.now();
}
