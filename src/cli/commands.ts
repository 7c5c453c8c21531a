import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { checkCommand } from './check.ts';
import { devCommand } from './dev/command.ts';
import { demoCommand } from './dev/demo.ts';
import { initCommand } from './init.ts';
import { keygenCommand } from './keygen.ts';
import { bookCommands } from './operator/books.ts';
import { chainsCommand } from './operator/chains.ts';
import { depositsCommand } from './operator/deposits.ts';
import { exportCommand } from './operator/export.ts';
import { freezeCommands } from './operator/freezes.ts';
import { laneCommands } from './operator/lanes.ts';
import { steerCommands } from './operator/steer.ts';
import { webhooksCommand } from './operator/webhooks.ts';
import { withdrawalsCommand } from './operator/withdrawals.ts';
import { payCommand } from './pay/command.ts';
import { serveCommand } from './serve.ts';

/** The Docker image leaves it out. */
const hasSandbox = existsSync(new URL('../sandbox', import.meta.url));

/** Under the headings that `sluice --help` shows. Each loads what is heavy only when it runs. */
export const COMMANDS: Record<string, Command[]> = {
  'Try it:': hasSandbox ? [devCommand, demoCommand] : [],
  'Run a gateway:': [initCommand, keygenCommand, checkCommand, serveCommand],
  'Withdrawals:': [payCommand, withdrawalsCommand, ...steerCommands],
  'Lanes and freezes:': [chainsCommand, ...laneCommands, ...freezeCommands],
  'Deposits and books:': [depositsCommand, ...bookCommands, exportCommand, webhooksCommand],
};
