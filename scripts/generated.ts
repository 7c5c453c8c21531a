import { readFileSync, writeFileSync } from 'node:fs';

/** Writes each file. With --check it writes nothing, and fails the process if one is stale. */
export function writeOrCheck(command: string, files: Record<string, string>): void {
  for (const [file, content] of Object.entries(files)) {
    if (!process.argv.includes('--check')) {
      writeFileSync(file, content);
    } else if (readFileSync(file, 'utf8') !== content) {
      console.error(`${file} is stale. Run: ${command}`);
      process.exitCode = 1;
    }
  }
}
