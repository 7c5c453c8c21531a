import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import openapiTypes, { astToString } from 'openapi-typescript';
import ts from 'typescript';
import { expect, onTestFinished, test } from 'vitest';
import { catalog } from '../../src/config/catalog.ts';
import { FINDING_CODES } from '../../src/payments/rules/reconciliation.ts';

const ROOT = join(import.meta.dirname, '../..');
const FOLDERS = 'http events ledger payments policy withdrawals treasury deposits reports app';

const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');
const readAll = (folder: string, pattern: RegExp) =>
  readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => pattern.test(name))
    .map((name) => read(join(folder, name)))
    .join('\n');
const matches = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].map(([, code]) => code);

/** These end a request. */
const ERROR =
  /(?:Problem\(\s*\d+,|conflict\(|refuse\(|violationOf\(\s*'\w+',|(?:refused: |problem\(\d+, )\{\s*code:)\s*'(\w+)'/g;
/** These may instead say why something waits or failed. */
const ERROR_OR_REASON = /(?:code:|BackendError\()\s*'(\w+)'/g;

function undeclaredIn(source: string) {
  const docs = readAll('docs', /\.md$/);
  const isReason = (code: string) =>
    [...FINDING_CODES].includes(code) || docs.includes(`\`${code}\``);
  const codes = [
    ...matches(source, ERROR),
    ...matches(source, ERROR_OR_REASON).filter((code) => !isReason(code)),
  ];
  return [...new Set(codes)].filter((code) => !(code in catalog.errors));
}

test("every error code is in its feature's catalog", () => {
  const sources = FOLDERS.split(' ').map((folder) => readAll(`src/${folder}`, /(?<!\.test)\.ts$/));
  expect(undeclaredIn(sources.join('\n'))).toEqual([]);
});

test('a code that is not declared is noticed', () => {
  const source = `new Problem(409, 'new_one', ''); x = { code: 'new_two' }; y = { refused: { code: 'queued' } }`;
  expect(undeclaredIn(source).toSorted()).toEqual(['new_one', 'new_two', 'queued']);
});

test("a generated client knows each event's data by its type", async () => {
  const folder = mkdtempSync(join(tmpdir(), 'sluice-client-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'api.ts'), astToString(await openapiTypes(read('openapi.yaml'))));
  writeFileSync(
    join(folder, 'use.ts'),
    `import type { components, webhooks } from './api';
     declare const event: components['schemas']['Event'];
     declare const hook: webhooks['deposit.updated']['post']['requestBody']['content']['application/json'];
     export const listed: number = event.type === 'withdrawal.updated' ? event.data.version : 0;
     export const delivered: number = hook.data.version;
     export const wrong: string = hook.data.version;`,
  );
  const options = { strict: true, types: [], lib: ['lib.es5.d.ts'], skipLibCheck: true };
  const program = ts.createProgram([join(folder, 'use.ts')], options);
  const faults = program.getSemanticDiagnostics(program.getSourceFile(join(folder, 'use.ts')));
  expect(faults.map(({ messageText }) => messageText)).toEqual([
    "Type 'number' is not assignable to type 'string'.",
  ]);
});
