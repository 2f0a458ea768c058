import { type ChildProcess, fork } from 'node:child_process';
import { UserError } from '../../../platform/errors.ts';
import { packageFile } from '../../../platform/paths.ts';
import { LIMITS, type Outcome, type Request, type Rows } from './protocol.ts';
import { checkStatement, failureOf } from './refusals.ts';

const MOST_RUNNING = 4;
const IDLE_MS = 5 * 60_000;

/** Runs users' SQL on catalogs, in child processes, so that a statement which runs away can be stopped. */
export class SqlRunner {
  /** Kept for the next statement, which then need not wait for a start. It has no file until it has run one. */
  #idle: { file: string | undefined; child: ChildProcess; timer: NodeJS.Timeout } | undefined;
  #running = 0;

  /** Starts a process, which then loads while the caller finds the catalog. */
  prepare(): void {
    if (!this.#idle) this.#keep(undefined, start());
  }

  async run(file: string, sql: string): Promise<Rows> {
    checkStatement(sql);
    if (this.#running >= MOST_RUNNING) {
      const message = `${MOST_RUNNING} statements are running already. Try again in ${LIMITS.seconds} seconds.`;
      throw new UserError(message, { kind: 'unavailable' });
    }
    const child = this.#takeIdle(file) ?? start();
    this.#running++;
    const outcome = await ask(child, { file, sql }).finally(() => this.#running--);
    if ('exceeded' in outcome) child.kill('SIGKILL');
    else this.#keep(file, child);
    if ('rows' in outcome) return outcome;
    throw failureOf(outcome, sql);
  }

  /** The kept process, if it can run a statement on this file. */
  #takeIdle(file: string): ChildProcess | undefined {
    const idle = this.#idle;
    if (!idle?.child.connected || (idle.file !== undefined && idle.file !== file)) {
      this.#dropIdle();
      return undefined;
    }
    clearTimeout(idle.timer);
    this.#idle = undefined;
    return idle.child;
  }

  #dropIdle(): void {
    clearTimeout(this.#idle?.timer);
    this.#idle?.child.kill();
    this.#idle = undefined;
  }

  #keep(file: string | undefined, child: ChildProcess): void {
    this.#dropIdle();
    this.#idle = { file, child, timer: setTimeout(() => this.#dropIdle(), IDLE_MS).unref() };
  }
}

/** The child ends by itself when its parent does, since their channel closes. */
function start(): ChildProcess {
  const child = fork(packageFile('dist', 'sql-process.js'), {
    execArgv: [],
    // Reading extra certificates would be half of its start.
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
    stdio: ['ignore', 'pipe', 'ignore', 'ipc'],
  });
  // A failure to start or to send also closes the child, which `ask` reports.
  return child.on('error', () => {});
}

function ask(child: ChildProcess, request: Request): Promise<Outcome> {
  return new Promise((resolve, reject) => {
    let limit = '';
    const onOutput = (text: Buffer): void => {
      limit += text;
    };
    const onClose = (): void => {
      if (limit === 'time' || limit === 'memory') resolve({ exceeded: limit });
      else reject(new UserError('The process that runs SQL ended unexpectedly. Try again.', { kind: 'unavailable' }));
    };
    child.stdout?.on('data', onOutput);
    child.once('close', onClose).once('message', (outcome: Outcome) => {
      child.off('close', onClose).stdout?.off('data', onOutput);
      resolve(outcome);
    });
    child.send(request);
  });
}
