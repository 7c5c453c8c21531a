import { resolve } from 'node:path';
import { Command } from 'commander';
import type { Archived } from '../archive/actions.ts';
import { EXIT } from './exit.ts';
import { pastTime } from './operator/options.ts';

interface ArchiveOptions {
  config: string;
  before: number;
  to: string;
  json?: boolean;
}

export const archiveCommand = new Command('archive')
  .description("move old events and finished attempts' signed bytes to files")
  .requiredOption('--before <date>', 'this RFC 3339 time, or this day in UTC', pastTime)
  .option('--to <folder>', 'where the files go', 'archive')
  .option('-c, --config <file>', 'the config file', 'sluice.yaml')
  .option('--json', 'print { files: [{ kind, file, records, sha256 }] }')
  .addHelpText(
    'after',
    '\nSafe to kill and to run again. On the embedded database, stop the gateway first.',
  )
  .action(async (options: ArchiveOptions) => {
    const folder = resolve(options.to);
    const files: Archived[] = [];
    try {
      for await (const archived of archive(options, folder)) {
        files.push(archived);
        if (!options.json) console.log(`${archived.file}: ${archived.records} ${archived.kind}`);
      }
    } catch (error) {
      const { syscall, code } = error as NodeJS.ErrnoException;
      if (!syscall) throw error;
      console.error(
        `Cannot write to ${folder}: ${code}. Only what is in a finished file was removed.`,
      );
      process.exit(EXIT.refused);
    }
    const summary =
      files.length > 0 ? `Files written to ${folder}: ${files.length}.` : 'Nothing is old enough.';
    console.log(options.json ? JSON.stringify({ files }) : summary);
  });

async function* archive(
  { config: file, before }: ArchiveOptions,
  folder: string,
): AsyncGenerator<Archived> {
  const [
    { loadConfig },
    plugins,
    { openDatabase },
    { systemRuntime },
    { archiveHistory },
    { hasDatabase },
  ] = await Promise.all([
    import('../config/index.ts'),
    import('../app/plugins.ts'),
    import('../app/database.ts'),
    import('../app/runtime.ts'),
    import('../archive/actions.ts'),
    import('../db/connect/embedded.ts'),
  ]);
  const config = await loadConfig(file, plugins);
  if (config.database.kind === 'embedded' && !hasDatabase(config.database.folder)) {
    throw config.errorAt(['database'], 'is a folder with no database in it');
  }
  const { log, clock } = systemRuntime('error');
  const { database, close } = await openDatabase(config, log, { upgrade: false });
  try {
    const receivers = config.webhooks.map(({ name }) => name);
    yield* archiveHistory({ database, clock }, { before, folder, receivers });
  } finally {
    await close();
  }
}
