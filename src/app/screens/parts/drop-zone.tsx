import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "./icon.tsx";

interface DropProps {
  title: string;
  hint: string;
  accept: string;
  onFile(file: File): void;
}

/** The file input lies over all of it, so that the browser itself takes a click, a key or a dropped file. */
export function DropZone({ title, hint, accept, onFile }: DropProps): JSX.Element {
  const [isOver, setOver] = useState(false);
  function take(input: HTMLInputElement, file: File | undefined): void {
    setOver(false);
    if (file) onFile(file);
    // The same file may come again, mended.
    input.value = "";
  }
  return (
    <label class={isOver ? "drop-zone over" : "drop-zone"}>
      <Icon name="drop" />
      <strong>{title}</strong>
      <small>{hint}</small>
      <input
        type="file"
        accept={accept}
        aria-label={title}
        onChange={({ currentTarget }) => take(currentTarget, currentTarget.files?.[0])}
        onDrop={({ currentTarget, dataTransfer }) => take(currentTarget, dataTransfer?.files[0])}
        onDragEnter={() => setOver(true)}
        onDragLeave={() => setOver(false)}
      />
    </label>
  );
}
