import { existsSync, readdirSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { LEASES_TABLE, Lease } from '../../src/platform/lease.ts';
import { openCache } from '../../src/platform/shared-database.ts';
import { Database } from '../../src/platform/sqlite.ts';
import { tempFolder } from '../support/folders.ts';

describe('a borrowed database', () => {
  const path = join(tempFolder(), 'Café #1 100%?.mpr'.replace('?', process.platform === 'win32' ? '' : '?'));
  const owner = new Database(path);
  owner.exec('CREATE TABLE units (id); INSERT INTO units VALUES (7)');
  owner.close();

  it('can be read and not written', () => {
    expect(Database.borrow(pathToFileURL(path), 0, (database) => database.get('SELECT id FROM units'))).toEqual({
      id: 7,
    });
    expect(() => Database.borrow(pathToFileURL(path), 0, (database) => database.run('DELETE FROM units'))).toThrow(
      /readonly/,
    );
  });

  it.skipIf(!existsSync('/proc/self/fd'))('is not held open afterwards', () => {
    Database.borrow(pathToFileURL(path), 0, (database) => database.get('SELECT id FROM units'));
    const open = readdirSync('/proc/self/fd')
      .map((fd) => `/proc/self/fd/${fd}`)
      .filter(existsSync)
      .map((link) => readlinkSync(link));
    expect(open).not.toContain(path);
  });
});

describe('a cache', () => {
  it.each([
    ['is no database', { 'cache/a.db': 'garbage '.repeat(1000) }],
    ['cannot be created', { cache: 'a file in the way' }],
  ])('works when its file %s', (_, files) => {
    const cache = openCache(join(tempFolder(files), 'cache', 'a.db'), 'CREATE TABLE IF NOT EXISTS rows (id)');
    expect(cache.run('INSERT INTO rows VALUES (1)')).toBe(1);
  });
});

describe('a lease', () => {
  const database = new Database(':memory:');
  database.exec(LEASES_TABLE);

  it('has one holder at a time', () => {
    const release = new Lease(database, 'one').acquire();
    expect(new Lease(database, 'one').acquire()).toBeUndefined();
    release();
    expect(new Lease(database, 'one').isHeld()).toBe(false);
  });

  it.each([
    ['has expired', 'expires_at = 1'],
    ['belongs to a process that is gone', 'pid = 2147483646'],
  ])('can be taken when it %s', (name, change) => {
    new Lease(database, name).acquire();
    database.run(`UPDATE leases SET ${change} WHERE name = ?`, name);
    expect(new Lease(database, name).acquire()).toBeTypeOf('function');
  });
});
