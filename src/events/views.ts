import { z } from 'zod';
import type { JsonObject } from '../core/json.ts';
import { timestamp } from '../db/database.ts';
import type { StoredEvent } from './queries/events.ts';

/** As the API, the exports and webhooks all give it. */
export function showEvent({ id, type, at, actor, note, data }: StoredEvent): JsonObject {
  return { id, type, timestamp: timestamp(at), actor, note, data };
}

/** Stands for the union of every declared event, which `openApiOf` puts under this name. */
export const eventSchema = z.object({}).meta({ id: 'Event' });
