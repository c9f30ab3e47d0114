// Firefox compiles WGSL with naga, which Deno also contains. This compiles every step of every preset there,
// and runs each step once at the model's small size.
//   deno run --allow-env dist/cli/naga.js
import { Device } from '../src/gpu/device';
import { fromPreset } from '../src/lab/experiment';
import { shrink, standInFor } from '../src/lab/model-run';
import { makePlan, sourceOf, tabsOf } from '../src/lab/plan';
import { Run } from '../src/lab/run';
import { REGISTRY, loadWorkload } from '../src/workloads/registry';

async function main(): Promise<void> {
  const device = await Device.open(navigator.gpu, { portable: true });
  if (!device) throw new Error('No WebGPU adapter was found.');
  const counts = { passed: 0, failed: 0 };
  const record = (name: string, fault: string | undefined): void => {
    counts[fault ? 'failed' : 'passed']++;
    if (fault) console.log(`FAIL ${name}: ${fault.slice(0, 1200)}`);
  };
  const compiled = new Set<string>();
  for (const entry of REGISTRY) {
    const { presets, variants } = await loadWorkload(entry);
    for (const preset of presets) {
      const whole = await makePlan(await fromPreset(entry.id, preset, { slow: true }), device.info);
      for (const variant of variants.filter(({ unavailable }) => !unavailable?.(device.info, whole.problem))) {
        const name = `${entry.id} ${preset.id} ${variant.id}`;
        const tabs = tabsOf({ ...whole, variant }, device.info);
        for (const alone of [undefined, ...tabs.filter((tab) => tab.alone).map(({ file }) => file)]) {
          const source = sourceOf(tabs, alone);
          if (compiled.has(source.text)) continue;
          compiled.add(source.text);
          const diagnostics = await device.validate(source);
          record(name, diagnostics.find(({ severity }) => severity === 'error')?.message);
        }
        if (preset !== presets[0]) continue;
        const small = shrink({ ...whole, variant, tabs }, standInFor(device));
        const run = new Run(small.experiment, { device });
        record(`${name}, run`, (await run.start(small)).message);
        run.dispose();
      }
    }
  }
  console.log(`${counts.passed} passed, ${counts.failed} failed`);
  process.exit(counts.failed ? 1 : 0);
}

void main();
