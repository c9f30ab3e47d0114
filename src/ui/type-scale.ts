import { create } from 'zustand';

const USUAL_PIXELS = 14;
const measure = (): number => parseFloat(getComputedStyle(document.documentElement).fontSize) / USUAL_PIXELS;

/** How much larger than usual the page's type is, as on a wide screen or in a presentation. */
export const useTypeScale = create(measure);

// An element one rem wide changes its size whenever the type does.
const gauge = document.body.appendChild(document.createElement('div'));
Object.assign(gauge.style, { position: 'absolute', top: 0, width: '1rem' });
new ResizeObserver(() => useTypeScale.setState(measure(), true)).observe(gauge);
