import type { Dice } from '../simulation/machine/dice.ts';

/** Of no type that a field has, so that a damaged reply is malformed and not a plausible lie. */
const JUNK = [undefined, null, [[]], { junk: 1 }, 'junk', -1.5];

type Place = [parent: object, key: string];

function placesIn(value: unknown): Place[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, child]): Place[] => [
    [value, key],
    ...placesIn(child),
  ]);
}

/** Cuts a reply short, or removes or spoils one value of it. */
export function damage(body: Buffer, dice: Dice): Buffer {
  const isJson = /^[[{]/.test(body.toString('latin1', 0, 1));
  if (!isJson || dice.chance(0.1)) return body.subarray(0, dice.between(0, body.length));
  const reply = JSON.parse(body.toString());
  const places = placesIn(reply);
  if (places.length === 0) return body;
  // Every field of one name, in one reply, so that the few that decide are often met.
  const name = dice.pick([...new Set(places.map(([, key]) => key))]);
  const junk = dice.pick(JUNK);
  for (const [parent, key] of places) if (key === name) parent[key] = junk;
  return Buffer.from(JSON.stringify(reply));
}
