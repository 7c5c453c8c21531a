import { once } from 'node:events';
import { createServer } from 'node:net';
import { Command, InvalidArgumentError, Option } from 'commander';
import { LOG_LEVELS } from '../../config/config.ts';
import { aborted, exitOn, stopSignal } from '../signals.ts';
import { requireFullInstall } from './full-install.ts';

const DEFAULT_PORT = 8080;

interface DevOptions {
  port?: number;
  backend?: string[];
  callsPerSecond?: number;
  logLevel: (typeof LOG_LEVELS)[number];
}

export const devCommand: Command = new Command('dev')
  .description('run a gateway with local chains and provider stand-ins, and pay samples')
  .option(
    '-p, --port <port>',
    `by default ${DEFAULT_PORT}, or a free one if that is taken`,
    readPort,
  )
  .addOption(
    new Option('--backend <names...>', 'who takes withdrawals; by default all three').choices([
      'self',
      'fireblocks',
      'bitgo',
    ]),
  )
  .option('--calls-per-second <n>', "limit each chain's endpoint, as a hosted plan does", readRate)
  .addOption(new Option('--log-level <level>').choices(LOG_LEVELS).default('error'))
  .addHelpText('after', '\nNothing leaves this machine, and nothing is kept after Ctrl-C.')
  .action(async ({ backend, callsPerSecond, logLevel, ...asked }: DevOptions) => {
    requireFullInstall(devCommand);
    const { sampleSettings } = await import('./sample-settings.ts');
    const signal = stopSignal();
    exitOn('SIGHUP');
    const port = await choosePort(asked.port);
    console.log('Starting local EVM, Solana, TON and Sui chains, two providers and the gateway...');
    const [{ startSandbox }, { sandboxRoutes }, { systemRuntime }] = await Promise.all([
      import('./sandbox.ts'),
      import('./routes.ts'),
      import('../../app/runtime.ts'),
    ]);
    const starting = startSandbox({
      runtime: systemRuntime(logLevel),
      port,
      extraRoutes: sandboxRoutes,
      configure(world) {
        for (const { faults } of world.chains.values()) {
          faults.plan.callsPerSecond = callsPerSecond ?? Number.POSITIVE_INFINITY;
        }
        for (const chain of Object.values(world.config.chains)) {
          const named = (chain.backend as string[]).filter((name) => backend?.includes(name));
          if (named.length > 0) chain.backend = named;
        }
        return sampleSettings(world);
      },
    });
    // Exiting is enough to end a start half-way: anvil and the database's folder go with it.
    const sandbox = await Promise.race([starting, aborted(signal)]);
    if (sandbox) {
      const { welcome } = await import('./welcome.ts');
      await Promise.race([welcome(sandbox), aborted(signal)]);
      await aborted(signal);
      await sandbox.cleanup.run();
    }
    process.exit(0);
  });

function readPort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('It must be a number from 0 to 65535.');
}

function readRate(text: string): number {
  if (/^[1-9]\d{0,5}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a whole number from 1.');
}

/** Decided before the slow part of the start. With 0, the system chooses. */
async function choosePort(asked: number | undefined): Promise<number> {
  const probe = createServer().listen(asked ?? DEFAULT_PORT, '127.0.0.1');
  try {
    await once(probe, 'listening');
  } catch (error) {
    if (asked === undefined) return 0;
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === 'EADDRINUSE' ? 'is in use' : `cannot be used (${code})`;
    devCommand.error(`Port ${asked} ${cause}. Choose another with --port.`);
  }
  await once(probe.close(), 'close');
  return asked ?? DEFAULT_PORT;
}
