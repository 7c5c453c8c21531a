import { z } from 'zod';
import { text } from '../../core/fields.ts';
import { screenerKeys, screenerUrl } from '../call.ts';

export const ALERT_LEVELS = ['LOW', 'MEDIUM', 'HIGH', 'SEVERE'] as const;

export const keys = {
  apiKey: screenerKeys.credential.describe('Sent in the `Token` header'),
  url: screenerUrl.default('https://api.chainalysis.com/api/kyt').describe('The KYT API'),
  networks: z
    .record(z.string(), text)
    .describe("Chainalysis's name for each chain that is screened"),
  assets: z
    .record(z.string(), text)
    .default({})
    .describe('Its name for a symbol, where that differs'),
  hitLevel: z
    .enum(ALERT_LEVELS)
    .default('LOW')
    .describe('The lowest alert level that is a hit. An unknown level is one'),
  timeout: screenerKeys.timeout,
};

export type KytOptions = z.output<z.ZodObject<typeof keys>>;
