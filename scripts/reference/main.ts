// Writes the manual's generated pages. With --check it writes nothing, and fails if one is stale.
import { writeOrCheck } from '../generated.ts';
import { errorsPage, eventsPage, routesPage } from './api.ts';
import { commandsPage } from './commands.ts';
import { configPage } from './config.ts';
import { reasonsPage } from './reasons.ts';

writeOrCheck('npm run reference', {
  'docs/reference/config.md': configPage(),
  'docs/reference/commands.md': commandsPage(),
  'docs/reference/routes.md': routesPage(),
  'docs/reference/events.md': eventsPage(),
  'docs/reference/reasons.md': reasonsPage(),
  'docs/reference/errors.md': errorsPage(),
});
