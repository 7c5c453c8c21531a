import { z } from 'zod';
import { BackendError } from '../../core/errors.ts';
import { text } from '../../core/fields.ts';
import type { ScreenerPlugin } from '../../core/plugin.ts';
import { screenerKeys, screenerUrl } from '../screening-call.ts';
import { ALERT_LEVELS, kyt } from './kyt.ts';

const keys = {
  apiKey: screenerKeys.credential,
  url: screenerUrl.default('https://api.chainalysis.com/api/kyt'),
  networks: z.record(z.string(), text),
  assets: z.record(z.string(), text).default({}),
  hitLevel: z.enum(ALERT_LEVELS).default('LOW'),
  timeout: screenerKeys.timeout,
};

export const chainalysis: ScreenerPlugin<typeof keys> = {
  type: 'chainalysis',
  keys,
  declare: ({ hitLevel, networks }) => ({ hitLevel, networks }),
  async open(options, chains) {
    const unnamed = chains.find(({ settings }) => !Object.hasOwn(options.networks, settings.id));
    if (!unnamed) return kyt(options);
    const message = `networks has no name for ${unnamed.settings.id}: add one, or list the chains to screen under "chains"`;
    throw new BackendError('invalid_config', message);
  },
};
