import type { z } from 'zod';
import type { Catalog } from '../../http/catalog.ts';

/** Each feature's `catalog.ts` adds itself here, so an event that none declares does not compile. */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be added to
export interface Catalogs {}

type Declared<Events extends Catalog['events']> = {
  [Type in keyof Events]: { type: Type; data: z.input<Events[Type]['data']> };
}[keyof Events];

type DeclaredEvent = {
  [Feature in keyof Catalogs]: Declared<Catalogs[Feature]['events']>;
}[keyof Catalogs];

export type EventType = DeclaredEvent['type'];

/** Who did something, and why. */
export interface Signoff {
  actor: string;
  note: string | null;
}

/** Anything worth recording other than a withdrawal's status, which its `Change` records. */
export type NewEvent = DeclaredEvent & Partial<Signoff> & { withdrawalId?: string };
