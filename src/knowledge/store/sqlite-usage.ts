import type { Database } from '../../platform/sqlite.ts';
import type { StoreFile } from './sqlite-file.ts';
import {
  type AskedQuestion,
  type Call,
  coarseMs,
  type KnowledgeGap,
  type StoredQuestion,
  type UsageStore,
  type UsageSummary,
} from './store.ts';

const TOP_QUESTIONS = 20;

/** Questions, gaps and calls in the local store. */
export class SqliteUsage implements UsageStore {
  readonly #file: StoreFile;

  constructor(file: StoreFile) {
    this.#file = file;
  }

  async record(questions: AskedQuestion[], calls: Call[]): Promise<void> {
    // Only a reported gap is worth waiting for.
    const write = questions.some(({ quality }) => quality === null) ? 'write' : 'writeIfFree';
    this.#file[write]((database) => {
      for (const question of questions) recordQuestion(database, question);
      for (const { at, command, failed, ms } of calls) {
        const add = 'count = count + 1, failures = failures + excluded.failures, ms = ms + excluded.ms';
        database.run(
          `INSERT INTO calls VALUES (?, ?, 1, ?, ?) ON CONFLICT DO UPDATE SET ${add}`,
          at.slice(0, 10),
          command,
          Number(failed),
          Math.round(ms),
        );
      }
    });
  }

  async expire({ textsBefore, countsBefore }: { textsBefore: string; countsBefore: string }): Promise<void> {
    this.#file.writeIfFree((database) => {
      database.run('DELETE FROM questions WHERE last_asked_at < ?', textsBefore);
      for (const table of ['answers', 'calls'])
        database.run(`DELETE FROM ${table} WHERE day < ?`, countsBefore.slice(0, 10));
    });
  }

  async summary(firstDay: string): Promise<UsageSummary> {
    const totals = 'sum(count) AS count, sum(failures) AS failures, sum(ms) AS ms';
    return this.#file.read((database) => ({
      answers: database.all('SELECT day, quality, ms, count FROM answers WHERE day >= ?', firstDay),
      calls: database.all(
        `SELECT command, ${totals} FROM calls WHERE day >= ? GROUP BY command ORDER BY 2 DESC`,
        firstDay,
      ),
      topQuestions: database.all(
        'SELECT question, count FROM questions WHERE last_asked_at >= ? ORDER BY count DESC, last_asked_at DESC LIMIT ?',
        firstDay,
        TOP_QUESTIONS,
      ),
    }));
  }

  async gaps(most: number): Promise<KnowledgeGap[]> {
    const sql = `SELECT key, question, major, misses AS count, reported, last_asked_at AS lastAskedAt FROM questions WHERE misses > 0
      ORDER BY misses DESC, last_asked_at DESC LIMIT ?`;
    return this.#file.read((database) =>
      database.all<KnowledgeGap>(sql, most).map((gap) => ({ ...gap, reported: Boolean(gap.reported) })),
    );
  }

  async questions(): Promise<StoredQuestion[]> {
    return this.#file.read((database) => database.all('SELECT key, question FROM questions'));
  }

  async removeQuestions(keys: string[]): Promise<void> {
    this.#file.write((database) => {
      for (const key of keys) database.run('DELETE FROM questions WHERE key = ?', key);
    });
  }
}

function recordQuestion(database: Database, { at, question, quality, ms, gap, major, entryIds }: AskedQuestion): void {
  if (quality !== null) {
    database.run(
      'INSERT INTO answers VALUES (?, ?, ?, 1) ON CONFLICT DO UPDATE SET count = count + 1',
      at.slice(0, 10),
      quality,
      coarseMs(ms),
    );
  }
  const counted = entryIds.filter(
    (id) => database.run('UPDATE knowledge_entries SET usage_count = usage_count + 1 WHERE id = ?', id) > 0,
  );
  // A question may quote an entry that was forgotten while the question waited to be saved.
  if (question === null || counted.length < entryIds.length) return;
  database.run(
    `INSERT INTO questions VALUES (?1, ?2, ?3, 1, ?4 IS 'open', ?5, ?6) ON CONFLICT DO UPDATE SET
       question = ?2, count = count + 1, last_asked_at = ?6, reported = reported OR ?5, major = iif(?4 IS 'open', ?3, major),
       misses = misses + (?4 IS 'open')`,
    question.key,
    question.text,
    major,
    gap,
    Number(quality === null),
    at,
  );
}
