import type { Path } from '../core/config-reader.ts';

export interface ConfigFault {
  /** Null for a config that was given as an object, or a fault of the whole file. */
  line: number | null;
  path: Path;
  /** Never quotes a value: any of them may be a secret in the wrong place. */
  message: string;
}

const MAX_SHOWN = 20;

export class ConfigError extends Error {
  override readonly name = 'ConfigError';

  constructor(
    readonly file: string,
    readonly faults: readonly ConfigFault[],
  ) {
    const sorted = faults.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0));
    const lines = sorted.slice(0, MAX_SHOWN).map((fault) => describe(file, fault));
    if (faults.length > MAX_SHOWN) lines.push(`... and ${faults.length - MAX_SHOWN} more`);
    super(lines.join('\n'));
  }
}

function describe(file: string, { line, path, message }: ConfigFault): string {
  const place = line === null ? file : `${file}, line ${line}`;
  return path.length === 0 ? `${place}: ${message}` : `${place}: ${formatPath(path)} ${message}`;
}

/** A slip such as `key:0xabc` turns a secret into a key, so only what looks like a name is shown. */
function formatPath(path: Path): string {
  const parts = path.map((part) => {
    if (typeof part === 'number') return `[${part}]`;
    return /^[\w.-]{1,30}$/.test(part) ? `.${part}` : '.(hidden)';
  });
  return parts.join('').replace(/^\./, '');
}
