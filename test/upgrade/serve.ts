import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

type Handler = (request: IncomingMessage, body: Buffer, response: ServerResponse) => unknown;

/** An HTTP server on a free loopback port. */
export async function serve(handle: Handler) {
  const server = createServer(async (request, response) => {
    try {
      await handle(request, Buffer.concat(await request.toArray()), response);
    } catch {
      response.destroy();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
