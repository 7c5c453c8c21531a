import { Command, Option } from 'commander';
import type { GatewayOptions } from './gateway.ts';
import { aborted, stopSignal } from './signals.ts';

type ServeOptions = Pick<GatewayOptions, 'only' | 'restored'> & { config: string };

export const serveCommand = new Command('serve')
  .description('run the gateway')
  .option('-c, --config <file>', 'the config file', 'sluice.yaml')
  .addOption(
    new Option('--only <role>', 'serve the API and load no keys, or only drive lanes').choices([
      'api',
      'worker',
    ]),
  )
  .option('--restored', 'the database came from a backup: start every chain in recovery')
  .addHelpText('after', '\nApplies migrations. On SIGTERM it drains, hands over, and exits 0.')
  .action(async ({ config: file, only, restored }: ServeOptions) => {
    const signal = stopSignal();
    const [{ loadConfig }, plugins, { startGateway }, { systemRuntime }] = await Promise.all([
      import('../config/index.ts'),
      import('./plugins.ts'),
      import('./gateway.ts'),
      import('./runtime.ts'),
    ]);
    const config = await loadConfig(file, plugins);
    const runtime = systemRuntime(config.logLevel);
    try {
      const gateway = await startGateway(config, runtime, { only, restored, signal });
      runtime.log.info({ url: gateway.url, only }, 'ready');
      await aborted(signal);
      await gateway.stop();
    } catch (error) {
      if (!signal.aborted) throw error;
    }
    runtime.log.info({}, 'stopped');
    // SDKs keep sockets and timers of their own.
    process.exit(0);
  });
