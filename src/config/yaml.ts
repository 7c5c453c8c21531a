import * as yaml from 'yaml';
import type { Path } from '../core/config-reader.ts';
import { ConfigError } from './errors.ts';
import { MAX_FILE_BYTES } from './text-file.ts';
import { type Document, isMapping, MAX_DEPTH, type Tree } from './tree.ts';

/** Counted after aliases are expanded. */
const MAX_VALUES = 100_000;

// The parser's own messages can quote the source, so only its codes are used.
const SYNTAX: Partial<Record<yaml.ErrorCode, string>> = {
  DUPLICATE_KEY: 'this key appears twice',
  TAB_AS_INDENT: 'indent with spaces, not tabs',
  BAD_INDENT: 'the indentation is wrong, or a bracket above is not closed',
  MISSING_CHAR: 'a quote, bracket, comma, colon or space is missing',
  MULTIPLE_DOCS: 'the file holds a second YAML document',
  BAD_SCALAR_START: 'quote a value that starts with `, @ or %, and remove any Markdown fence',
  BAD_DQ_ESCAPE: 'a backslash inside double quotes starts an escape; use single quotes',
  BLOCK_AS_IMPLICIT_KEY: 'check the indentation here, and quote a value that holds ": "',
  MULTILINE_IMPLICIT_KEY: 'a key needs a colon and a space after it',
  TAG_RESOLVE_FAILED: 'YAML tags are not supported; quote a value that starts with "!"',
  RESOURCE_EXHAUSTION: `it is nested more than ${MAX_DEPTH} deep`,
};

export function yamlDocument(written: string, file: string): Document {
  if (written.length > MAX_FILE_BYTES) {
    throw new ConfigError(file, [{ line: null, path: [], message: 'is larger than 1 MiB' }]);
  }
  const text = written.replace(/^\uFEFF+/, '').replace(/\r\n?/g, '\n');
  const lineCounter = new yaml.LineCounter();
  // The failsafe schema has no numbers, so nothing can be rounded.
  const parsed = yaml.parseDocument(text, { schema: 'failsafe', prettyErrors: false, lineCounter });

  // Later syntax errors are mostly echoes of the first.
  const error = parsed.errors[0] ?? parsed.warnings.find(({ code }) => code in SYNTAX);
  if (error) {
    // A no-break space after a key may upset the parser only some lines later.
    const noBreak = text.slice(0, error.pos[0]).search(/^ *[\w.-]+:\u00A0/m);
    const { line } = lineCounter.linePos(noBreak < 0 ? error.pos[0] : noBreak);
    const cause = causeOf(error.code, text.split('\n')[line - 1] ?? '');
    throw new ConfigError(file, [{ line, path: [], message: `is not valid YAML: ${cause}` }]);
  }
  if (!parsed.contents)
    throw new ConfigError(file, [{ line: null, path: [], message: 'is empty' }]);

  const walker = new Walker(file, parsed, lineCounter);
  return { tree: walker.convert(parsed.contents, []), lineOf: (path) => walker.lineOf(path) };
}

function causeOf(code: yaml.ErrorCode, line: string): string {
  if (line.includes('\u00A0')) return 'the line has a no-break space; type a plain one';
  if (/[[{].*[\s[,]\$\{/.test(line.slice(0, 500))) {
    return `inside brackets, a \${...} reference needs quotes`;
  }
  return SYNTAX[code] ?? code.toLowerCase().replaceAll('_', ' ');
}

class Walker {
  readonly #lines = new Map<string, number>();
  readonly #anchored = new Map<yaml.Alias, unknown>();
  #values = 0;

  constructor(
    private readonly file: string,
    private readonly document: yaml.Document,
    private readonly lineCounter: yaml.LineCounter,
  ) {}

  lineOf(path: Path): number | null {
    if (path.length === 0) return null;
    return this.#lines.get(JSON.stringify(path)) ?? this.lineOf(path.slice(0, -1));
  }

  convert(node: unknown, path: Path, depth = 0): Tree {
    if (depth > MAX_DEPTH) this.#refuse(path, `is nested more than ${MAX_DEPTH} deep`);
    if (++this.#values > MAX_VALUES) this.#refuse(path, `expands past ${MAX_VALUES} values`);
    if (yaml.isAlias(node)) {
      if (!this.#anchored.has(node)) this.#anchored.set(node, node.resolve(this.document));
      const target = this.#anchored.get(node) ?? this.#refuse(path, 'names an unknown anchor');
      return this.convert(target, path, depth + 1);
    }
    if (yaml.isMap(node)) return this.#mapping(node, path, depth);
    if (yaml.isSeq(node)) {
      return node.items.map((item, index) => {
        this.#place(item, [...path, index]);
        return this.convert(item, [...path, index], depth + 1);
      });
    }
    const text = yaml.isScalar(node) ? String(node.value ?? '') : '';
    const quoted = yaml.isScalar(node) && node.type !== 'PLAIN';
    // Reading these as absent would turn a token with a forgotten `contract` into the native coin.
    if (!quoted && /^(|~|null)$/i.test(text))
      this.#refuse(path, 'has no value; give one or remove it');
    return text;
  }

  #mapping(node: yaml.YAMLMap, path: Path, depth: number): Tree {
    const merged: [string, Tree][] = [];
    const own: [string, Tree][] = [];
    for (const { key, value } of node.items) {
      const name = yaml.isScalar(key) ? String(key.value) : undefined;
      // A key with no colon is often the tail of an unquoted secret, so it is not named.
      if (name === undefined || name === '__proto__' || value === null) {
        this.#place(key, path);
        this.#refuse(path, 'holds something that is not "name: value"; check quotes and spaces');
      }
      if (name === '<<') {
        for (const base of [this.convert(value, path, depth + 1)].flat().reverse()) {
          merged.push(
            ...Object.entries(
              isMapping(base) ? base : this.#refuse(path, 'can merge only mappings'),
            ),
          );
        }
      } else {
        this.#place(key, [...path, name]);
        own.push([name, this.convert(value, [...path, name], depth + 1)]);
      }
    }
    return Object.fromEntries([...merged, ...own]);
  }

  #place(node: unknown, path: Path): void {
    const offset = yaml.isNode(node) ? node.range?.[0] : undefined;
    if (offset === undefined) return;
    this.#lines.set(JSON.stringify(path), this.lineCounter.linePos(offset).line);
  }

  #refuse(path: Path, message: string): never {
    throw new ConfigError(this.file, [{ line: this.lineOf(path), path, message }]);
  }
}
