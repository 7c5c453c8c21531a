import { once } from 'node:events';
import { createServer } from 'node:net';
import { Command, InvalidArgumentError, Option } from 'commander';
import { LOG_LEVELS } from '../../config/config.ts';
import { aborted, exitOn, stopSignal } from '../signals.ts';
import { playgroundSettings } from './playground.ts';

const USUAL_PORT = 8080;

interface DevOptions {
  port?: number;
  backend?: string[];
  logLevel: (typeof LOG_LEVELS)[number];
}

export const devCommand: Command = new Command('dev')
  .description('run a gateway with local chains and provider stand-ins, and pay samples')
  .option('-p, --port <port>', `by default ${USUAL_PORT}, or a free one if that is taken`, readPort)
  .addOption(
    new Option('--backend <names...>', 'who takes EVM withdrawals; by default all three').choices([
      'self',
      'fireblocks',
      'bitgo',
    ]),
  )
  .addOption(new Option('--log-level <level>').choices(LOG_LEVELS).default('error'))
  .addHelpText('after', '\nNothing leaves this machine, and nothing is kept after Ctrl-C.')
  .action(async ({ backend, logLevel, ...asked }: DevOptions) => {
    const signal = stopSignal();
    exitOn('SIGHUP');
    const port = await choosePort(asked.port);
    console.log('Starting local EVM, Solana, TON and Sui chains, two providers and the gateway...');
    const [{ startSandbox }, { sandboxRoutes }, { systemRuntime }] = await Promise.all([
      import('./sandbox.ts'),
      import('./routes.ts'),
      import('../runtime.ts'),
    ]);
    const starting = startSandbox({
      runtime: systemRuntime(logLevel),
      port,
      extraRoutes: sandboxRoutes,
      configure(world) {
        const { config } = world;
        if (backend) config.chains.ethereum = { ...config.chains.ethereum, backend };
        return playgroundSettings(world);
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

/** Decided before the slow part of the start. With 0, the system chooses. */
async function choosePort(asked: number | undefined): Promise<number> {
  const probe = createServer().listen(asked ?? USUAL_PORT, '127.0.0.1');
  try {
    await once(probe, 'listening');
  } catch (error) {
    if (asked === undefined) return 0;
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === 'EADDRINUSE' ? 'is in use' : `cannot be used (${code})`;
    devCommand.error(`Port ${asked} ${cause}. Choose another with --port.`);
  }
  await once(probe.close(), 'close');
  return asked ?? USUAL_PORT;
}
