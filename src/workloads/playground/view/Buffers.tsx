import { type ReactElement, useState } from 'react';
import { FileButton } from '../../../ui/FileButton';
import { imageAsInput } from '../../../ui/image-input';
import type { InputFile } from '../../workload';
import type { BufferSpec } from '../params';
import type { Declarations } from '../declarations';
import { NumbersField, TextField } from './TextField';

const FILLS = {
  zeros: 'Zeros',
  iota: '0, 1, 2, …',
  random: 'Random',
  list: 'A list',
  pattern: 'Test card',
  input: 'The input',
};

interface Props {
  buffer: Declarations['buffers'][number];
  spec: BufferSpec;
  headings?: string[];
  onChange(spec: BufferSpec, input?: InputFile): void;
}

export function BufferForm({
  buffer: { name, type, padding, length, written },
  spec,
  headings,
  onChange,
}: Props): ReactElement {
  const [fault, setFault] = useState<string>();
  const set = (changes: BufferSpec): void => onChange({ ...spec, ...changes });
  const fill = Array.isArray(spec.fill) ? 'list' : (spec.fill ?? 'zeros');
  const chooseImage = ([file]: File[]): void => {
    setFault(undefined);
    imageAsInput(file).then(
      (input) => onChange({ ...spec, fill: 'input', length: undefined }, input),
      ({ message }: Error) => setFault(message),
    );
  };
  return (
    <fieldset className="setting">
      <legend>
        <b className="mono">{name}</b>{' '}
        <span className="caption">
          {type}
          {written && ', written'}
        </span>
      </legend>
      <TextField
        label="Length"
        disabled={length !== undefined}
        placeholder={['list', 'pattern', 'input'].includes(fill) ? 'as filled' : 'n'}
        value={length ?? spec.length}
        onChange={(text) => set({ length: text })}
      />
      <label>
        Fill
        <select
          value={fill}
          onChange={({ target }) => set({ fill: target.value === 'list' ? [] : (target.value as BufferSpec['fill']) })}
        >
          {Object.entries(FILLS).map(([id, title]) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </select>
      </label>
      {fill === 'random' && (
        <NumbersField
          label="Range"
          placeholder={type.includes('f32') ? '0, 1' : 'any'}
          value={spec.range}
          onChange={(range) =>
            range && range.length !== 2
              ? 'Give the least and the greatest value.'
              : set({ range: range as BufferSpec['range'] })
          }
        />
      )}
      {Array.isArray(spec.fill) && (
        <NumbersField label="Values" value={spec.fill} onChange={(list) => set({ fill: list ?? [] })} />
      )}
      {fill === 'input' && headings && (
        <label>
          Column
          <select value={spec.column ?? ''} onChange={({ target }) => set({ column: target.value || undefined })}>
            <option value="">All, row by row</option>
            {headings.map((heading, k) => (
              <option key={k} value={heading || k + 1}>
                {heading || k + 1}
              </option>
            ))}
          </select>
        </label>
      )}
      {(fill === 'pattern' || (fill === 'input' && !headings)) && (
        <FileButton onFiles={chooseImage}>Choose an image</FileButton>
      )}
      {written && !spec.scratch && (
        <NumbersField
          label="Expected"
          placeholder="optional"
          value={typeof spec.expected === 'string' ? undefined : spec.expected}
          onChange={(expected) => set({ expected })}
        />
      )}
      {written && (
        <label className="tick">
          <input
            type="checkbox"
            checked={spec.scratch ?? false}
            onChange={({ target }) => set({ scratch: target.checked || undefined })}
          />
          Scratch
        </label>
      )}
      {padding && <p className="caption">An element takes {padding}.</p>}
      {fault && (
        <p className="caption bad" role="alert">
          {fault}
        </p>
      )}
    </fieldset>
  );
}
