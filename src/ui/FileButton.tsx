import { type ReactElement, type ReactNode, useRef } from 'react';

interface Props {
  onFiles(files: File[]): void;
  multiple?: boolean;
  className?: string;
  children: ReactNode;
}

export function FileButton({ onFiles, multiple, className, children }: Props): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button className={className} onClick={() => input.current!.click()}>
        {children}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        multiple={multiple}
        onChange={({ target }) => {
          if (target.files?.length) onFiles([...target.files]);
          target.value = '';
        }}
      />
    </>
  );
}
