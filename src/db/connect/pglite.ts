import fs from 'node:fs';
import { PGlite } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';

const SETTINGS = [
  'fsync=on',
  // Emscripten answers fdatasync, the default, without calling the file system.
  'wal_sync_method=fsync',
  'synchronous_commit=on',
  'shared_buffers=64MB',
  'work_mem=16MB',
  'maintenance_work_mem=32MB',
  'min_wal_size=128MB',
  // Nothing else runs during an ANALYZE, so it takes a small sample.
  'default_statistics_target=20',
  'random_page_cost=1.1',
  'log_min_messages=fatal',
  'log_min_error_statement=panic',
];

/** The part of Emscripten's module that its published types leave out. */
interface NodeFsModule {
  NODEFS: { stream_ops: { fsync?(stream: { nfd: number }): number } };
}

/** PGlite's own NodeFS ignores fsync. */
class SyncingFs extends NodeFS {
  constructor(
    dataFolder: string,
    private readonly fail: (cause: string) => never,
  ) {
    super(dataFolder);
  }

  override async init(...args: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(...args);
    const addFsync = (module: unknown): void => {
      (module as NodeFsModule).NODEFS.stream_ops.fsync = ({ nfd }) => this.#sync(nfd);
    };
    return {
      emscriptenOpts: {
        ...emscriptenOpts,
        preRun: [...(emscriptenOpts.preRun ?? []), addFsync],
        onAbort: () => this.fail('PostgreSQL aborted'),
      },
    };
  }

  #sync(fd: number): number {
    try {
      syncToDisk(fd);
      return 0;
    } catch (error) {
      // The kernel may have dropped the pages, so a retry that succeeds would prove nothing.
      return this.fail(String(error));
    }
  }
}

export function syncToDisk(fd: number): void {
  // Windows cannot sync a folder, and journals its entries anyway.
  if (process.platform !== 'win32' || !fs.fstatSync(fd).isDirectory()) fs.fsyncSync(fd);
}

/**
 * Opens an existing data folder durably. PGlite carries on after errors that would stop a server,
 * so `fail` is called for those and must end the thread.
 */
export function openPglite(dataFolder: string, fail: (cause: string) => never): Promise<PGlite> {
  // PGlite would run initdb over whatever is left of the folder.
  if (!fs.existsSync(`${dataFolder}/PG_VERSION`)) fail('its files are incomplete');
  return PGlite.create({
    fs: new SyncingFs(dataFolder, fail),
    startParams: [
      ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
      ...SETTINGS.flatMap((setting) => ['-c', setting]),
    ],
    onStderr(line) {
      const cause = /\b(?:FATAL|PANIC): +(.*)/.exec(line)?.[1];
      return cause === undefined ? false : fail(cause);
    },
  });
}

/** Each statement is its wire-protocol messages. PGlite ends each with its own `ReadyForQuery`. */
export async function execute(database: PGlite, statements: Uint8Array[]): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  const onRawData = (bytes: Uint8Array): number => chunks.push(bytes.slice());
  for (const statement of statements) {
    await database.execProtocolRawStream(statement, { syncToFs: false, onRawData });
  }
  return Buffer.concat(chunks);
}
