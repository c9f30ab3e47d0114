import { button, downloadedText, expect, finished, open, run, test, verdict } from './lab';

test('a polygon is drawn, solved, moved by keyboard, and refused once it crosses itself', async ({ page }) => {
  await open(page, 'lab/triangulation/island');
  const board = page.getByRole('application', { name: 'The polygon' });
  await button(page, 'Draw a new polygon').click();
  const { width, height } = (await board.boundingBox())!;
  const at = (x: number, y: number) => ({ position: { x: x * width, y: y * height } });
  for (const [x, y] of [
    [0.2, 0.2],
    [0.8, 0.2],
    [0.8, 0.8],
    [0.4, 0.8],
    [0.2, 0.2],
  ])
    await board.click(at(x, y));
  await expect(page.getByText('4 vertices').first()).toBeVisible();
  await run(page);
  await expect(verdict(page)).toContainText('✓ Right');
  expect(await downloadedText(page, () => button(page, 'Save triangles as CSV').click())).toBe('a,b,c\n0,1,3\n1,2,3\n');

  await page.getByRole('application', { name: 'The table of intervals' }).press('ArrowLeft');
  await expect(page.getByText(/Vertices 0 to 3: .* depends on/)).toBeVisible();

  const before = await page.locator('.answer').innerText();
  await board.press('Shift+ArrowLeft');
  await expect(page.locator('.answer')).not.toHaveText(before);
  await finished(page);

  const box = (await board.boundingBox())!;
  await board.hover({ position: { x: 0.8 * box.width, y: 0.8 * box.height } });
  await page.mouse.down();
  await page.mouse.move(box.x + 0.5 * box.width, box.y + 0.05 * box.height, { steps: 3 });
  await page.mouse.up();
  await expect(page.getByText(/crosses itself at/).first()).toBeVisible();
});

test('each record of a fold can be seen and saved', async ({ page }) => {
  await open(page, 'lab/rna/hairpins');
  await run(page);
  await page.getByRole('combobox', { name: 'Record' }).selectOption({ label: 'bulge' });
  await expect(page.getByRole('group', { name: 'Dot-bracket structure' })).toContainText('(((.((....)))))');
  expect(await downloadedText(page, () => button(page, 'Save dot-brackets').click())).toMatch(
    /^>GC stem\n[ACGU]+\n[(.)]+ \(-/,
  );
});
