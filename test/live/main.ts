import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command, Option } from 'commander';

const command = new Command('npm run test:live --')
  .description("pay, boost, drop and take a deposit on test networks and providers' sandboxes")
  .addOption(new Option('-c, --config <file>').env('SLUICE_LIVE_CONFIG'))
  .option('--patience <minutes>', 'how long each wait may take', '60')
  .option('--log-level <level>', "of the gateway's own log", 'silent')
  .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
  .parse();
const { config, patience, logLevel } = command.opts();

if (!config) {
  console.log('Skipped: give --config FILE or SLUICE_LIVE_CONFIG. See docs/guides/live-test.md.');
  process.exit(0);
}
if (!(Number(patience) > 0)) command.error('--patience must be a number of minutes');

const database = mkdtempSync(join(tmpdir(), 'sluice-live-'));
process.once('exit', () => rmSync(database, { recursive: true, force: true, maxRetries: 3 }));
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(130));

const { runLive } = await import('./run.ts');
const { systemRuntime } = await import('../../src/app/runtime.ts');
const counts = { PASS: 0, FAIL: 0, UNPROVEN: 0, CANNOT: 0 };
const print = (word: string, subject: string, step: string, detail: string) =>
  console.log(`${word.padEnd(8)}  ${subject.padEnd(20)}  ${step.padEnd(15)}  ${detail}`);

try {
  await runLive({
    // npm runs a script in the project's folder, wherever it was typed.
    file: resolve(process.env.INIT_CWD ?? '.', config),
    database,
    runtime: systemRuntime(logLevel),
    patienceMs: Number(patience) * 60_000,
    onStart: (lane, step, address) =>
      print(
        '...',
        lane,
        step,
        `${step === 'outside deposit' ? 'SEND ONE NOW' : 'paying'} to ${address}`,
      ),
    onVerdict({ subject, step, verdict, detail }) {
      counts[verdict] += 1;
      print(verdict, subject, step, detail);
    },
  });
} catch (error) {
  if (error.name !== 'ConfigError') throw error;
  console.error(error.message);
  process.exit(2);
}
console.log(
  `\n${Object.entries(counts)
    .map(([verdict, count]) => `${count} ${verdict}`)
    .join(', ')}`,
);
process.exit(counts.FAIL > 0 ? 1 : 0);
