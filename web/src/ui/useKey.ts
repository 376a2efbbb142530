import { useEffect, useEffectEvent } from "react";

/** Whether a key press belongs to a text box, a menu or a dialog rather than to the page. */
export function isTaken(event: KeyboardEvent): boolean {
  return (
    event.target instanceof Element && event.target.closest("input, textarea, [role=dialog], [role=menu]") !== null
  );
}

/** Makes a letter a shortcut of the page, while there is something for it to do. */
export function useKey(letter: string, act: (() => void) | false | undefined) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (
      !act ||
      event.key.toLowerCase() !== letter ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      event.repeat ||
      isTaken(event)
    )
      return;
    event.preventDefault();
    act();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, []);
}
