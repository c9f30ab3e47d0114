import { type ComponentProps, type ReactElement, useEffect, useRef } from 'react';
import { create } from 'zustand';

const useFrame = create<{ frame?: ImageBitmap }>(() => ({}));

/** Makes a frame the one on show, and frees the one before. */
export function showFrame(frame: ImageBitmap | undefined): void {
  const old = useFrame.getState().frame;
  useFrame.setState({ frame });
  old?.close();
}

/** Shows what the host program last gave `machine.present`. Frames bypass React, so they keep up with the display. */
export function Presented({
  label,
  className = '',
  ...rest
}: { label: string } & ComponentProps<'canvas'>): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const draw = ({ frame }: { frame?: ImageBitmap }): void => {
      const element = canvas.current;
      if (!element) return;
      const context = element.getContext('2d')!;
      if (!frame) return context.clearRect(0, 0, element.width, element.height);
      if (element.width !== frame.width || element.height !== frame.height)
        Object.assign(element, { width: frame.width, height: frame.height });
      context.drawImage(frame, 0, 0);
    };
    draw(useFrame.getState());
    return useFrame.subscribe(draw);
  }, []);
  return <canvas ref={canvas} role="img" aria-label={label} className={`picture pixels ${className}`} {...rest} />;
}
