import type { MachineInfo } from './machine';

export function requestAdapter(gpu: GPU): Promise<GPUAdapter | null> {
  return gpu.requestAdapter({ powerPreference: 'high-performance' });
}

/** Dawn names the very card; browsers tell only the vendor and the architecture. */
export function identify(info: GPUAdapterInfo): Pick<MachineInfo, 'kind' | 'name'> {
  const { vendor, architecture, device, description, isFallbackAdapter } = info;
  const given = /^0x|^$/.test(device) ? description || `${vendor} ${architecture}` : device.replaceAll('-', ' ');
  const name = given
    .replace(/\b(nvidia|amd|rtx|gtx|uhd|\w*\d\w*)\b/g, (word) => word.toUpperCase())
    .replace(/\b[a-z]/g, (letter) => letter.toUpperCase())
    .trim();
  const software = isFallbackAdapter || /swiftshader|llvmpipe|basic render/i.test(name);
  return { kind: software ? 'software' : 'gpu', name: name || 'Unnamed GPU' };
}
