import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { archiveCommand } from './archive.ts';
import { checkCommand } from './check.ts';
import { devCommand } from './dev/command.ts';
import { demoCommand } from './dev/demo.ts';
import { initCommand } from './init.ts';
import { keygenCommand } from './keygen.ts';
import { chainsCommand } from './operator/chains.ts';
import { depositAddressesCommand } from './operator/deposit-addresses.ts';
import { depositsCommand } from './operator/deposits.ts';
import { exportCommand } from './operator/export.ts';
import { freezeCommands } from './operator/freezes.ts';
import { holdingsCommand } from './operator/holdings.ts';
import { interveneCommands } from './operator/intervene.ts';
import { keysCommand } from './operator/keys.ts';
import { laneCommands } from './operator/lanes.ts';
import { ledgerCommands } from './operator/ledger.ts';
import { movementCommands } from './operator/movements.ts';
import { payoutsCommand } from './operator/payouts.ts';
import { processCommands } from './operator/processes.ts';
import { reportCommand } from './operator/reports.ts';
import { transferCommand } from './operator/transfer.ts';
import { webhooksCommand } from './operator/webhooks.ts';
import { withdrawalsCommand } from './operator/withdrawals.ts';
import { payCommand } from './pay/command.ts';
import { serveCommand } from './serve.ts';

/** The Docker image leaves it out. */
const hasSandbox = existsSync(new URL('../sandbox', import.meta.url));

/** Under the headings that `sluice --help` shows. Each loads what is heavy only when it runs. */
export const COMMANDS: Record<string, Command[]> = {
  'Try it:': hasSandbox ? [devCommand, demoCommand] : [],
  'Run a gateway:': [initCommand, keygenCommand, keysCommand, checkCommand, serveCommand],
  'Processes and history:': [...processCommands, archiveCommand],
  'Withdrawals:': [payCommand, payoutsCommand, withdrawalsCommand, ...interveneCommands],
  'Lanes and freezes:': [chainsCommand, ...laneCommands, transferCommand, ...freezeCommands],
  'Deposits and books:': [
    depositsCommand,
    depositAddressesCommand,
    holdingsCommand,
    ...movementCommands,
    ...ledgerCommands,
    reportCommand,
    exportCommand,
    webhooksCommand,
  ],
};
