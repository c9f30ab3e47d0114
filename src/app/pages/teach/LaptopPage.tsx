import { type ReactElement, useEffect, useState } from 'react';
import { formatBytes, formatSi } from '../../../format/units';
import { requestAdapter } from '../../../gpu/adapter';
import { isTimed } from '../../../lab/verdict/result';
import { CopyField } from '../../../ui/CopyField';
import { detectedGpu } from '../../state/find-gpu';
import { inWorker } from '../../state/worker-client';
import { listDrafts } from '../../storage/drafts';
import { Page } from '../shell/Page';

interface LaptopCheck {
  name: string;
  good: boolean;
  text: string;
}

const FIXES = [
  [
    'Chrome and Edge',
    /Chrome\//,
    'Update the browser. Under Settings, System, switch on graphics acceleration, and restart. On Linux, also enable chrome://flags/#enable-unsafe-webgpu and chrome://flags/#enable-vulkan. The page chrome://gpu says whether your driver is blocked; if so, update the driver.',
  ],
  [
    'Firefox',
    /Firefox\//,
    'Update the browser: WebGPU came to Windows in version 141, and to Macs with Apple silicon later. Elsewhere, and in Firefox ESR, set dom.webgpu.enabled to true in about:config, and restart.',
  ],
  [
    'Safari, and any browser on an iPhone or iPad',
    /Version\/.*Safari|iPhone|iPad/,
    'Update to macOS, iOS or iPadOS 26 or later, and switch off Lockdown Mode for this site. On an older Mac, use Chrome.',
  ],
] as const;

async function* probes(): AsyncGenerator<LaptopCheck> {
  const { kind, name, reason } = await detectedGpu;
  yield {
    name: 'Address',
    good: isSecureContext,
    text: isSecureContext ? 'Secure' : 'Plain HTTP. Ask your teacher for an https:// address.',
  };
  yield {
    name: 'GPU',
    good: kind === 'gpu',
    text: reason ?? (kind === 'gpu' ? name : `${name}: software, so it is slow`),
  };
  const adapter = kind === 'model' ? null : await requestAdapter(navigator.gpu);
  if (adapter) {
    const has = (feature: string): string => `${adapter.features.has(feature) ? '' : 'no '}${feature}`;
    const largest = formatBytes(adapter.limits.maxStorageBufferBindingSize);
    yield {
      name: 'Features',
      good: true,
      text: `${has('subgroups')}, ${has('timestamp-query')}, buffers of up to ${largest}`,
    };
  }
  const stores = await listDrafts().then(
    () => true,
    () => false,
  );
  yield {
    name: 'Drafts',
    good: stores,
    text: stores ? 'Saved in this browser' : 'Cannot be saved. Leave private browsing, or allow site data.',
  };
  const result = await inWorker(async (api) => api.runUnwatched((await api.preset('reduction')).experiment));
  const speed = isTimed(result) ? `at ${formatSi(result.timing.rate, result.timing.unit)}` : 'on the model';
  yield { name: 'Test run', good: result.status === 'right', text: result.message ?? `A sum came out right, ${speed}` };
}

export default function LaptopPage(): ReactElement {
  const [checks, setChecks] = useState<LaptopCheck[]>([]);
  const [done, setDone] = useState(false);
  useEffect(() => {
    const add = (probe: LaptopCheck): void => setChecks((old) => [...old, probe]);
    const look = async (): Promise<void> => {
      for await (const probe of probes()) add(probe);
    };
    void look()
      .catch(({ message }: Error) => add({ name: 'Test run', good: false, text: message }))
      .finally(() => setDone(true));
  }, []);
  const ready = checks.every(({ good }) => good);
  const usable = checks.at(-1)?.good;
  const report = [
    'Lockstep laptop check',
    ...checks.map(({ name, text }) => `${name}: ${text}`),
    `Browser: ${navigator.userAgent}`,
  ].join('\n');
  const verdict = ready
    ? 'This computer is ready.'
    : usable
      ? 'You can do every exercise here, since they are checked on the model. Fix what is marked ✕ to use the rest of the lab.'
      : 'Lockstep does not run properly here. Try the fix for your browser, or send the report to your teacher.';
  return (
    <Page title="Check my laptop" lead={<span role="status">{done ? verdict : 'Checking…'}</span>}>
      <div className="panel">
        <table aria-label="Findings">
          <tbody>
            {checks.map(({ name, good, text }) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                <td>
                  <b className={good ? 'good' : 'warn'}>{good ? '✓' : '✕'}</b> {text}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <section className="stack">
        <h2>If there is no GPU</h2>
        {FIXES.map(([browser, pattern, fix]) => (
          <details key={browser} open={done && !ready && pattern.test(navigator.userAgent)}>
            <summary>{browser}</summary>
            <p>{fix}</p>
          </details>
        ))}
      </section>
      {done && <CopyField label="Report" text={report} rows={7} />}
    </Page>
  );
}
