// A child process that runs users' statements on one catalog. SQLite cannot be interrupted from JavaScript, so a second
// thread watches the first and ends the whole process, also when the parent is gone.
import { writeSync } from 'node:fs';
import { isMainThread, Worker, workerData } from 'node:worker_threads';
import { LIMITS, type Limit, type Request } from './protocol.ts';

const CHECK_MS = 20;
const IDLE = 0;
const STDOUT = 1;

if (isMainThread) {
  /** The number of the statement that is running. */
  const running = new Int32Array(new SharedArrayBuffer(4));
  const { StatementReader } = await import('./statement.ts');
  let reader: InstanceType<typeof StatementReader> | undefined;
  new Worker(new URL(import.meta.url), { workerData: running }).unref();
  let count = IDLE;
  process.on('message', ({ file, sql }: Request) => {
    reader ??= new StatementReader(file);
    Atomics.store(running, 0, ++count);
    Atomics.notify(running, 0);
    const outcome = reader.run(sql);
    Atomics.store(running, 0, IDLE);
    process.send?.(outcome);
  });
} else {
  watch(workerData);
}

function watch(running: Int32Array): void {
  while (true) {
    Atomics.wait(running, 0, IDLE);
    const statement = Atomics.load(running, 0);
    const deadline = performance.now() + LIMITS.seconds * 1000;
    while (statement !== IDLE && Atomics.wait(running, 0, statement, CHECK_MS) === 'timed-out') {
      if (Atomics.load(running, 0) !== statement) break;
      if (performance.now() > deadline) stop('time');
      if (process.memoryUsage.rss() > LIMITS.memoryMegabytes * 2 ** 20) stop('memory');
    }
  }
}

function stop(limit: Limit): void {
  try {
    writeSync(STDOUT, limit);
  } finally {
    process.kill(process.pid, 'SIGKILL');
  }
}
