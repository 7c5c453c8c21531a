import { Command } from 'commander';
import { exitOn } from '../signals.ts';
import { requireFullInstall } from './full-install.ts';

export const demoCommand: Command = new Command('demo')
  .description('watch a stuck lane and a deposit, then check the chain against the ledger')
  .addHelpText('after', '\nExits 0 only if every withdrawal is paid and the two agree.')
  .action(async () => {
    requireFullInstall(demoCommand);
    exitOn('SIGINT', 'SIGTERM', 'SIGHUP');
    console.log('Starting a local EVM chain and the gateway...');
    const [{ runDemo, startDemoSandbox }, { systemRuntime }] = await Promise.all([
      import('./run-demo.ts'),
      import('../../app/runtime.ts'),
    ]);
    const sandbox = await startDemoSandbox(systemRuntime('error'));
    const agreed = await runDemo(sandbox, console.log).finally(() => sandbox.cleanup.run());
    process.exit(agreed ? 0 : 1);
  });
