import { z } from 'zod';
import { ConfigError, type ConfigFault, type Path } from './errors.ts';
import { type Environment, expand } from './references.ts';
import { type Document, isMapping, mapText, type Tree, valueAt } from './tree.ts';

type Fields<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

const KINDS: Record<string, string> = {
  string: 'a single value',
  array: 'a list',
  object: 'a mapping of names to values',
  record: 'a mapping of names to values',
};

/**
 * A config that is being read. Each part is read on its own and its faults are gathered, so one run
 * reports them all. A read that found a fault gives undefined.
 */
export class Source {
  readonly #faults: ConfigFault[] = [];

  constructor(
    private readonly document: Document,
    readonly file: string,
    /** Where relative paths start. */
    readonly folder: string,
    private readonly env: Environment,
  ) {}

  /** The value as written, with its references still in it. */
  written(path: Path): Tree | undefined {
    return valueAt(this.document.tree, path);
  }

  read<Schema extends z.ZodType>(path: Path, schema: Schema): z.output<Schema> | undefined {
    return this.#parse(path, this.written(path), schema);
  }

  /** Reads a mapping. Keys in `readElsewhere` are left alone, and any other key is a fault. */
  fields<Shape extends z.ZodRawShape>(
    path: Path,
    shape: Shape,
    readElsewhere: readonly string[] = [],
  ): Fields<Shape> | undefined {
    const written = this.written(path);
    if (!isMapping(written)) return this.read(path, z.object(shape));
    const known = [...Object.keys(shape), ...readElsewhere];
    for (const key of Object.keys(written).filter((key) => !known.includes(key))) {
      this.#unknownKey([...path, key], known);
    }
    const own = Object.entries(written).filter(([key]) => Object.hasOwn(shape, key));
    return this.#parse(path, Object.fromEntries(own), z.object(shape));
  }

  /** The keys of a mapping whose names the user chooses. None if it is absent. */
  names(path: Path, name: z.ZodType<string>): string[] {
    const written = this.written(path) ?? {};
    if (!isMapping(written)) {
      this.fault(path, `must be ${KINDS.object}`);
      return [];
    }
    for (const key of Object.keys(written)) {
      const issue = name.safeParse(key).error?.issues[0];
      if (issue) this.fault([...path, key], issue.message);
    }
    return Object.keys(written);
  }

  /** The one of `choices` that the value at `path` names. */
  choose<Choice>(
    path: Path,
    choices: readonly Choice[],
    nameOf: (choice: Choice) => string,
  ): Choice | undefined {
    const name = this.read(path, z.enum(choices.map(nameOf)));
    return choices.find((choice) => nameOf(choice) === name);
  }

  /** The message reads on from the path, as in "must be a list". The first for a path is kept. */
  fault(path: Path, message: string): undefined {
    const key = JSON.stringify(path);
    if (this.#faults.length > 1000) return;
    if (this.#faults.some((fault) => JSON.stringify(fault.path) === key)) return;
    this.#faults.push({ line: this.document.lineOf(path), path, message });
  }

  /** Throws the faults found so far, if there are any. */
  settle(): void {
    if (this.#faults.length > 0) throw new ConfigError(this.file, this.#faults.splice(0));
  }

  /** For a fault that shows only later, when the part is opened. */
  errorAt(path: Path, message: string): ConfigError {
    return new ConfigError(this.file, [{ line: this.document.lineOf(path), path, message }]);
  }

  #parse<Schema extends z.ZodType>(
    path: Path,
    written: Tree | undefined,
    schema: Schema,
  ): z.output<Schema> | undefined {
    let expanded = true;
    const value =
      written &&
      mapText(written, path, (text, at) => {
        const result = expand(text, this.env, this.folder);
        if ('text' in result) return result.text;
        expanded = false;
        this.fault(at, result.problem);
        return text;
      });
    const result = schema.safeParse(value, { error: wording });
    for (const issue of result.error?.issues ?? []) this.#report(path, issue);
    return expanded ? result.data : undefined;
  }

  #report(base: Path, issue: z.core.$ZodIssue): void {
    const path = [...base, ...issue.path.filter((part) => typeof part !== 'symbol')];
    // One value that stands for a list of one has no index in the file.
    if (path.at(-1) === 0 && typeof this.written(path.slice(0, -1)) === 'string') path.pop();
    if (issue.code === 'unrecognized_keys') {
      for (const key of issue.keys) this.#unknownKey([...path, key], []);
    } else {
      const missing = issue.code !== 'custom' && this.written(path) === undefined;
      this.fault(path, missing ? 'is required' : issue.message);
    }
  }

  #unknownKey(path: Path, known: readonly string[]): void {
    const hint = known.length > 0 ? `; the keys here are ${known.join(', ')}` : '';
    this.fault(path, `is an unknown key${hint}`);
  }
}

function wording(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_type') return `must be ${KINDS[issue.expected] ?? issue.expected}`;
  if (issue.code === 'invalid_value') return `must be one of: ${issue.values.join(', ')}`;
  if (issue.code === 'invalid_union') return 'is not one of the forms that this key takes';
  return undefined;
}
