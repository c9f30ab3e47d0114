import { type ReactElement, useMemo } from 'react';
import { encode } from 'uqr';

/** Always black on white with the standard's quiet zone, and with the largest modules that the text allows. */
export function QrCode({ text }: { text: string }): ReactElement {
  const { size, data } = useMemo(() => encode(text, { ecc: 'L', border: 4 }), [text]);
  const modules = data.flatMap((row, y) => row.flatMap((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : [])));
  return (
    <svg
      className="qr"
      role="img"
      aria-label={`QR code of ${text}`}
      viewBox={`0 0 ${size} ${size}`}
      shapeRendering="crispEdges"
    >
      <rect width={size} height={size} fill="#fff" />
      <path d={modules.join('')} fill="#000" />
    </svg>
  );
}
