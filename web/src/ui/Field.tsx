import { type ReactNode, useId } from "react";

/** What ties a control to its label and its error. */
export type Control = { id: string; "aria-labelledby": string; "aria-describedby"?: string; "aria-invalid"?: true };

type Props = {
  label: string;
  required?: boolean;
  hint?: string;
  error?: string;
  children: (control: Control) => ReactNode;
};

/** A labelled control, for state that lives outside an Ant Design form. */
export function Field({ label, required, hint, error, children }: Props) {
  const id = useId();
  const note = error ?? hint;
  return (
    <div className="field">
      <label id={`${id}label`} htmlFor={id} className={required ? "required" : undefined}>
        {label}
      </label>
      {children({
        id,
        "aria-labelledby": `${id}label`,
        "aria-describedby": note && `${id}note`,
        "aria-invalid": error ? true : undefined,
      })}
      {note && (
        <p id={`${id}note`} className={error ? "danger" : "muted"} role={error && "alert"}>
          {note}
        </p>
      )}
    </div>
  );
}
