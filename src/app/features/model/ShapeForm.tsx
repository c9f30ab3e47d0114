import { type ReactElement, useState } from 'react';
import { type ModelShape, WARP_WIDTHS } from '../../../agpu/report';
import { shapeSchema } from '../../../lab/inspect/shape';
import { NumberField } from '../../../ui/NumberField';

/** The model's p, b and M. `onSubmit` hears only a shape that makes a machine. */
export function ShapeForm({
  shape,
  action,
  onSubmit,
}: {
  shape: ModelShape;
  action: string;
  onSubmit(shape: ModelShape): void;
}): ReactElement {
  const [typed, setTyped] = useState<Partial<ModelShape>>(shape);
  const { data, error } = shapeSchema.safeParse(typed);
  return (
    <form
      className="shape"
      aria-label="The model machine"
      onSubmit={(event) => {
        event.preventDefault();
        if (data) onSubmit(data);
      }}
    >
      <label className="labelled">
        p, cores
        <NumberField value={typed.p} onChange={(p) => setTyped({ ...typed, p })} />
      </label>
      <label className="labelled">
        b, lanes
        <select value={typed.b} onChange={({ target }) => setTyped({ ...typed, b: Number(target.value) })}>
          {WARP_WIDTHS.map((b) => (
            <option key={b}>{b}</option>
          ))}
        </select>
      </label>
      <label className="labelled">
        M, words
        <NumberField value={typed.M} onChange={(M) => setTyped({ ...typed, M })} />
      </label>
      <button disabled={!data}>{action}</button>
      {error && (
        <p className="caption bad" role="alert">
          {[...error.issues[0].path, error.issues[0].message].join(': ')}
        </p>
      )}
    </form>
  );
}
