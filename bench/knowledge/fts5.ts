import { rmSync } from 'node:fs';
import type { Article, Passage } from '../../src/knowledge/index/passages.ts';
import { packageFile } from '../../src/platform/paths.ts';
import { Database } from '../../src/platform/sqlite.ts';
import { termsOf } from '../../src/search/words.ts';

/** The peer: SQLite FTS5 with porter, stop words dropped, and title 3, heading 2, body 1. */
export class Fts5 {
  readonly #database: Database;

  constructor(passages: (Passage & { article: Article })[]) {
    const path = packageFile('.cache', 'fts5.db');
    rmSync(path, { force: true });
    this.#database = new Database(path);
    this.#database.exec(
      "CREATE VIRTUAL TABLE passages USING fts5(title, heading, body, url UNINDEXED, tokenize='porter unicode61')",
    );
    this.#database.write(() => {
      for (const { article, trail, text } of passages) {
        this.#database.run(
          'INSERT INTO passages VALUES (?, ?, ?, ?)',
          article.title,
          trail.join(' '),
          text,
          article.url,
        );
      }
    });
  }

  search(question: string, limit: number): string[] {
    const words = (question.match(/[\p{L}\p{N}]+/gu) ?? []).filter((word) => termsOf(word).whole !== undefined);
    const sql = 'SELECT url, body FROM passages WHERE passages MATCH ? ORDER BY bm25(passages, 3, 2, 1) LIMIT ?';
    return this.#database
      .all<{ url: string }>(sql, words.map((word) => `"${word}"`).join(' OR '), limit)
      .map(({ url }) => url);
  }

  close(): void {
    this.#database.close();
  }
}
