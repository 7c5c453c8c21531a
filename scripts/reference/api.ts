import { routes } from '../../src/app/routes.ts';
import { catalog } from '../../src/config/catalog.ts';
import type { Access } from '../../src/http/route.ts';
import { page, table } from './markdown.ts';

const code = (text: string): string => `\`${text}\``;
const byName = <Value>(all: Record<string, Value>): [string, Value][] =>
  Object.entries(all).sort(([one], [other]) => (one < other ? -1 : 1));

function rolesOf(access: Access): string {
  if (access === 'public') return 'no key';
  return access === 'any' ? access : access.join(', ');
}

export function routesPage(): string {
  const blocks = [...new Set(routes.map(({ tag }) => tag))].flatMap((tag) => {
    const rows = routes
      .filter((route) => route.tag === tag)
      .map(({ method, path, access, summary }) => [
        code(`${method.toUpperCase()} ${path}`),
        rolesOf(access),
        summary,
      ]);
    return [`## ${tag}`, table(['Route', 'Role', 'Does'], rows)];
  });
  return page('Routes', 'the routes', [
    '[`openapi.yaml`](../../openapi.yaml) has their fields, and [HTTP](http.md) the rules that they share.',
    ...blocks,
  ]);
}

export function eventsPage(): string {
  const rows = byName(catalog.events).map(([type, { summary, data }]) => [
    code(type),
    summary,
    Object.keys(data.shape).map(code).join(', '),
  ]);
  return page('Events', "the features' catalogs", [
    'An event is `{ id, type, timestamp, actor, note, data }`. Ignore types and fields that you do not know.',
    table(['Type', 'When', '`data`'], rows),
  ]);
}

export function errorsPage(): string {
  const rows = byName(catalog.errors).map(([name, meaning]) => [code(name), meaning]);
  return page('Error codes', "the features' catalogs", [table(['`code`', 'Meaning'], rows)]);
}
