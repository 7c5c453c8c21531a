import { type Browser, chromium, type Locator, type Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';

const TIMEOUT_MS = 60_000;

export function launch(executablePath: string): Promise<Browser> {
  // Chromium's own sandbox cannot start as root, which CI is.
  return chromium.launch({ executablePath, chromiumSandbox: false });
}

/**
 * A tab of its own. The test fails if the page throws, breaks its content security policy, or asks
 * for anything from another origin.
 */
export async function openTab(browser: Browser, origin: string): Promise<Page> {
  const page = await browser.newPage({ baseURL: origin, viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(TIMEOUT_MS);
  const breaches: string[] = [];
  page.on('pageerror', (error) => breaches.push(`${error}`));
  page.on('dialog', (dialog) => breaches.push(`A script said ${dialog.message()}`));
  page.on('request', (request) => {
    if (new URL(request.url()).origin !== origin) breaches.push(`Asked for ${request.url()}`);
  });
  page.on('console', (message) => {
    // A refusal from the API is logged too, and is no fault.
    const expected = message.text().startsWith('Failed to load resource');
    if (message.type() === 'error' && !expected) breaches.push(message.text());
  });
  onTestFinished(async () => {
    await page.close();
    expect(breaches).toEqual([]);
  });
  return page;
}

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
export const see = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();

export const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
export const gone = (page: Page, text: string | RegExp) =>
  page.getByText(text).first().waitFor({ state: 'detached' });
export const field = (page: Page, label: string) => page.getByRole('dialog').getByLabel(label);

/** The value beside a label. */
export function fact(within: Page | Locator, label: string): Locator {
  return within.locator(`dt:text-is("${label}") + dd`);
}

export async function search(page: Page, text: string): Promise<void> {
  await page.getByRole('searchbox', { name: 'Search' }).fill(text);
  await page.keyboard.press('Enter');
  await page.waitForURL((url) => url.searchParams.get('q') === text);
  await loaded(page);
}

/** Fills in the open dialog and confirms it. */
export async function confirm(page: Page, label: string, fields: Record<string, string>) {
  const dialog = page.getByRole('dialog');
  for (const [name, value] of Object.entries(fields)) await field(page, name).fill(value);
  await dialog.getByRole('button', { name: label, exact: true }).click();
  await dialog.waitFor({ state: 'detached' });
}

export function go(page: Page, section: string): Promise<void> {
  const nav = page.getByRole('navigation', { name: 'Console' });
  return nav.getByRole('link', { name: section }).click();
}

export async function loaded(page: Page): Promise<void> {
  await page.getByRole('heading', { level: 1 }).waitFor();
  await page.getByRole('progressbar', { name: 'Loading' }).first().waitFor({ state: 'detached' });
}
