import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Locator, type Page } from 'playwright-core';

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name)))
  .find((path) => existsSync(path));

export function describeInBrowser(name: string, tests: () => void) {
  if (executablePath) return describe(name, tests);
  if (process.env.TIS_TEST_REQUIRE_BROWSER) throw new Error('There is no chromium on PATH');
  process.stderr.write(`Skipping "${name}": there is no chromium on PATH.\n`);
  describe.skip(name, tests);
}

export const launchBrowser = () => chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });

/** Script errors, policy violations, and requests for anything but loopback, which are stopped. */
export async function watchForFaults(page: Page) {
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => {
    // Refused requests are logged too, and the tests make some on purpose.
    if (message.type() === 'error' && !message.text().startsWith('Failed to load resource'))
      faults.push(message.text());
  });
  await page.route(
    ({ hostname }) => hostname !== '127.0.0.1',
    (route) => {
      faults.push(`Requested ${route.request().url()}`);
      return route.abort();
    },
  );
  return faults;
}

export const press = (within: Page | Locator, name: string) =>
  within.getByRole('button', { name, exact: true }).click();

/** Waits until the text is on screen. */
export const see = (within: Page | Locator, text: string | RegExp) =>
  within.getByText(text).filter({ visible: true }).first().waitFor();

export async function fill(within: Page | Locator, fields: Record<string, string>) {
  for (const [label, value] of Object.entries(fields)) await within.getByLabel(label, { exact: true }).fill(value);
}

/** Opens a dialog, fills it in and submits it. */
export async function submitDialog(page: Page, opener: string, submit: string, fields: Record<string, string> = {}) {
  await press(page, opener);
  await fill(page.getByRole('dialog'), fields);
  await press(page.getByRole('dialog'), submit);
}

export const goTo = (page: Page, name: string) => page.getByRole('navigation').getByRole('link', { name }).click();

export async function signIn(page: Page, { email, password }: { email: string; password: string }) {
  await fill(page, { Email: email, Password: password });
  await page.keyboard.press('Enter');
}
