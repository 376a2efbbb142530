import { Input } from "antd";
import type { TextAreaRef } from "antd/es/input/TextArea";
import { type KeyboardEvent, useId, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { t } from "../i18n";
import type { Control } from "../ui/Field";
import type { Suggestion } from "./completion";

type Props = {
  control: Control;
  value: string;
  suggest: (caret: number) => Suggestion[];
  onChange: (value: string) => void;
  onBlur: () => void;
};

/** A text box that completes at the caret. Ant Design's complete a whole value, or only after a sign such as "@". */
export function CompletingInput({ control, value, suggest, onChange, onBlur }: Props) {
  const listId = useId();
  const box = useRef<TextAreaRef>(null);
  const [caret, setCaret] = useState<number>();
  const [active, setActive] = useState(0);
  const suggestions = caret === undefined ? [] : suggest(caret);
  function openAt(place: number) {
    setCaret(place);
    setActive(0);
  }
  function accept({ text, from, to, back }: Suggestion) {
    flushSync(() => {
      onChange(value.slice(0, from) + text + value.slice(to));
      setCaret(undefined);
    });
    const end = from + text.length - back;
    box.current?.resizableTextArea?.textArea.setSelectionRange(end, end);
  }
  function onKeyDown(event: KeyboardEvent) {
    const chosen = suggestions[active];
    // An input method has its own use for these keys.
    if (!chosen || event.nativeEvent.isComposing) return;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      const next = (active + (event.key === "ArrowDown" ? 1 : suggestions.length - 1)) % suggestions.length;
      setActive(next);
      document.getElementById(listId + next)?.scrollIntoView({ block: "nearest" });
    } else if (event.key === "Enter") accept(chosen);
    else if (/^(Escape|Arrow|Home|End)/.test(event.key)) setCaret(undefined);
    if (!["ArrowDown", "ArrowUp", "Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
  }
  const open = suggestions.length > 0;
  return (
    <div className="completing">
      <Input.TextArea
        {...control}
        ref={box}
        rows={2}
        spellCheck={false}
        autoCapitalize="off"
        status={control["aria-invalid"] && "error"}
        aria-autocomplete="list"
        aria-controls={open ? listId : undefined}
        aria-activedescendant={open ? listId + active : undefined}
        value={value}
        onChange={({ target }) => {
          onChange(target.value);
          openAt(target.selectionStart);
        }}
        onKeyDown={onKeyDown}
        onClick={() => setCaret(value ? undefined : 0)}
        onFocus={() => value || openAt(0)}
        onBlur={() => {
          setCaret(undefined);
          onBlur();
        }}
      />
      {open && (
        <div
          id={listId}
          role="listbox"
          aria-label={t("computing.suggestions")}
          // The focus stays in the box.
          onMouseDown={(event) => event.preventDefault()}
        >
          {suggestions.map((suggestion, index) => (
            <button
              key={suggestion.text}
              id={listId + index}
              type="button"
              role="option"
              tabIndex={-1}
              aria-selected={index === active}
              onClick={() => accept(suggestion)}
            >
              {suggestion.text} <span className="muted">{suggestion.note}</span>
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
