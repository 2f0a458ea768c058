// Postgres with pgvector, compiled to WebAssembly, behind a loopback port. It has one session, which connections take in
// turns: each keeps it until its query or transaction ends. PGlite's own socket server changes turns in mid-query.
import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { PGlite } from '@electric-sql/pglite';
import { vector } from '@electric-sql/pglite-pgvector';
import { lazy } from '../../../src/platform/lazy.ts';

const TERMINATE = 'X'.charCodeAt(0);
const SSL_REQUEST = Buffer.from([0, 0, 0, 8, 4, 210, 22, 47]);
const SYNC = Buffer.from('S\0\0\0\x04');
const READY_AND_IDLE = Buffer.from('Z\0\0\0\x05I');

/** Loading an empty database is several times quicker than making one. */
const emptyDatabase = lazy(async () => {
  const database = await PGlite.create();
  const files = await database.dumpDataDir('none');
  await database.close();
  return files;
});

/** The protocol's messages: a type, which the first one lacks, then a length that counts itself. */
async function* messagesOf(socket: Socket) {
  let buffer = Buffer.alloc(0);
  let typeBytes = 0;
  for await (const chunk of socket) {
    buffer = Buffer.concat([buffer, chunk]);
    while (buffer.length >= typeBytes + 4) {
      const size = typeBytes + buffer.readInt32BE(typeBytes);
      if (buffer.length < size) break;
      const message = buffer.subarray(0, size);
      buffer = buffer.subarray(size);
      if (message.equals(SSL_REQUEST)) socket.write('N');
      else {
        typeBytes = 1;
        yield message;
      }
    }
  }
}

export async function startEmbeddedPostgres() {
  const database = await PGlite.create({ loadDataDir: await emptyDatabase(), extensions: { vector } });
  let lastTurn = Promise.resolve();

  async function takeTurn() {
    const previous = lastTurn;
    let endTurn = () => {};
    lastTurn = new Promise((resolve) => (endTurn = resolve));
    await previous;
    return endTurn;
  }

  async function serve(socket: Socket) {
    let endTurn: (() => void) | undefined;
    try {
      for await (const message of messagesOf(socket)) {
        if (message[0] === TERMINATE) break;
        endTurn ??= await takeTurn();
        const reply = Buffer.from(await database.execProtocolRaw(message));
        socket.write(reply);
        if (reply.subarray(-READY_AND_IDLE.length).equals(READY_AND_IDLE)) {
          endTurn();
          endTurn = undefined;
        }
      }
    } catch (error) {
      // Tests kill their clients.
      if (!socket.destroyed) throw error;
    }
    if (!endTurn) return;
    await database.execProtocolRaw(SYNC);
    await database.exec('ROLLBACK');
    endTurn();
  }

  const connections = new Map<Socket, Promise<void>>();
  const server = createServer({ noDelay: true }, (socket) => {
    socket.on('error', () => {});
    connections.set(socket, serve(socket));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `postgres://postgres@127.0.0.1:${server.address().port}/postgres`,
    async close() {
      server.close();
      for (const socket of connections.keys()) socket.destroy();
      await Promise.all(connections.values());
      await database.close();
    },
  };
}
