import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";

interface FieldProps {
  label: string;
  hint?: string;
  /** The label is only read out, since a heading or a column says it already. */
  isBare?: boolean;
}

interface Handles {
  id: string;
  "aria-describedby"?: string;
}

export function Field({
  label,
  hint,
  isBare,
  children,
}: FieldProps & { children(handles: Handles): ComponentChildren }): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id} class={isBare ? "unseen" : undefined}>
        {label}
      </label>
      {children({ id, "aria-describedby": hint && `${id}-hint` })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

interface TextProps extends FieldProps {
  value: string;
  onValue(value: string): void;
  type?: "text" | "password" | "date" | "time" | "number";
  placeholder?: string;
  required?: boolean;
  suggestions?: readonly string[];
}

export const TextField = ({
  value,
  onValue,
  type = "text",
  placeholder,
  required,
  suggestions,
  ...field
}: TextProps): JSX.Element => (
  <Field {...field}>
    {(handles) => (
      <>
        <input
          {...handles}
          type={type as "text"}
          value={value}
          placeholder={placeholder}
          required={required}
          // A browser ignores `off` on a password. It would offer to save it, and fill it in for the next site that asks.
          autocomplete={type === "password" ? "one-time-code" : "off"}
          list={suggestions && `${handles.id}-list`}
          onInput={(event) => onValue(event.currentTarget.value)}
        />
        {suggestions && (
          <datalist id={`${handles.id}-list`}>
            {suggestions.map((one) => (
              <option key={one} value={one} />
            ))}
          </datalist>
        )}
      </>
    )}
  </Field>
);

export type Options<Value extends string> = readonly (readonly [value: Value, words: string])[];

interface ChoiceProps<Value extends string> extends FieldProps {
  value: Value;
  options: Options<Value>;
  onValue(value: Value): void;
}

export const asOptions = (values: readonly string[]): Options<string> => values.map((value) => [value, value]);

export function SelectField<Value extends string>({
  value,
  options,
  onValue,
  ...field
}: ChoiceProps<Value> & { isWrong?: boolean }): JSX.Element {
  return (
    <Field {...field}>
      {(handles) => (
        <select
          {...handles}
          value={value}
          aria-invalid={field.isWrong}
          onChange={(event) => onValue(event.currentTarget.value as Value)}
        >
          {options.map(([own, words]) => (
            <option key={own} value={own}>
              {words}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function RadioField<Value extends string>({ label, value, options, onValue }: ChoiceProps<Value>): JSX.Element {
  const name = useId();
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      {options.map(([own, words]) => (
        <label key={own} class="tick">
          <input type="radio" name={name} checked={own === value} onChange={() => onValue(own)} />
          <span>{words}</span>
        </label>
      ))}
    </fieldset>
  );
}

interface TickProps {
  label: string;
  value: boolean;
  required?: boolean;
  onValue(value: boolean): void;
}

export const Tick = ({ label, value, required, onValue }: TickProps): JSX.Element => (
  <label class="tick">
    <input type="checkbox" checked={value} required={required} onChange={(event) => onValue(event.currentTarget.checked)} />
    <span>{label}</span>
  </label>
);
