import type { FeatureCollection, MultiPolygon, Polygon } from 'geojson';
import type { InputFile } from '../../workload';

/** A country's largest outline, from Natural Earth at 1:50 million, as GeoJSON. */
export async function countryOutline(name: string): Promise<InputFile> {
  const [{ default: text }, { feature }] = await Promise.all([
    import('world-atlas/countries-50m.json?raw'),
    import('topojson-client'),
  ]);
  const atlas = JSON.parse(text);
  const { features } = feature(atlas, atlas.objects.countries) as unknown as FeatureCollection<Polygon | MultiPolygon>;
  const { geometry } = features.find(({ properties }) => properties?.name === name)!;
  const rings = geometry.type === 'Polygon' ? geometry.coordinates : geometry.coordinates.flat();
  const largest = rings.reduce((a, b) => (b.length > a.length ? b : a));
  return { name: `${name}.geojson`, text: JSON.stringify({ type: 'Polygon', coordinates: [largest] }) };
}
