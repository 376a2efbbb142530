import { type ReactNode, useRef } from "react";

type Props = { accept: string; onChoose: (file: File) => void; children: (open: () => void) => ReactNode };

/** Lets any button choose a file. The same file can be chosen again, as it is after mending it. */
export function FileChooser({ accept, onChoose, children }: Props) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <input
        ref={input}
        type="file"
        accept={accept}
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) onChoose(target.files[0]);
          target.value = "";
        }}
      />
      {children(() => input.current?.click())}
    </>
  );
}
