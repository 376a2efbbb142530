import { useEffect, useState } from "react";

const pauseMs = 400;

/** A text as it was when it last stopped changing, so that the server is not asked at each keystroke. */
export function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), pauseMs);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}
