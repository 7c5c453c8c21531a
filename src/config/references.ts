import { resolve } from 'node:path';
import { readTextFile } from './text-file.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

const REFERENCE = /\$\$\{|\$\{([^}]*)(\}?)/g;

type Expansion = { text: string } | { problem: string };

/**
 * Replaces `${NAME}` and `${file:PATH}` in one scalar; `$${` is a literal `${`. It runs after the
 * YAML is parsed and only once, so what a secret holds is never read as YAML or as a reference.
 */
export function expand(written: string, env: Environment, folder: string): Expansion {
  let problem: string | undefined;
  const text = written.replace(REFERENCE, (_match, name: string | undefined, closed: string) => {
    if (name === undefined) return '${';
    const found = closed ? lookUp(name, env, folder) : { problem: 'has a "${" that is not closed' };
    // Editors and `echo` add a line ending that is no part of the secret.
    if ('text' in found) return found.text.replace(/[\r\n]+$/, '');
    problem ??= found.problem;
    return '';
  });
  if (text.includes('\uFFFD')) problem ??= 'holds bytes that are not UTF-8; save it as UTF-8';
  return problem === undefined ? { text } : { problem };
}

function lookUp(name: string, env: Environment, folder: string): Expansion {
  if (name.startsWith('file:')) {
    const path = resolve(folder, name.slice('file:'.length).trim());
    const file = readTextFile(path);
    if ('problem' in file) return { problem: `needs the file ${path}, which ${file.problem}` };
    return file.text.trim() ? file : { problem: `needs the file ${path}, which is empty` };
  }
  // The length keeps a private key that was pasted between the braces out of the message.
  if (!/^[A-Za-z_]\w{0,59}$/.test(name)) {
    return { problem: `has a reference that is neither \${NAME} nor \${file:PATH}` };
  }
  const text = Object.hasOwn(env, name) ? env[name] : undefined;
  if (text) return { text };
  const state = text === undefined ? 'not set' : 'empty';
  return { problem: `needs the environment variable ${name}, which is ${state}` };
}
