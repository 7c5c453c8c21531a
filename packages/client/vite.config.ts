import { defineConfig } from 'vite';

export default defineConfig({
  logLevel: 'warn',
  // As a dependency it would be more than half of the install, mostly in source maps.
  ssr: { noExternal: ['standardwebhooks'] },
  build: { ssr: '../../src/client/index.ts', license: { fileName: 'LICENSES.md' } },
});
