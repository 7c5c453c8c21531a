// Writes openapi.yaml and the client's types from the routes. With --check it writes nothing, and
// fails if either is stale. Either way, the document must pass Redocly's recommended rules.
import { createConfig, lintFromString } from '@redocly/openapi-core';
import openapiTypes, { astToString } from 'openapi-typescript';
import { stringify } from 'yaml';
import { routes } from '../src/app/routes.ts';
import { catalog } from '../src/config/catalog.ts';
import { openApiOf } from '../src/http/openapi.ts';
import { writeOrCheck } from './generated.ts';

const NOTICE = 'Made from the routes by `npm run openapi`.';

const yaml = stringify(openApiOf(routes, catalog), {
  aliasDuplicateObjects: false,
  lineWidth: 100,
});
const types = astToString(await openapiTypes(yaml, { defaultNonNullable: false }));
writeOrCheck('npm run openapi', {
  'openapi.yaml': `# ${NOTICE}\n${yaml}`,
  'src/client/api.generated.ts': `// ${NOTICE}\n${types}`,
});

// The core package has no telemetry and no update check, which are the command line's.
const config = await createConfig({ extends: ['recommended'] });
for (const { ruleId, message, location } of await lintFromString({ source: yaml, config })) {
  console.error(`openapi.yaml ${location[0]?.pointer}: ${message} (${ruleId})`);
  process.exitCode = 1;
}
