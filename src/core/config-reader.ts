import type { z } from 'zod';

/** Where a value sits in the config, such as `['chains', 'ethereum', 'rpc', 0]`. */
export type Path = readonly (string | number)[];

export type Fields<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

/**
 * How a feature reads its section of the config. Faults are gathered, so that one run reports them
 * all, and a read that found one gives undefined.
 */
export interface ConfigReader {
  /** The value as written, with its references still in it. */
  written(path: Path): unknown;
  read<Schema extends z.ZodType>(path: Path, schema: Schema): z.output<Schema> | undefined;
  /** Reads a mapping. Keys in `readElsewhere` are left alone, and any other key is a fault. */
  fields<Shape extends z.ZodRawShape>(
    path: Path,
    shape: Shape,
    readElsewhere?: readonly string[],
  ): Fields<Shape> | undefined;
  /** The keys of a mapping whose names the user chooses. None if it is absent. */
  names(path: Path, name: z.ZodType<string>): string[];
  /** The one of `choices` that the value at `path` names. */
  choose<Choice>(
    path: Path,
    choices: readonly Choice[],
    nameOf: (choice: Choice) => string,
  ): Choice | undefined;
  /** The message reads on from the path, as in "must be a list". The first for a path is kept. */
  fault(path: Path, message: string): undefined;
}

/** Reads one mapping that holds both the loader's keys and a plugin's. */
export function readWithPluginKeys<Shape extends z.ZodRawShape>(
  source: ConfigReader,
  path: Path,
  ownKeys: Shape,
  pluginKeys: z.ZodRawShape | undefined,
  readElsewhere: readonly string[],
): { own: z.output<z.ZodObject<Shape>>; options: Record<string, unknown> } | undefined {
  const own = source.fields(path, ownKeys, [...readElsewhere, ...Object.keys(pluginKeys ?? {})]);
  const options = source.fields(path, pluginKeys ?? {}, [
    ...readElsewhere,
    ...Object.keys(ownKeys),
  ]);
  return own && options && { own, options };
}
