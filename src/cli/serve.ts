import { Command, Option } from 'commander';
import type { GatewayOptions } from '../app/gateway.ts';
import type { Config } from '../config/index.ts';
import { aborted, catchHangups, stopSignal } from './signals.ts';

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
  .addHelpText(
    'after',
    '\nApplies migrations. On SIGHUP it reads the config again.\nOn SIGTERM it drains, hands over, and exits 0.',
  )
  .action(async ({ config: file, only, restored }: ServeOptions) => {
    const signal = stopSignal();
    const onHangup = catchHangups();
    const [{ loadConfig }, plugins, { startGateway }, { systemRuntime }] = await Promise.all([
      import('../config/index.ts'),
      import('../app/plugins.ts'),
      import('../app/gateway.ts'),
      import('../app/runtime.ts'),
    ]);
    const readConfig = (): Promise<Config> => loadConfig(file, plugins);
    const config = await readConfig();
    const runtime = systemRuntime(config.logLevel);
    try {
      const gateway = await startGateway(config, runtime, { only, restored, signal, readConfig });
      runtime.log.info({ url: gateway.url, only }, 'ready');
      onHangup(() => void gateway.reload());
      await aborted(signal);
      await gateway.stop();
    } catch (error) {
      if (!signal.aborted) throw error;
    }
    runtime.log.info({}, 'stopped');
    // SDKs keep sockets and timers of their own.
    process.exit(0);
  });
