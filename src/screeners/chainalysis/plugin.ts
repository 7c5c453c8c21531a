import { BackendError } from '../../core/errors.ts';
import type { ScreenerPlugin } from '../../core/plugin.ts';
import { keys } from './config.ts';
import { kyt } from './kyt.ts';

export const chainalysis: ScreenerPlugin<typeof keys> = {
  type: 'chainalysis',
  keys,
  declare: ({ hitLevel, networks }) => ({ hitLevel, networks }),
  async open(options, chains) {
    const unnamed = chains.find(({ settings }) => !Object.hasOwn(options.networks, settings.id));
    if (!unnamed) return kyt(options, chains);
    const message = `networks has no name for ${unnamed.settings.id}: add one, or list the chains to screen under "chains"`;
    throw new BackendError('invalid_config', message);
  },
};
