import { closeSync, openSync, readSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { createTextFileResource } from 'cspell-io';

export const MAX_FILE_BYTES = 1024 * 1024;

const CAUSES: Record<string, string> = {
  ENOENT: 'does not exist',
  EACCES: 'may not be read by this user',
  EISDIR: 'is a folder',
};

/** UTF-8 or UTF-16, with or without a byte order mark. A `problem` reads after the file's name. */
export function readTextFile(path: string, mebibytes = 1): { text: string } | { problem: string } {
  const limit = mebibytes * MAX_FILE_BYTES;
  try {
    const content = readAtMost(path, limit + 1);
    if (content.length > limit) return { problem: `is larger than ${mebibytes} MiB` };
    // Bytes of another encoding become U+FFFD, which is harmless in a comment and refused in a value.
    return { text: createTextFileResource({ url: pathToFileURL(path), content }).getText() };
  } catch (error) {
    const code = String((error as NodeJS.ErrnoException).code);
    return { problem: CAUSES[code] ?? `cannot be read (${code})` };
  }
}

/** Reads to the end without asking for a size, since a secret may come through a pipe. */
function readAtMost(path: string, limit: number): Buffer<ArrayBuffer> {
  const buffer = Buffer.alloc(limit);
  const fd = openSync(path, 'r');
  try {
    let length = 0;
    while (length < limit) {
      const read = readSync(fd, buffer, length, limit - length, null);
      if (read === 0) break;
      length += read;
    }
    return buffer.subarray(0, length);
  } finally {
    closeSync(fd);
  }
}
