import { Command } from 'commander';
import { exitOn } from '../signals.ts';

export const demoCommand = new Command('demo')
  .description('watch a lane stick and recover, then check the chain against the ledger')
  .addHelpText('after', '\nExits 0 only if every withdrawal is paid and the two agree.')
  .action(async () => {
    exitOn('SIGINT', 'SIGTERM', 'SIGHUP');
    console.log('Starting a local EVM chain and the gateway...');
    const [{ playStory, startStage }, { systemRuntime }] = await Promise.all([
      import('./story.ts'),
      import('../runtime.ts'),
    ]);
    const sandbox = await startStage(systemRuntime('error'));
    const agreed = await playStory(sandbox, console.log).finally(() => sandbox.cleanup.run());
    process.exit(agreed ? 0 : 1);
  });
