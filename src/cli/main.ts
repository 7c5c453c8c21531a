#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { checkCommand } from './check.ts';
import { devCommand } from './dev/command.ts';
import { demoCommand } from './dev/demo.ts';
import { initCommand } from './init.ts';
import { keygenCommand } from './keygen.ts';
import { serveCommand } from './serve.ts';

/** Errors whose message was written for the user, and holds no secret. */
const EXPLAINED = [
  'BackendError',
  'ConfigError',
  'DatabaseOpenError',
  'FolderInUseError',
  'SetupError',
  'StoreError',
];

const manifest = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));

const program = new Command('sluice').description(manifest.description).version(manifest.version);
for (const command of [
  devCommand,
  demoCommand,
  initCommand,
  keygenCommand,
  checkCommand,
  serveCommand,
]) {
  program.addCommand(command);
}

async function fail(error: unknown): Promise<never> {
  if (error instanceof Error && EXPLAINED.includes(error.name)) {
    console.error(error.message);
  } else {
    // Node's own report would print the whole error, and an SDK's can hold a credential.
    const { describe } = await import('../engine/context.ts');
    console.error('Sluice failed:', ...Object.values(describe(error)));
  }
  process.exit(1);
}

process.on('uncaughtException', fail);
await program.parseAsync().catch(fail);
