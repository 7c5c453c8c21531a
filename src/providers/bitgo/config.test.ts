import { expect, test } from 'vitest';
import { serviceOf } from './config.ts';

test.each([
  ['custom', 'https://app.bitgo.com', 'prod'],
  ['custom', 'https://APP.bitgo-test.com:443/', 'test'],
  ['custom', 'http://127.0.0.1:3080', 'custom'],
  ['prod', 'http://127.0.0.1:3080', 'prod'],
  ['test', undefined, 'test'],
])('the environment %s at %s takes the keys of %s', (environment, url, service) => {
  expect(serviceOf({ environment, url })).toBe(service);
});
