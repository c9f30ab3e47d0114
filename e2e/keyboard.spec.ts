import type { Locator, Page } from '@playwright/test';
import { button, code, expect, finished, open, test } from './lab';

const hasFocus = (target: Locator) => target.evaluateAll((all) => all.some((each) => each.matches(':focus-within')));

async function tabTo(page: Page, target: Locator, key = 'Tab') {
  await expect(target).toBeVisible();
  for (let presses = 0; presses < 80 && !(await hasFocus(target)); presses++) await page.keyboard.press(key);
  expect(await hasFocus(target)).toBe(true);
}

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

test('a run is started and announced, and neither the editor nor a dialog keeps the keyboard', async ({ page }) => {
  await page.goto('./');
  await tabTo(page, page.getByRole('link', { name: 'Reduction' }));
  await press(page, 'Enter');
  await tabTo(page, button(page, 'Run'));
  await press(page, 'Enter');
  const announced = page.getByRole('status', { name: 'Verdict' });
  await expect(announced).toHaveText(/^The answer is right\. .*B\/s\.$/);

  await tabTo(page, page.getByLabel('Seed'));
  await expect(page.getByText('The same seed gives')).toBeVisible();
  await tabTo(page, button(page, 'Table'));
  await expect(button(page, 'Reset')).toBeDisabled();
  await press(page, 'Enter');
  await expect(page.getByRole('row', { name: /One CPU core/ })).toBeVisible();

  const editor = page.locator('.code-editor');
  await tabTo(page, editor, 'Shift+Tab');
  await press(page, ')', 'Tab', ')');
  await expect(code(page)).toContainText(/\)\s+\)/);
  await press(page, 'ControlOrMeta+Enter');
  await expect(announced).toHaveText(/^The verdict is failed\. .*line 1/);
  await press(page, 'Escape', 'Tab');
  expect(await hasFocus(editor)).toBe(false);

  await tabTo(page, button(page, 'Versions'), 'Shift+Tab');
  await press(page, 'Enter');
  await tabTo(page, button(page, 'Restore').last());
  await press(page, 'Enter');
  await expect(button(page, 'Versions')).toBeFocused();
});

test('keys paint the plate', async ({ page }) => {
  await open(page, 'lab/jacobi-grid');
  await tabTo(page, page.getByRole('application', { name: 'The plate' }));
  await press(page, 'ArrowUp', 'Space', 'Shift+ArrowLeft');
  await expect(page.getByText(/cells, 5 strokes/)).toBeVisible();
});

test('keys edit a polygon and walk its table, whose replay is left out for reduced motion', async ({ page }) => {
  await open(page, 'lab/triangulation');
  await tabTo(page, page.getByRole('application', { name: 'The polygon' }));
  await press(page, 'n', 'Delete');
  await expect(page.getByText('39 vertices', { exact: true })).toBeVisible();
  await press(page, 'ControlOrMeta+Enter');
  await finished(page);
  await tabTo(page, page.getByRole('application', { name: 'The table of intervals' }));
  await press(page, 'ArrowDown', 'ArrowDown', 'ArrowLeft');
  await expect(page.getByText(/^Vertices 1 to 37: /)).toBeVisible();
  await expect(button(page, 'Replay the wavefront')).toBeVisible();
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await expect(button(page, 'Replay the wavefront')).toBeHidden();
});

test('a puzzle is one stop for Tab, and arrows move in it', async ({ page }) => {
  await open(page, 'lab/exact-cover');
  await tabTo(page, page.getByRole('group', { name: 'The board' }));
  await press(page, 'ArrowDown', 'ArrowRight', 'Space', 'Tab');
  await expect(button(page, 'Row 2, column 2')).toHaveAttribute('aria-pressed', 'false');
  await expect(page.getByRole('combobox', { name: 'Rows' })).toBeFocused();

  await page.getByRole('combobox', { name: 'Preset' }).selectOption('sudoku');
  await tabTo(page, page.getByRole('group', { name: 'The grid' }));
  await press(page, 'ArrowRight', '1', '2', 'Tab');
  await expect(page.getByLabel('Row 1, column 2')).toHaveValue('2');
  await expect(button(page, 'Clear the grid')).toBeFocused();
});
