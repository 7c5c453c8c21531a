import { z } from 'zod';
import type { ConfigReader, Fields, Path } from '../core/config-reader.ts';
import { ConfigError, type ConfigFault } from './errors.ts';
import { type Environment, expand } from './references.ts';
import { type Document, isMapping, mapText, type Tree, valueAt } from './tree.ts';

const KINDS: Record<string, string> = {
  string: 'a single value',
  array: 'a list',
  object: 'a mapping of names to values',
  record: 'a mapping of names to values',
};

/** A config that is being read. It expands references, and knows the line of each fault. */
export class ConfigSource implements ConfigReader {
  readonly #faults: ConfigFault[] = [];
  /** What each reference came to, by its path. */
  readonly #expanded = new Map<string, string>();

  constructor(
    private readonly document: Document,
    readonly file: string,
    /** Where relative paths start. */
    readonly folder: string,
    private readonly env: Environment,
  ) {}

  written(path: Path): Tree | undefined {
    return valueAt(this.document.tree, path);
  }

  read<Schema extends z.ZodType>(path: Path, schema: Schema): z.output<Schema> | undefined {
    return this.#parse(path, this.written(path), schema);
  }

  fields<Shape extends z.ZodRawShape>(
    path: Path,
    shape: Shape,
    readElsewhere: readonly string[] = [],
  ): Fields<Shape> | undefined {
    const schema = z.object(shape) as z.ZodType as z.ZodType<Fields<Shape>>;
    const written = this.written(path);
    if (!isMapping(written)) return this.read(path, schema);
    const known = [...Object.keys(shape), ...readElsewhere];
    for (const key of Object.keys(written).filter((key) => !known.includes(key))) {
      this.#unknownKey([...path, key], known);
    }
    const own = Object.entries(written).filter(([key]) => Object.hasOwn(shape, key));
    return this.#parse(path, Object.fromEntries(own), schema);
  }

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

  choose<Choice>(
    path: Path,
    choices: readonly Choice[],
    nameOf: (choice: Choice) => string,
  ): Choice | undefined {
    const name = this.read(path, z.enum(choices.map(nameOf)));
    return choices.find((choice) => nameOf(choice) === name);
  }

  fault(path: Path, message: string): undefined {
    const key = JSON.stringify(path);
    if (this.#faults.length > 1000) return;
    if (this.#faults.some((fault) => JSON.stringify(fault.path) === key)) return;
    this.#faults.push({ line: this.document.lineOf(path), path, message });
  }

  /** With the references that have been read replaced. Those to a wallet's key are read later, if ever. */
  expandedTree(): Tree {
    return mapText(
      this.document.tree,
      [],
      (text, at) => this.#expanded.get(JSON.stringify(at)) ?? text,
    );
  }

  /** Throws the faults found so far, if there are any. */
  throwIfFaulty(): void {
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
        if ('text' in result) {
          if (result.text !== text) this.#expanded.set(JSON.stringify(at), result.text);
          return result.text;
        }
        expanded = false;
        this.fault(at, result.problem);
        return text;
      });
    const result = schema.safeParse(value, { error: messageFor });
    for (const issue of result.error?.issues ?? []) this.#report(path, issue);
    return expanded ? result.data : undefined;
  }

  #report(base: Path, issue: z.core.$ZodIssue): void {
    const path = [...base];
    for (const part of issue.path) {
      // One value may stand for a list of one, or for a mapping, and then has no such part.
      const written = this.written(path);
      const implied = typeof written === 'string' || (part === 0 && isMapping(written));
      if (typeof part !== 'symbol' && !implied) path.push(part);
    }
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

function messageFor(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_type') return `must be ${KINDS[issue.expected] ?? issue.expected}`;
  if (issue.code === 'invalid_value') return `must be one of: ${issue.values.join(', ')}`;
  if (issue.code === 'invalid_union') return 'is not one of the forms that this key takes';
  return undefined;
}
