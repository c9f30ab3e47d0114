// Measures what a user feels, in the built page in Chromium: `CHROMIUM=path node bench/page.js [--small] [PART]...`.
// --small uses sizes for a software adapter. The parts are the keys of PARTS.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';

const small = process.argv.includes('--small');
const GPU_FLAGS = small
  ? ['--use-vulkan=swiftshader', '--use-angle=swiftshader']
  : ['--enable-gpu', '--use-angle=vulkan', '--disable-vulkan-surface', '--ignore-gpu-blocklist'];
const LONG_RUN = small
  ? ['gp-boolean', '--set', 'population=512', '--set', 'problem=mux20', '--set', 'generations=20']
  : ['gp-boolean', '--preset', 'langdon-37', '--set', 'generations=400'];
const LARGE = small
  ? [['reduction', '--set', 'n=1e6']]
  : [
      ['reduction', '--set', 'n=2^28'],
      ['triangulation', '--set', 'n=16384'],
      ['matrix-chain', '--set', 'n=8192'],
      ['rna', '--set', 'n=3822'],
      ['filter', '--set', 'n=2^28'],
      ['jacobi-grid', '--set', 'n=8192', '--set', 'sweeps=2000', '--set', 'tolerance=0'],
      ['jacobi-eigen', '--set', 'n=2048'],
    ];
const KERNEL = readFileSync('src/workloads/reduction/kernels/3-sequential.wgsl', 'utf8');

const lockstep = (args) =>
  execFileSync(process.execPath, ['bin/lockstep.js', ...args], { encoding: 'utf8', maxBuffer: 2 ** 28 });
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const report = (what, figures) =>
  console.log(
    JSON.stringify({ what, ...figures }, (_, value) =>
      typeof value === 'number' ? Number(value.toPrecision(3)) : value,
    ),
  );

const server = spawn(process.execPath, ['bin/lockstep.js', 'serve', '--port', '0']);
const base = /http\S+/.exec(String((await once(server.stdout, 'data'))[0]))[0];
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ['--enable-unsafe-webgpu', '--enable-features=Vulkan', ...GPU_FLAGS],
});
const context = await browser.newContext({
  viewport: { width: 1440, height: 900 },
  permissions: ['clipboard-read', 'clipboard-write'],
  serviceWorkers: 'block',
});
const page = await context.newPage();

async function open(args) {
  await page.goto('about:blank');
  await page.goto(lockstep(['link', ...args, '--base', base]).trim());
  await page.waitForSelector('.view-lines');
  await page.waitForTimeout(500);
}

/** Presses a button, and gives the milliseconds until the frame after each phase begins, and the longest task meanwhile. */
function press(label) {
  return page.evaluate(async (name) => {
    const verdict = document.querySelector('.verdict');
    const seen = { longestTask: 0 };
    const tasks = new PerformanceObserver(
      (list) => (seen.longestTask = Math.max(seen.longestTask, ...list.getEntries().map(({ duration }) => duration))),
    );
    tasks.observe({ type: 'longtask' });
    const start = performance.now();
    await new Promise((resolve) => {
      const phases = new MutationObserver(() => {
        const { phase } = verdict.dataset;
        if (phase === 'done') phases.disconnect();
        requestAnimationFrame(() => {
          seen[phase] ??= performance.now() - start;
          if (phase === 'done') resolve();
        });
      });
      phases.observe(verdict, { attributeFilter: ['data-phase'] });
      [...document.querySelectorAll('.run-buttons button')].find((button) => button.textContent === name).click();
    });
    tasks.disconnect();
    return { ...seen, verdict: seen.timing ?? seen.done, status: verdict.querySelector('.headline').textContent };
  }, label);
}

async function lastResult() {
  const [download] = await Promise.all([page.waitForEvent('download'), page.locator('.answer button').click()]);
  return JSON.parse(readFileSync(await download.path(), 'utf8'));
}

async function editAndRun(turn) {
  await page.evaluate(
    (text) => navigator.clipboard.writeText(text),
    KERNEL.replace(
      'workgroupBarrier();',
      `workgroupBarrier(); if (lane == ${1000 + turn}u) { partial[0] = identity(); }`,
    ),
  );
  await page.locator('.view-lines').click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('ControlOrMeta+v');
  return press('Run');
}

async function memory() {
  const session = await context.newCDPSession(page);
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize } = await session.send('Runtime.getHeapUsage');
  const gpuMiB = small
    ? undefined
    : parseInt(execFileSync('nvidia-smi', ['--query-gpu=memory.used', '--format=csv,noheader']));
  return { pageHeapMiB: usedSize / 2 ** 20, gpuMiB };
}

const PARTS = {
  async long() {
    const wallRate = ({ timing }) => (timing.rate * timing.kernelMs) / (timing.kernelMs + timing.readbackMs);
    const inCli = wallRate(JSON.parse(lockstep(['run', ...LONG_RUN, '--json'])));
    await open(LONG_RUN);
    const { longestTask } = await press('Run');
    report('a long run', { shareOfCliRate: wallRate(await lastResult()) / inCli, longestTask });
    await page.locator('.run-buttons .primary').click();
    await page.waitForSelector('.verdict[data-phase=running]');
    await page.waitForTimeout(500);
    report('stop', { ms: (await press('Stop')).done });
  },

  async large() {
    for (const args of LARGE) {
      await open(args);
      const { checking, verdict, longestTask, status } = await press('Run');
      report(args.join(' '), {
        status,
        kernelMs: (await lastResult()).timing.kernelMs,
        answerMs: checking ?? verdict,
        verdictMs: verdict,
        longestTask,
      });
    }
  },

  async edit() {
    await open(['reduction', '--preset', 'teaching']);
    const cycles = small ? 6 : 200;
    const times = [];
    for (let turn = 1; turn <= cycles; turn++) {
      times.push((await editAndRun(turn)).verdict);
      if (turn === Math.ceil(cycles / 10) || turn === cycles)
        report(`after ${turn} edits`, { medianVerdictMs: median(times), ...(await memory()) });
    }
  },
};

try {
  const chosen = process.argv.slice(2).filter((name) => name in PARTS);
  for (const name of chosen.length ? chosen : Object.keys(PARTS)) await PARTS[name]();
  console.log(await page.locator('.gpu-line').innerText());
} finally {
  await browser.close();
  server.kill();
}
