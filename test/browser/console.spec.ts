import type { Browser, Page } from 'playwright-core';
import { type MockProvider, startProvider } from '../console/mock-provider.js';
import { mispEvent } from '../indicators/fixtures.js';
import { WORLD_FILES } from '../support/graph-files.js';
import { importFiles } from '../support/imports.js';
import { eventually, startService, type TestService } from '../support/index.js';
import {
  describeInBrowser,
  fill,
  goTo,
  launchBrowser,
  press,
  see,
  signIn,
  submitDialog,
  watchForFaults,
} from './browser.js';

const MARKUP = '<img src=x onerror=alert(1)><b>bold</b>';
const EVENT = mispEvent(
  1,
  [
    { type: 'domain', value: 'lure.example' },
    { type: 'url', value: 'https://drop.example/a' },
  ],
  { info: `APT91 ${MARKUP}` },
);

describeInBrowser('the console', () => {
  let provider: MockProvider;
  let service: TestService;
  let browser: Browser;
  let page: Page;
  let faults: string[];

  beforeAll(async () => {
    provider = await startProvider();
    [service, browser] = await Promise.all([
      startService({
        env: { ...provider.env, TIS_PUBLIC_URL: 'http://127.0.0.1', TIS_SYNC_ALLOW_HOSTS: '127.0.0.1' },
      }),
      launchBrowser(),
    ]);
    // The port is known only now.
    service.settings.publicUrl = new URL(service.url);
    await importFiles(service, { ...WORLD_FILES, 'event.json': EVENT });
  });
  afterAll(async () => {
    await browser.close();
    await service.stop();
    provider.stop();
  });
  beforeEach(async () => {
    page = await browser.newPage();
    page.setDefaultTimeout(20_000);
    faults = await watchForFaults(page);
    await page.goto(`${service.url}/console`);
  });
  afterEach(async () => {
    const injected = await page.locator('img[src=x], b').count();
    await page.close();
    expect({ faults, injected }).toEqual({ faults: [], injected: 0 });
  });

  const region = (name: string) => page.getByRole('region', { name });
  const row = (text: string) => page.getByRole('row').filter({ hasText: text });
  const verdictOn = (name: string) => region('Verdict').getByRole('heading', { name, exact: true }).waitFor();

  async function investigate(query: string) {
    await page.getByLabel('Name or indicator').fill(query);
    await page.keyboard.press('Enter');
  }

  it('signs a member in, changes the password and signs out', async () => {
    const member = await service.newAccount();
    await signIn(page, { ...member, password: 'not the password' });
    await see(page.getByRole('alert'), 'password is wrong');
    await signIn(page, member);
    await goTo(page, 'Profile');
    expect(await page.getByRole('link', { name: 'Accounts' }).count()).toBe(0);
    const password = 'a new passphrase';
    await fill(page, {
      'Current password': member.password,
      'New password': password,
      'Repeat the new password': password,
    });
    await press(page, 'Change password');
    await see(page, 'The password is changed.');
    await press(page, 'Sign out');
    await signIn(page, { ...member, password });
    await see(page, member.email);
  });

  it('signs in through the identity provider, and says when the session has ended', async () => {
    const { email, accountId, userId } = await service.newAccount();
    provider.behaviour = { claims: { email, email_verified: false } };
    await press(page, 'Use single sign-on');
    await see(page.getByRole('alert'), 'no verified email');
    provider.behaviour = { claims: { email, email_verified: true } };
    await press(page, 'Use single sign-on');
    await see(page, email);
    expect(page.url()).toBe(`${service.url}/console`);
    await service.operator.delete(`/v2/admin/accounts/${accountId}/users/${userId}`);
    await goTo(page, 'Runs');
    await see(page, 'Your session has ended');
  });

  it('creates and revokes a key whose name is markup', async () => {
    await signIn(page, await service.newAccount());
    await goTo(page, 'API keys');
    await submitDialog(page, 'New key', 'Create key', { Name: MARKUP });
    const secret = await page.locator('.secret').innerText();
    const client = service.anonymous.as(`ApiKey ${secret}`);
    expect((await client.get('/v2/health')).status).toBe(200);
    await page.keyboard.press('Escape');
    await see(page.getByRole('table'), MARKUP);
    await page.getByText(secret).waitFor({ state: 'detached' });
    await submitDialog(page, `Revoke ${MARKUP}`, 'Revoke');
    await row(MARKUP).waitFor({ state: 'detached' });
    expect((await client.get('/v2/health')).status).toBe(401);
  });

  it('follows an ambiguous name through the graph, and shows the run and its cost', async () => {
    const member = await service.newAccount({ credits: 500 });
    await signIn(page, member);
    await investigate('Shared Marsh');
    await region('is ambiguous').getByRole('button', { name: 'APT91' }).click();
    await verdictOn('APT91');
    const { priority } = await service.client.ok('/v2/actor-assessments', { query: 'APT91' });
    await see(region('Score breakdown').locator('.total'), priority.ranking_score.toFixed(4));
    await see(region('Hunt pivots'), /Script Host|Shell Abuse/);

    // Quillon is also an actor's name: the node must lead to the malware.
    await page.getByRole('button', { name: 'Investigate Quillon' }).press('Enter');
    await verdictOn('Quillon');
    await see(region('Verdict'), /^Malware/);
    const spent = 500 - (await member.balance());
    await press(page.getByRole('navigation', { name: 'Trail' }), 'APT91');
    await verdictOn('APT91');

    await goTo(page, 'Runs');
    await page.getByRole('link', { name: /^console-/ }).click();
    await see(page.locator('.steps .steps .steps'), 'Investigate Quillon');
    await goTo(page, 'Usage');
    await page.getByRole('img', { name: `: ${spent} credits` }).waitFor();
  });

  it("goes into depth, and keeps markup in a report's title as text", async () => {
    await signIn(page, service.account);
    await investigate('APT91');
    await page.getByRole('button', { name: 'in depth' }).click();
    await see(region('Evidence').locator('.title'), `APT91 ${MARKUP}`);
  });

  it('shows indicators defanged and never as links', async () => {
    await signIn(page, service.account);
    await investigate('lure.example');
    await verdictOn('lure[.]example');
    await see(region('Verdict'), /^Malicious$/);
    await press(page, 'Investigate hxxps://drop[.]example/a');
    await verdictOn('hxxps://drop[.]example/a');
    expect(await page.getByRole('main').innerHTML()).not.toMatch(/(lure|drop)\.example/);
  });

  it('explains an unknown name, a lack of credits and a lost connection', async () => {
    await signIn(page, await service.newAccount({ credits: 2 }));
    await investigate('Qwzx Vbnm');
    await see(page, 'Nothing is known as “Qwzx Vbnm”');
    await investigate('APT91');
    await see(page.getByRole('alert'), 'credit');
    expect(await page.getByText('Qwzx Vbnm').count()).toBe(0);
    await page.context().setOffline(true);
    await goTo(page, 'API keys');
    await see(page.getByRole('alert'), 'cannot be reached');
    await page.context().setOffline(false);
    await press(page, 'Try again');
    await page.getByRole('table').waitFor();
  });

  it('follows the system theme until one is chosen', async () => {
    const background = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
    const light = await background();
    await page.emulateMedia({ colorScheme: 'dark' });
    expect(await background()).not.toBe(light);
    await signIn(page, service.account);
    await press(page, 'Theme: system');
    await page.reload();
    await see(page, 'Theme: light');
    expect(await background()).toBe(light);
  });

  it('lets an operator set up an account, and audits it', async () => {
    await signIn(page, service.account);
    await goTo(page, 'Accounts');
    await submitDialog(page, 'New account', 'Create account', { Name: 'Blue team' });
    await submitDialog(page, 'Grant credits', 'Grant', { Amount: '2500', Reason: 'Trial' });
    await see(row('Trial'), '+2,500');
    await submitDialog(page, 'Add user', 'Add', { Email: service.account.email, Password: 'a long passphrase' });
    await see(page.getByRole('dialog'), 'email address exists');
    await fill(page, { Email: 'blue@example.com' });
    await page.keyboard.press('Enter');
    await see(row('blue@example.com'), 'Member');
    await submitDialog(page, 'Edit account', 'Save', { 'Key rate limit': '' });
    await see(page, 'The account is saved.');
    const [account] = (await service.operator.ok('/v2/admin/accounts')).accounts;
    expect(account).toMatchObject({
      name: 'Blue team',
      balance: 2500,
      rate_limit_per_minute: 20_000,
      key_rate_limit_per_minute: null,
    });
    await goTo(page, 'Audit log');
    await see(row('user.create'), 'blue@example.com');
  });

  it('lets an operator upload a list, allow one of its values and publish the rest', async () => {
    await signIn(page, service.account);
    await goTo(page, 'Sources');
    await press(page, 'Upload a file');
    await fill(page.getByRole('dialog'), { Source: 'incident' });
    const file = {
      name: 'hosts & more.txt',
      mimeType: 'text/plain',
      buffer: Buffer.from('one.example\ntwo.example\n'),
    };
    await page.getByLabel('File', { exact: true }).setInputFiles(file);
    await press(page, 'Upload');
    await see(page.getByRole('dialog').locator('.figures'), /^Added2$/);
    await press(page, 'Done');
    await press(page, 'Edit incident');
    await page.getByLabel('Publish its indicators').check();
    await press(page, 'Save');
    await see(row('incident'), 'In feed');

    await goTo(page, 'Allowlist');
    await submitDialog(page, 'Add entry', 'Add', { Value: 'one.example', Reason: 'Ours' });
    await see(row('Ours'), 'one[.]example');
    await goTo(page, 'Publications');
    await submitDialog(page, 'Publish now', 'Publish');
    await see(page, 'The feed is published.');
    await see(page.getByRole('table'), 'No. 1');
    const values = (await service.client.ok('/v2/ioc-feed')).records.map(({ value }: any) => value);
    expect(values.filter((value: string) => /^(one|two)/.test(value))).toEqual(['two.example']);
    await goTo(page, 'Allowlist');
    await submitDialog(page, 'Remove one[.]example', 'Remove');
    await see(page, 'The allowlist is empty');
  });

  it("shows why a source's sync failed", async () => {
    await signIn(page, service.account);
    await goTo(page, 'Sources');
    await press(page, 'Add source');
    await fill(page.getByRole('dialog'), { Name: 'partner', URL: `${provider.env.TIS_OIDC_ISSUER}/list.txt` });
    await page.getByLabel('Kind').selectOption('list');
    await press(page, 'Add');
    await press(page, 'Sync partner');
    await see(
      row('partner'),
      await eventually(async () => (await service.operator.ok('/v2/admin/sources/partner')).last_error),
    );
  });

  it('is served under a strict policy, with no file but its own', async () => {
    const policy = (await fetch(`${service.url}/console`)).headers.get('content-security-policy');
    expect(policy).toContain("default-src 'none'");
    expect(policy).not.toMatch(/unsafe|\*|http/);
    expect((await fetch(`${service.url}/console/assets/..%2Findex.html`)).status).toBe(404);
  });
});
