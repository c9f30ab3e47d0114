import { test as unwatched } from '@playwright/test';
import { ENCODINGS } from '../test/encodings';
import { expect, open, test } from './lab';

unwatched('the policy stops injected script, and requests to another origin', async ({ page, baseURL }) => {
  await page.goto('./');
  // The test's own server is another origin under another name.
  const other = `${baseURL!.replace('localhost', '127.0.0.1')}icon.svg`;
  await page.evaluate((address) => {
    addEventListener(
      'securitypolicyviolation',
      ({ effectiveDirective }) => (document.title += ` ${effectiveDirective}`),
    );
    document.body.append(Object.assign(document.createElement('script'), { text: 'document.title += " ran"' }));
    new Image().src = address;
    fetch(address, { mode: 'no-cors' }).catch(() => undefined);
  }, other);
  for (const directive of ['script-src', 'img-src', 'connect-src']) await expect(page).toHaveTitle(RegExp(directive));
  await expect(page).not.toHaveTitle(/ ran/);
});

test('a file in another encoding is read right, or refused', async ({ page }) => {
  await open(page, 'lab/filter');
  for (const [name, buffer, outcome] of ENCODINGS) {
    await page.locator('.input-field input').setInputFiles({ name, mimeType: 'text/plain', buffer });
    await expect(page.getByText(outcome).first()).toBeVisible();
  }
});
