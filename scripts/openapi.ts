// Writes openapi.yaml and the client's types from the routes. With --check it writes nothing, and
// fails if either is stale.
import { readFileSync, writeFileSync } from 'node:fs';
import openapiTypes, { astToString } from 'openapi-typescript';
import { stringify } from 'yaml';
import { openApiOf } from '../src/api/openapi.ts';
import { routes } from '../src/api/routes/index.ts';

const NOTICE = 'Made from src/api/routes by `npm run openapi`.';

const yaml = stringify(openApiOf(routes), { aliasDuplicateObjects: false, lineWidth: 100 });
const types = astToString(await openapiTypes(yaml, { defaultNonNullable: false }));
const files = {
  'openapi.yaml': `# ${NOTICE}\n${yaml}`,
  'src/client/api.generated.ts': `// ${NOTICE}\n${types}`,
};

for (const [file, content] of Object.entries(files)) {
  if (!process.argv.includes('--check')) {
    writeFileSync(file, content);
  } else if (readFileSync(file, 'utf8') !== content) {
    console.error(`${file} is stale. Run: npm run openapi`);
    process.exitCode = 1;
  }
}
