#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { COMMANDS } from './commands.ts';
import { EXIT } from './exit.ts';

/** Errors whose message was written for the user, and holds no secret. */
const EXPLAINED = [
  'BackendError',
  'ConfigError',
  'DatabaseOpenError',
  'FolderInUseError',
  'SetupError',
  'DatabaseError',
];

const manifest = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));

const program = new Command('sluice').description(manifest.description).version(manifest.version);
for (const [heading, commands] of Object.entries(COMMANDS)) {
  for (const command of commands) program.addCommand(command.helpGroup(heading));
}
program.helpCommand(false).addHelpText(
  'after',
  `
From "Processes" on, commands call the gateway at SLUICE_URL with the key in SLUICE_KEY.
Exit codes: 0 done, 1 refused, 2 bad usage or input, 3 no answer, 4 wrong key or role, 5 pending.`,
);
exitAsUsageError(program);

function exitAsUsageError(command: Command): void {
  command.exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT.usage));
  command.commands.forEach(exitAsUsageError);
}

async function fail(error: unknown): Promise<never> {
  if (error instanceof Error && EXPLAINED.includes(error.name)) {
    console.error(error.message);
  } else {
    // Node's own report would print the whole error, and an SDK's can hold a credential.
    const { describeError } = await import('../db/errors.ts');
    console.error('Sluice failed:', ...Object.values(describeError(error)));
  }
  process.exit(1);
}

// A reader such as `head` may leave early. A gateway's log does not pass through here.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});
process.on('uncaughtException', fail);
await program.parseAsync().catch(fail);
