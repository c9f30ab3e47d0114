// Measures how fast the scenes play in the page: `CHROMIUM=path node bench/scenes.js [--small] [FOLDER]`.
// With a folder, it leaves a screenshot of each there. --small is for a software adapter.
import { base, close, open, page } from './driver.js';

const [folder] = process.argv.slice(2).filter((word) => !word.startsWith('--'));
const WATCHED_MS = 4000;

/** Frames that reach the canvas in a second. */
function drawnRate(milliseconds) {
  const context = document.querySelector('canvas.scene').getContext('2d');
  let frames = 0;
  context.drawImage = (...image) => {
    frames++;
    CanvasRenderingContext2D.prototype.drawImage.apply(context, image);
  };
  return new Promise((resolve) => setTimeout(() => resolve((1000 * frames) / milliseconds), milliseconds));
}

for (const scene of ['flock', 'fluid', 'reaction']) {
  await open(`${base}#lab/playground/${scene}`);
  const start = performance.now();
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await page.locator('canvas.scene').waitFor();
  const firstFrameMs = Math.round(performance.now() - start);
  await page.getByText(/\d fps/).waitFor();
  const framesPerSecond = await page.evaluate(drawnRate, WATCHED_MS);
  const n = await page.getByLabel('n', { exact: true }).first().inputValue();
  const verdict = await page.locator('.verdict .headline').allTextContents();
  console.log(JSON.stringify({ scene, n, firstFrameMs, framesPerSecond, verdict }));
  if (folder) await page.screenshot({ path: `${folder}/${scene}.png` });
}
await close();
