import type { Tone } from "./Pill";

const tones: Tone[] = ["blue", "green", "amber", "grey"];

/** Initials, or the last two characters of a Chinese name, as its bearer is called. */
function initials(name: string) {
  if (/\p{Script=Han}$/u.test(name)) return [...name].slice(-2).join("");
  return name
    .split(/\s+/, 2)
    .map((part) => [...part][0])
    .join("")
    .toUpperCase();
}

export function Avatar({ name, thing }: { name: string; thing?: boolean }) {
  const sum = [...name].reduce((total, letter) => total + (letter.codePointAt(0) ?? 0), 0);
  return (
    <span className="avatar" data-tone={tones[sum % tones.length]} aria-hidden>
      {thing ? [...name][0] : initials(name)}
    </span>
  );
}
