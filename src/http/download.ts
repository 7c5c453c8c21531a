import type { ServerResponse } from 'node:http';
import { LIMITS } from './limits.ts';
import { Problem } from './problem.ts';

/**
 * A proxy that speaks HTTP/1.0 makes a cut connection look like a clean end. This line's quote is
 * never closed, so that neither a CSV nor a JSON parser accepts the file even then.
 */
const INCOMPLETE_MARKER = '"Sluice failed here, and this file is incomplete';

const STALLED_MS = 60_000;

/** A reply that is too large to hold, written as fast as the client reads it. */
export interface Download {
  filename: string;
  mediaType: string;
  headers?: Record<string, string>;
  chunks: AsyncIterable<string>;
}

export class Downloads {
  #running = 0;

  /**
   * A failure before the first chunk throws with nothing sent. A later one cuts the connection
   * before the last chunk of HTTP's framing, and then throws.
   */
  async send(download: Download, response: ServerResponse, traceId: string): Promise<void> {
    if (this.#running >= LIMITS.downloads) {
      const message = `At most ${LIMITS.downloads} exports run at once. Repeat it later`;
      throw new Problem(429, 'overloaded', message);
    }
    this.#running += 1;
    try {
      for await (const chunk of download.chunks) {
        if (!response.headersSent) response.writeHead(200, headersOf(download, traceId));
        if (!(await write(response, chunk))) return;
      }
      response.end();
    } catch (error) {
      if (response.headersSent) {
        await write(response, INCOMPLETE_MARKER);
        response.destroy();
      }
      throw error;
    } finally {
      this.#running -= 1;
    }
  }
}

function headersOf(
  { filename, mediaType, headers }: Download,
  traceId: string,
): Record<string, string> {
  return {
    ...headers,
    'content-type': `${mediaType}; charset=utf-8`,
    'content-disposition': `attachment; filename="${filename}"`,
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
    'x-request-id': traceId,
  };
}

/** Resolves once the chunk has left the process. False if the client has gone, or stopped reading. */
function write(response: ServerResponse, chunk: string): Promise<boolean> {
  return new Promise((resolve) => {
    if (response.destroyed) return resolve(false);
    const stalled = setTimeout(() => response.destroy(), STALLED_MS);
    const done = (): void => {
      clearTimeout(stalled);
      response.off('close', done);
      resolve(!response.destroyed);
    };
    response.on('close', done).write(chunk, done);
  });
}
